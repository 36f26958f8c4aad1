package imports_test

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tiffin/infra/local/localtest"
	"tiffin/shared/imports"
	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/platform/problem"
	"tiffin/shared/platform/queue"
)

// rig runs jobs with a sink that keeps names by ID, and plays SQS's part itself.
type rig struct {
	*localtest.Cloud
	t       *testing.T
	bucket  blob.Bucket
	desk    *imports.Desk
	reader  *imports.Reader
	worker  *imports.Worker
	names   map[string]string
	commits int
	onChunk func()
}

func newRig(t *testing.T) *rig {
	r := &rig{Cloud: localtest.New(t), t: t, names: map[string]string{}, onChunk: func() {}}
	db, nudges, chunks := dynamo.New(r.Env), queue.New(r.Env, "IMPORT_QUEUE"), queue.New(r.Env, "PLACE_ROWS_QUEUE")
	r.bucket = blob.New(r.Env)
	r.desk = imports.NewDesk(db, outbox.New(db, outbox.Effects{imports.OutboxKind: nudges.Deliver}))
	r.reader = imports.NewReader(db, map[imports.Kind]queue.Queue{imports.Places: chunks}, map[imports.Kind]imports.Committer{imports.Places: r})
	r.worker = imports.NewWorker(db, nudges, map[imports.Kind]imports.Sink{imports.Places: r})
	return r
}

func (r *rig) Store(_ context.Context, chunk imports.Chunk, result *imports.Result) error {
	r.onChunk()
	for _, row := range chunk.Rows {
		if name := row.Cell("name"); strings.Contains(name, "=") {
			_ = result.Reject(row, problem.New(problem.Invalid, "refused", "%s", name))
		} else {
			r.names[row.Cell("external_id")] = name
			result.Accept(true)
		}
	}
	return nil
}

func (r *rig) Commit(context.Context, imports.Job, map[string][]int) error {
	r.commits++
	return nil
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) job(id ident.ID) imports.Job {
	job, err := r.desk.Get(r.t.Context(), id)
	r.must(err)
	return job
}

func (r *rig) start(file string) ident.ID {
	id, _, err := r.desk.Create(r.t.Context(), imports.Options{Kind: imports.Places}, "ann")
	r.must(err)
	r.must(r.bucket.Put(r.t.Context(), r.job(id).File, []byte(file)))
	r.must(r.desk.Start(r.t.Context(), r.job(id)))
	return id
}

// run delivers every message twice, and again after a crash. It reports whether there was one.
func (r *rig) run() (crashed bool) {
	deliver := func(handle func() error) {
		for range 2 {
			if handle() != nil {
				crashed = r.Recover()
				r.must(handle())
			}
		}
	}
	for busy := true; busy; {
		nudges, chunks := r.Drain(r.t, "IMPORT_QUEUE"), r.Drain(r.t, "PLACE_ROWS_QUEUE")
		for _, body := range nudges {
			var nudge imports.Nudge
			r.must(json.Unmarshal([]byte(body), &nudge))
			deliver(func() error { return r.reader.Advance(r.t.Context(), nudge) })
		}
		slices.Sort(chunks)
		for _, body := range chunks {
			var chunk imports.Assignment
			r.must(json.Unmarshal([]byte(body), &chunk))
			deliver(func() error { return r.worker.Do(r.t.Context(), chunk) })
		}
		busy = len(nudges)+len(chunks) > 0
	}
	return r.Recover() || crashed
}

func (r *rig) report(id ident.ID) [][]string {
	data, err := r.bucket.Get(r.t.Context(), "imports/"+id.String()+"/report.csv", 1<<20)
	r.must(err)
	lines, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(data), "\ufeff"))).ReadAll()
	r.must(err)
	return lines
}

func numbered(n int, format string) string {
	file := "external_id,name\n"
	for i := range n {
		file += fmt.Sprintf(format+"\n", i)
	}
	return file
}

func TestAJobKilledAfterAnyWriteCountsEachRowOnce(t *testing.T) {
	// Line 2 is replaced from another chunk, by line 152; line 153 has a cell too many.
	file := numbered(150, "p%d,First") + "p0,Second\nx,y,z\n"
	for point, crashed := 1, true; crashed; point++ {
		r := newRig(t)
		id := r.start(file)
		r.CrashAfter(point)
		crashed = r.run()
		job := r.job(id)
		if want := (imports.Counts{Accepted: 150, Unchanged: 1, Rejected: 1}); job.State != imports.Done || job.Counts != want || job.Total != 152 {
			t.Fatalf("crash after %d writes: %s with %+v of %d", point, job.State, job.Counts, job.Total)
		}
		report := r.report(id)
		if len(report) != 3 || report[1][0] != "2" || !strings.Contains(report[1][2], "Row 152") || report[2][0] != "153" {
			t.Fatalf("crash after %d writes: the report is %q", point, report)
		}
		if r.names["p0"] != "Second" || r.commits == 0 {
			t.Fatalf("crash after %d writes: p0 is %q, after %d commits", point, r.names["p0"], r.commits)
		}
	}
}

func TestAFaultOfTheWholeFileStoresNothing(t *testing.T) {
	for cause, file := range map[string]string{
		"UTF-8":       numbered(5000, "p%d,A name that is long enough") + "late,\xcf\xfb\xf8\n",
		"external_id": "externl_id,name\n1,a\n",
	} {
		r := newRig(t)
		id := r.start(file)
		r.run()
		if job := r.job(id); job.State != imports.Failed || len(r.names) > 0 || job.Rows() != 0 || !strings.Contains(job.Summary.Problems[0].Message, cause) {
			t.Errorf("%s: %s with %v, and %d rows stored", cause, job.State, job.Summary.Problems, len(r.names))
		}
	}
}

func TestAFileWithNoRowsIsDone(t *testing.T) {
	r := newRig(t)
	id := r.start("external_id,name\n")
	if r.run(); r.job(id).State != imports.Done {
		t.Errorf("got %+v", r.job(id))
	}
}

func TestCancel(t *testing.T) {
	r := newRig(t)
	id := r.start(numbered(350, "p%d,A"))
	r.onChunk = func() { r.must(r.desk.Cancel(t.Context(), r.job(id))) }
	r.run()
	if job := r.job(id); job.State != imports.Cancelled || job.Accepted != 100 || len(r.names) != 100 || r.commits != 0 || job.Finished == nil {
		t.Errorf("got %+v with %d rows stored and %d commits; want the first chunk alone", job, len(r.names), r.commits)
	}
	if err := r.desk.Start(t.Context(), r.job(id)); !problem.Is(err, problem.Conflict) {
		t.Errorf("starting it again: %v", err)
	}

	r.onChunk = func() {}
	done := r.start(numbered(1, "q%d,A"))
	r.run()
	if r.must(r.desk.Cancel(t.Context(), r.job(done))); r.job(done).State != imports.Done {
		t.Error("a finished import was cancelled")
	}
}

func TestStartNeedsTheFile(t *testing.T) {
	r := newRig(t)
	id, _, err := r.desk.Create(t.Context(), imports.Options{Kind: imports.Places}, "ann")
	r.must(err)
	if err := r.desk.Start(t.Context(), r.job(id)); problem.From(err).Code != "no_file" || r.job(id).State != imports.Waiting {
		t.Errorf("got %v", err)
	}
}

func TestTheReportHoldsEveryProblemAndNoFormula(t *testing.T) {
	r := newRig(t)
	id := r.start(numbered(130, "p%d,=1+1") + "q,a;=2+2\n")
	r.run()
	report := r.report(id)
	if shown := len(r.job(id).Summary.Problems); shown != 100 || len(report) != 132 {
		t.Fatalf("%d problems shown and %d lines reported", shown, len(report))
	}
	want := [][]string{{"row", "code", "message"}, {"2", "refused", "'=1+1"}, {"132", "refused", "a;'=2+2"}}
	if diff := cmp.Diff(want, [][]string{report[0], report[1], report[131]}); diff != "" {
		t.Error(diff)
	}
}

func TestTheReportOfManyChunksIsInTheOrderOfTheFile(t *testing.T) {
	r := newRig(t)
	id := r.start(numbered(950, "p%d,="))
	r.run()
	report := r.report(id)
	for i, line := range report[1:] {
		if line[0] != strconv.Itoa(i+2) {
			t.Fatalf("problem %d is of row %s", i, line[0])
		}
	}
	if len(report) != 951 {
		t.Errorf("the report has %d lines", len(report))
	}
}

func TestADroppedFileIsTakenOnce(t *testing.T) {
	r := newRig(t)
	take := func(wantJobs int) {
		t.Helper()
		ids, err := r.desk.Take(t.Context())
		r.must(err)
		jobs, _, err := r.desk.List(t.Context(), "", 10)
		r.must(err)
		if ended, _ := r.desk.Ended(t.Context(), ids); len(jobs) != wantJobs || ended {
			t.Errorf("%d jobs, ended %t; want %d under way", len(jobs), ended, wantJobs)
		}
	}
	for _, name := range []string{"monday.csv", "_SUCCESS", ".monday.csv.crc"} {
		r.must(r.bucket.Put(t.Context(), "drop/stats/"+name, []byte("a")))
	}
	take(1)
	take(1)
	r.must(r.bucket.Put(t.Context(), "drop/stats/monday.csv", []byte("corrected")))
	take(2)
}

func TestOptions(t *testing.T) {
	faults := imports.Options{Kind: imports.Stats, Format: "xls", Source: "partner:x", TargetState: "live", Columns: map[string]string{"ordrs": "n"}}.Check()
	var got []string
	for _, fault := range faults {
		got = append(got, string(fault.Pointer))
	}
	if diff := cmp.Diff([]string{"/columns/ordrs", "/format", "/source", "/target_state"}, slices.Sorted(slices.Values(got))); diff != "" {
		t.Error(diff)
	}
}

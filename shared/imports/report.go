package imports

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/metrics"
	"tiffin/shared/platform/problem"
)

const (
	shownProblems = 100
	// maxReport is about what a spreadsheet can open, and fits a function's disk.
	maxReport = 1_000_000
	// parallelGets lets one invocation read the 20,000 results of the largest import.
	parallelGets = 8
)

// finish adds up the chunks' results and ends the job.
func (r *Reader) finish(ctx context.Context, job Job, p plan) error {
	rep, err := newReport()
	if err != nil {
		return err
	}
	defer rep.close()
	var whole Result
	for _, warning := range p.Warnings {
		whole.Note(warning.Line, warning.Code, warning.Message)
	}
	rep.add(whole)
	marks := map[string][]int{}
	for lot := range slices.Chunk(p.Chunks, parallelGets) {
		results, err := r.results(ctx, job, lot)
		if err != nil {
			return err
		}
		for i, result := range results {
			rep.add(result)
			for _, mark := range result.Marks {
				marks[mark] = append(marks[mark], lot[i].Chunk)
			}
		}
	}
	if job.State == Cancelled {
		return r.end(ctx, job, Cancelled, rep)
	}
	if committer := r.committers[job.Kind]; committer != nil && !job.DryRun {
		if err := committer.Commit(ctx, job, marks); err != nil {
			return err
		}
	}
	return r.end(ctx, job, Done, rep)
}

func (r *Reader) results(ctx context.Context, job Job, chunks []Assignment) ([]Result, error) {
	results := make([]Result, len(chunks))
	group, ctx := errgroup.WithContext(ctx)
	for i, chunk := range chunks {
		group.Go(func() error { return r.load(ctx, job.resultKey(chunk.Chunk), &results[i]) })
	}
	return results, group.Wait()
}

// fail ends a job whose whole file is at fault.
func (r *Reader) fail(ctx context.Context, job Job, cause *problem.Error) error {
	rep, err := newReport()
	if err != nil {
		return err
	}
	defer rep.close()
	var whole Result
	whole.noteRefusal(0, cause)
	rep.add(whole)
	r.db.Log.WarnContext(ctx, "import failed", "import", job.ID, "code", cause.Code)
	metrics.Count(ctx, r.db.Env, "ImportsFailed", 1)
	return r.end(ctx, job, Failed, rep)
}

func (r *Reader) end(ctx context.Context, job Job, state State, rep *report) error {
	content, err := rep.content()
	if err != nil {
		return err
	}
	if err := r.bucket.PutAs(ctx, job.reportKey(), "text/csv; charset=utf-8", content); err != nil {
		return err
	}
	ending := dynamo.Expr("SET #state = ?, #finished = ?, #summary = ?, #accepted = ?, #unchanged = ?, #rejected = ?",
		state, r.db.Now().UTC(), rep.Summary, rep.Accepted, rep.Unchanged, rep.Rejected)
	_, err = r.db.Try(ctx, r.table.Update(jobKey(job.ID), ending).If(dynamo.Expr("#state = ? AND attribute_not_exists(#finished)", job.State)))
	return err
}

// report gathers results. Their problems go to disk, as there may be one for every row.
type report struct {
	Counts
	Summary
	file     *os.File
	lines    *csv.Writer
	problems int
}

func newReport() (*report, error) {
	file, err := os.CreateTemp("", "report")
	if err != nil {
		return nil, err
	}
	rep := &report{Summary: Summary{Report: true}, file: file, lines: csv.NewWriter(file)}
	// Without a byte order mark, Excel reads the text in the machine's own code page.
	rep.write("\ufeffrow", "code", "message")
	return rep, nil
}

func (rep *report) add(result Result) {
	rep.Counts = Counts{rep.Accepted + result.Accepted, rep.Unchanged + result.Unchanged, rep.Rejected + result.Rejected}
	for group, counts := range result.Tallies {
		for name, n := range counts {
			rep.Tallies.Add(group, name, n)
		}
	}
	for _, p := range result.Problems {
		if rep.problems++; rep.problems <= shownProblems {
			rep.Problems = append(rep.Problems, p)
		}
		if rep.problems <= maxReport {
			rep.write(strconv.Itoa(p.Row), p.Code, inert(p.Message))
		}
	}
}

// write leaves any error for content to find.
func (rep *report) write(cells ...string) { _ = rep.lines.Write(cells) }

func (rep *report) content() (io.ReadSeeker, error) {
	if left := rep.problems - maxReport; left > 0 {
		rep.write("0", "report_cut", fmt.Sprintf("%d more problems are not listed.", left))
	}
	if rep.lines.Flush(); rep.lines.Error() != nil {
		return nil, rep.lines.Error()
	}
	_, err := rep.file.Seek(0, io.SeekStart)
	return rep.file, err
}

func (rep *report) close() {
	_ = rep.file.Close()
	_ = os.Remove(rep.file.Name())
}

// formulaStart matches where a spreadsheet could begin a cell with a formula. One set to
// another separator cuts the text at semicolons or tabs, whatever the quotes say.
var formulaStart = regexp.MustCompile(`(^|[;\t\r\n])([\s"]*)([=+\-@])`)

// inert keeps a spreadsheet from running text that came from the file.
func inert(text string) string { return formulaStart.ReplaceAllString(text, "$1$2'$3") }

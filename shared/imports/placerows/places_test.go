package placerows_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"tiffin/infra/local/localtest"
	"tiffin/shared/imports"
	"tiffin/shared/imports/placerows"
	"tiffin/shared/place"
	"tiffin/shared/place/block"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/platform/queue"
	"tiffin/shared/region/atlas"
)

// rig imports small files. No state machine runs: the rig ends each run itself.
type rig struct {
	*testing.T
	cloud *localtest.Cloud
	store *place.Store
	peak  int // the most runs that were unfinished at once
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	cloud := localtest.New(t)
	return &rig{T: t, cloud: cloud, store: place.NewStore(dynamo.New(cloud.Env))}
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// take imports a file of one chunk, and returns its counts and problems.
func (r *rig) take(file string) string {
	ctx, db := r.Context(), r.store.DB
	desk := imports.NewDesk(db, outbox.New(db, nil))
	reader := imports.NewReader(db, map[imports.Kind]queue.Queue{imports.Places: queue.New(db.Env, "PLACE_ROWS_QUEUE")}, nil)
	sink := placerows.New(r.store, atlas.New(db, r.store.Bucket))
	worker := imports.NewWorker(db, queue.New(db.Env, "IMPORT_QUEUE"), map[imports.Kind]imports.Sink{imports.Places: sink})

	id, _, err := desk.Create(ctx, imports.Options{Kind: imports.Places, Source: "dump"}, "ann")
	r.must(err)
	job, err := desk.Get(ctx, id)
	r.must(err)
	r.must(r.store.Bucket.Put(ctx, job.File, []byte(file)))
	r.must(desk.Start(ctx, job))
	r.must(reader.Advance(ctx, imports.Nudge{Job: id}))
	var chunk imports.Assignment
	r.must(json.Unmarshal([]byte(r.cloud.Drain(r.T, "PLACE_ROWS_QUEUE")[0]), &chunk))
	done := make(chan error, 1)
	go func() { done <- worker.Do(ctx, chunk) }()
	for waiting := 0; len(done) == 0; time.Sleep(50 * time.Millisecond) {
		waiting = r.endRunsIfStill(waiting)
	}
	r.must(<-done)
	r.must(reader.Advance(ctx, imports.Nudge{Job: id}))
	job, err = desk.Get(ctx, id)
	r.must(err)
	outcome := fmt.Sprint(job.Counts)
	for _, p := range job.Summary.Problems {
		outcome += fmt.Sprintf(" %d:%s", p.Row, p.Code)
	}
	return outcome
}

// endRunsIfStill ends the runs once the worker has stopped adding to them, and returns how many it left.
func (r *rig) endRunsIfStill(before int) int {
	var runs []place.Run
	for run, err := range r.store.Runs(r.Context()) {
		r.must(err)
		runs = append(runs, run)
	}
	if r.peak = max(r.peak, len(runs)); len(runs) > before {
		return len(runs)
	}
	for _, run := range runs {
		p, err := r.store.Get(r.Context(), run.Place)
		r.must(err)
		_, err = r.store.Advance(r.Context(), p, run.Number, func(p *place.Place) (bool, error) {
			p.Finish()
			return true, nil
		})
		r.must(err)
	}
	return 0
}

func (r *rig) expect(file, want string) {
	r.Helper()
	if got := r.take(file); got != want {
		r.Errorf("%s\ngot %s, want %s", file, got, want)
	}
}

func (r *rig) place(source, externalID string) *place.Place {
	r.Helper()
	found, err := r.store.Named(r.Context(), place.Filter{}, source, externalID)
	if err != nil || len(found) != 1 {
		r.Fatalf("%s has no place %s: %v", source, externalID, err)
	}
	return found[0]
}

func TestAWorkerBoundsItsRunsAndWaitsForThemAll(t *testing.T) {
	r := newRig(t)
	var file strings.Builder
	file.WriteString("external_id,name\n")
	for i := range 20 {
		fmt.Fprintf(&file, "%d,Tasca\n", i)
	}
	r.expect(file.String(), "{20 0 0}")
	if left := r.endRunsIfStill(0); r.peak > placerows.InFlight || left > 0 {
		t.Errorf("%d runs were in flight at once, and %d are left", r.peak, left)
	}
}

func TestOfTwoRowsTheLaterWinsUnlessItsRevisionIsLower(t *testing.T) {
	r := newRig(t)
	r.expect("external_id,revision,name\na,5,Five\na,4,Four\nb,5,Five\nb,5,Again\nc,5,Five\nc,,Unnumbered\n",
		"{3 3 0} 3:stale_revision 4:duplicate_id 6:duplicate_id")
	for id, want := range map[string]string{"a": "Five", "b": "Again", "c": "Unnumbered"} {
		if got := r.place("dump", id).Name; got != want {
			t.Errorf("%s is named %s", id, got)
		}
	}
}

func TestAWholeDraftNeedsNoBlock(t *testing.T) {
	r := newRig(t)
	r.expect(`{"source": "crm", "external_id": "a", "owner": "cafe-1", "schedule": {"hours": "24/7"}}`+"\n"+
		`{"source": "crm", "external_id": "b", "name": "Tasca"}`, "{2 0 0}")
	r.expect(`{"source": "crm", "external_id": "a", "owner": null, "schedule": null}`+"\n"+
		fmt.Sprintf(`{"external_id": "c", "place_id": %q}`, r.place("crm", "b").ID), "{2 0 0}")
	if a := r.place("crm", "a"); a.Owner != "" || a.Entry(block.Schedule).Input != "" || r.place("dump", "c").Name != "Tasca" {
		t.Errorf("got %+v and %+v", a, r.place("dump", "c"))
	}
}

func TestADraftKeepsWhatItsColumnsAdd(t *testing.T) {
	r := newRig(t)
	r.expect(`{"type": "FeatureCollection", "features": [{"id": "a", "geometry": {"type": "Point", "coordinates": [-9.14, 38.71]}, "properties": {
		"address": {"text": "Rua do Ouro"}, "phone": "1", "email": "old@example.com", "contacts": {"email": "new@example.com"},
		"radius_m": 500, "zones": {"type": "Polygon"}, "country": "PT", "legal": {"upload_id": "x"}}}]}`, "{1 0 0}")
	for b, want := range map[block.Name]place.Doc{
		block.Address:  `={"lat":"38.71","lon":"-9.14","text":"Rua do Ouro"}`,
		block.Contacts: `={"email":"new@example.com","phone":"1"}`,
		block.Zones:    `={"type":"Polygon"}`,
		block.Legal:    `={"upload_id":"x"}`,
	} {
		if got := r.place("dump", "a").Entry(b).Input; got != want {
			t.Errorf("%s is %s", b, got)
		}
	}
}

func TestOnlyADraftNamesItsOwnSource(t *testing.T) {
	r := newRig(t)
	file := `{"source": "survey", "external_id": "tagged", "tags": {"cuisine": "fish"}}` + "\n"
	for _, b := range block.All {
		file += fmt.Sprintf(`{"source": "crm", "external_id": %q, %[1]q: null}`+"\n", b)
	}
	r.expect(file, fmt.Sprintf("{%d 0 0} 1:unknown_column 1:unknown_column", 1+len(block.All)))
	r.place("dump", "tagged")
	for _, b := range block.All {
		r.place("crm", string(b))
	}
}

package intake_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tiffin/infra/local/localtest"
	"tiffin/shared/place"
	"tiffin/shared/place/block"
	"tiffin/shared/place/intake"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/platform/problem"
	"tiffin/shared/region/atlas"
)

var (
	staff   = intake.Options{Actor: place.Actor{Staff: true, ID: "backend"}}
	partner = intake.Options{Actor: place.Actor{ID: "cafe-1"}}
)

// desk is an intake whose runs never start.
type desk struct {
	*testing.T
	intake.Intake
	cloud *localtest.Cloud
	store *place.Store
}

func newDesk(t *testing.T) desk {
	t.Parallel()
	cloud := localtest.New(t)
	store := place.NewStore(dynamo.New(cloud.Env))
	return desk{t, intake.New(store), cloud, store}
}

func draft(fields string) []byte {
	return []byte(`{"source": "crm", "external_id": 7, ` + fields + `}`)
}

func (d desk) submit(fields string, options intake.Options, want intake.Outcome) *place.Place {
	d.Helper()
	result, err := d.Submit(d.Context(), draft(fields), options)
	if err != nil || result.Outcome != want {
		d.Fatalf("%s: got %s, %v; want %s", fields, result.Outcome, err, want)
	}
	p, err := d.store.Get(d.Context(), result.ID)
	if err != nil {
		d.Fatal(err)
	}
	return p
}

func (d desk) same(got, want any) {
	d.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		d.Errorf("(-want +got):\n%s", diff)
	}
}

func TestOnlyWhatASourceChangedApplies(t *testing.T) {
	d := newDesk(t)
	p := d.submit(`"name": "Tasca", "owner": "cafe-1", "schedule": {"hours": "24/7"}, "address": {"lat": 1, "lon": 2}`, staff, intake.Created)
	if _, err := d.Edit(t.Context(), p.ID, block.Schedule, []byte(`{"hours": "Mo 10:00-12:00"}`), partner.Actor); err != nil {
		t.Fatal(err)
	}
	d.cloud.ResetMeter()
	d.submit(`"address": {"lon":2,"lat":1}, "schedule": {"hours": "24/7"}, "name": " Tasca "`, staff, intake.Unchanged)
	d.same(d.cloud.Meter().WriteUnits, 0.0)

	p = d.submit(`"name": "Tasca Nova", "schedule": {"hours": "24/7"}, "address": null`, staff, intake.Changed)
	d.same([]place.Doc{p.Entry(block.Schedule).Input, p.Entry(block.Address).Input}, []place.Doc{`={"hours":"Mo 10:00-12:00"}`, ""})
}

func TestExternalIDsAreExact(t *testing.T) {
	d := newDesk(t)
	var outcomes []intake.Outcome
	for _, id := range []string{`7`, `" 7 "`, `"007"`, `"A 7"`, `"A  7"`, `"a 7"`} {
		result, _ := d.Submit(t.Context(), []byte(`{"source": "crm", "external_id": `+id+`}`), staff)
		outcomes = append(outcomes, result.Outcome)
	}
	d.same(outcomes, []intake.Outcome{intake.Created, intake.Unchanged, intake.Created, intake.Created, intake.Created, intake.Created})
}

func TestRevisions(t *testing.T) {
	d := newDesk(t)
	d.submit(`"revision": 5, "name": "Five"`, staff, intake.Created)
	d.submit(`"revision": "7", "name": "Five"`, staff, intake.Unchanged)
	d.same(d.submit(`"revision": 6, "name": "Six"`, staff, intake.Stale).Name, "Five")
	d.submit(`"revision": 7, "name": "Seven"`, staff, intake.Changed)
	d.submit(`"name": "Unnumbered"`, staff, intake.Changed)
	d.submit(`"revision": 6, "name": "Six"`, staff, intake.Stale)
}

func TestAPartialBlockKeepsItsOtherFields(t *testing.T) {
	d := newDesk(t)
	rows := staff
	rows.Partial = true
	d.submit(`"contacts": {"phone": "1", "email": "a@example.com"}`, rows, intake.Created)
	d.submit(`"contacts": {"phone": "1"}`, rows, intake.Unchanged)
	d.same(d.submit(`"contacts": {"phone": "2"}`, rows, intake.Changed).Entry(block.Contacts).Input, place.Doc(`={"email":"a@example.com","phone":"2"}`))
	d.same(d.submit(`"contacts": {"phone": "2"}`, staff, intake.Changed).Entry(block.Contacts).Input, place.Doc(`={"phone":"2"}`))
}

func TestAPartialBlockKeepsAnOwnersEdit(t *testing.T) {
	d := newDesk(t)
	rows := staff
	rows.Partial = true
	p := d.submit(`"owner": "cafe-1", "contacts": {"phone": "1", "email": "old@example.com"}, "legal": {"name": "Tasca Lda", "tax_id": "1"}`, rows, intake.Created)
	for b, edit := range map[block.Name]string{block.Contacts: `{"phone": "1", "email": "new@example.com"}`, block.Legal: `{"name": "Mine", "tax_id": "1"}`} {
		if _, err := d.Edit(t.Context(), p.ID, b, []byte(edit), partner.Actor); err != nil {
			t.Fatal(err)
		}
	}
	const row = `"contacts": {"phone": "2"}, "legal": {"tax_id": "2"}`
	p = d.submit(row, rows, intake.Changed)
	d.same(p.Entry(block.Contacts).Input, place.Doc(`={"email":"new@example.com","phone":"2"}`))
	d.same(p.Entry(block.Legal).Input, place.Doc(`={"name":"Tasca Lda","tax_id":"2"}`))
	d.submit(row, rows, intake.Unchanged)
}

func TestRefusedFilesAreLookedForAmongTheLatestSendersUploads(t *testing.T) {
	d := newDesk(t)
	const photos = `[{"upload_id": "the owner's"}]`
	p := d.submit(`"owner": "cafe-1", "photos": `+photos, staff, intake.Created)
	_, err := d.store.Update(t.Context(), p, func(p *place.Place) (bool, error) {
		p.Record(block.Photos, place.Result{Status: place.Invalid})
		return true, nil
	})
	d.same(err, nil)
	changed, err := d.Edit(t.Context(), p.ID, block.Photos, []byte(photos), partner.Actor)
	d.same([]any{changed, err}, []any{true, nil})
	d.same(d.submit(`"owner": "cafe-1"`, staff, intake.Unchanged).Entry(block.Photos).By, "partner:cafe-1")
}

func TestASyncRetriesOnlyItsOwnRefusedFiles(t *testing.T) {
	d := newDesk(t)
	refuse := func(p *place.Place) {
		_, err := d.store.Update(t.Context(), p, func(p *place.Place) (bool, error) {
			p.Record(block.Photos, place.Result{Status: place.Invalid})
			return true, nil
		})
		d.same(err, nil)
	}
	const nightly = `"owner": "cafe-1", "photos": [{"upload_id": "the company's"}]`
	refuse(d.submit(nightly, staff, intake.Created))
	p := d.submit(nightly, staff, intake.Changed)

	_, err := d.Edit(t.Context(), p.ID, block.Photos, []byte(`[{"upload_id": "the owner's"}]`), partner.Actor)
	d.same(err, nil)
	refuse(p)
	d.same(d.submit(nightly, staff, intake.Unchanged).Entry(block.Photos).By, "partner:cafe-1")
}

func TestARowThatOmitsTheSignatureSignsNothing(t *testing.T) {
	d := newDesk(t)
	rows := staff
	rows.Partial = true
	d.submit(`"legal": {"name": "A", "country": "PT", "tax_id": "500000000"}, "contract": {"signed": true, "commission_percent": 10}`, rows, intake.Created)
	d.same(d.submit(`"legal": {"tax_id": "500000001"}, "contract": {"commission_percent": 12}`, rows, intake.Changed).SignedFor, "PT500000000")
	d.same(d.submit(`"contract": {"signed": true, "commission_percent": 13}`, rows, intake.Changed).SignedFor, "PT500000001")
}

func TestALivePlaceChangesKindOnlyWithWhatThatKindSells(t *testing.T) {
	d := newDesk(t)
	_, err := d.store.Update(t.Context(), d.submit(`"name": "Tasca"`, staff, intake.Created), func(p *place.Place) (bool, error) {
		p.State, p.Launched = place.Live, p.Created
		return true, nil
	})
	d.same(err, nil)
	p := d.submit(`"kind": "shop"`, staff, intake.Unchanged)
	own, err := d.store.OwnFindings(t.Context(), p)
	d.same([]any{p.Kind, own.Problems.Codes(), err}, []any{place.Restaurant, []string{"/kind required"}, nil})
	d.same(d.submit(`"kind": "shop", "assortment": {"products": [{"sku": 1, "name": "Milk", "price": 1}]}`, staff, intake.Changed).Kind, place.Shop)
}

func TestARepeatAfterACrashReportsTheFirstOutcome(t *testing.T) {
	d := newDesk(t)
	rows := []string{`"name": "One"`, `"name": "One"`, `"name": "Two"`}
	importAll := func(source int) (outcomes []intake.Outcome, id ident.ID) {
		for i, fields := range rows {
			options := staff
			options.Token = fmt.Sprint("row ", i)
			result, err := d.Submit(t.Context(), fmt.Appendf(nil, `{"source": "s%d", "external_id": "x", %s}`, source, fields), options)
			if err != nil {
				break
			}
			outcomes, id = append(outcomes, result.Outcome), result.ID
		}
		return outcomes, id
	}
	imports := 0
	for crashed := true; crashed; imports++ {
		d.cloud.CrashAfter(imports)
		importAll(imports)
		crashed = d.cloud.Recover()
		outcomes, id := importAll(imports)
		d.same(outcomes, []intake.Outcome{intake.Created, intake.Unchanged, intake.Changed})
		if p, err := d.store.Get(t.Context(), id); err != nil || p.Name != "Two" {
			t.Fatalf("got %+v, %v", p, err)
		}
	}
	funnel, _ := d.store.Funnel(t.Context())
	d.same(funnel.Places, imports)
}

func TestANewSourceAttachesToAPlace(t *testing.T) {
	d := newDesk(t)
	own, other := d.submit(`"name": "Tasca"`, partner, intake.Created), ident.New()
	d.same(d.submit(fmt.Sprintf(`"place_id": %q, "name": "Tasca"`, own.ID), staff, intake.Unchanged).ID, own.ID)
	d.same(d.submit(`"owner": "cafe-2"`, staff, intake.Changed).ID, own.ID)

	_, err := d.Submit(t.Context(), draft(fmt.Sprintf(`"place_id": %q`, other)), staff)
	d.same(problem.From(err).Code, "key_taken")
	_, err = d.Submit(t.Context(), draft(`"name": "Mine again"`), partner)
	d.same(problem.From(err).Code, "not_found")
}

func TestRefusedDraftsStoreNothing(t *testing.T) {
	d := newDesk(t)
	for _, c := range []struct {
		json    string
		options intake.Options
		want    string
	}{
		{`[]`, staff, "invalid [ wrong_type]"},
		{`{"name": "x"`, staff, "invalid [ malformed_json]"},
		{`{}`, staff, "invalid [/external_id required /source required]"},
		{`{"source": "partner:cafe-1", "external_id": "1"}`, staff, "invalid [/source reserved_source]"},
		{
			`{"source": "crm", "external_id": [], "revision": -1, "photos": {}, "menu": {"categories": [{"items": 1}]}}`, staff,
			"invalid [/menu/categories/0/items wrong_type /photos wrong_type /external_id wrong_type /revision wrong_type]",
		},
		{`{"external_id": "1", "contract": {"signed": true}}`, partner, "staff_only []"},
		{`{"external_id": "1", "owner": "cafe-2"}`, partner, "staff_only []"},
		{`{"external_id": "1", "place_id": "7h2kq9w4m3x8r5t1v6b0"}`, partner, "staff_only []"},
	} {
		_, err := d.Submit(t.Context(), []byte(c.json), c.options)
		d.same(fmt.Sprint(problem.From(err).Code, " ", problem.From(err).Faults.Codes()), c.want)
	}
	d.same(d.cloud.Meter().WriteUnits, 0.0)
}

func TestTargets(t *testing.T) {
	d := newDesk(t)
	live, archived := staff, staff
	live.Target, archived.Target = place.Live, place.Archived
	d.submit(`"name": "Tasca"`, staff, intake.Created)
	d.same(d.submit(`"name": "Tasca"`, live, intake.Changed).AutoLaunch, true)
	d.submit(`"name": "Tasca"`, live, intake.Unchanged)
	p := d.submit(`"name": "Tasca"`, archived, intake.Changed)
	d.same([]any{p.State, p.AutoLaunch}, []any{place.Archived, false})

	if err := d.store.Act(t.Context(), p.ID, staff.Actor, (*place.Place).Resume); err != nil {
		t.Fatal(err)
	}
	d.same(d.submit(`"name": "Tasca"`, archived, intake.Unchanged).State, place.Onboarding)

	unfinished, err := d.store.Unfinished(t.Context(), []ident.ID{ident.New(), p.ID})
	d.same([]any{unfinished, err}, []any{[]ident.ID{p.ID}, nil})
}

func TestPreview(t *testing.T) {
	d := newDesk(t)
	maps := atlas.New(d.store.DB, d.store.Bucket)
	boundary := json.RawMessage(`{"type": "Polygon", "coordinates": [[[-10, 38], [-9, 38], [-9, 39], [-10, 39], [-10, 38]]]}`)
	spec := atlas.Spec{Name: "Lisbon", TimeZone: "Europe/Lisbon", Country: "PT", Currency: "EUR", Boundary: jsonin.Some(boundary)}
	if _, err := maps.Put(t.Context(), outbox.New(d.store.DB, nil), "lisbon", spec); err != nil {
		t.Fatal(err)
	}
	d.cloud.ResetMeter()
	const rest = `"legal": {"name": "Tasca Lda", "country": "RU", "tax_id": "0277000018"}, "contacts": {"phone": "12"}, "schedule": {"hours": "24/7"}`
	for fields, want := range map[string]string{
		`"name": "T", "address": {"lat": 38.7, "lon": -9.1}`: "onboarding [] [contacts] map[]",
		`"name": "T", "address": {"lat": -9.1, "lon": 38.7}`: "onboarding [] [address contacts] map[schedule:[address]]",
		`"name": "T", "address": {"text": "Rua do Ouro"}`:    "onboarding [] [contacts] map[address:[coordinates] schedule:[address]]",
		`"address": {"lat": 38.7, "lon": -9.1}`:              "draft [/name required] [contacts] map[address:[name] legal:[name] schedule:[name]]",
	} {
		preview, err := d.Preview(t.Context(), maps, draft(fields+", "+rest), staff)
		var invalid []block.Name
		for _, b := range block.All {
			if len(preview.Faults[b]) > 0 {
				invalid = append(invalid, b)
			}
		}
		d.same([]any{preview.Result, err}, []any{intake.Result{Outcome: intake.Created}, nil})
		d.same(fmt.Sprintf("%s %v %v %v", preview.State, preview.Problems.Codes(), invalid, preview.Waiting), want)
	}
	d.same(d.cloud.Meter().WriteUnits, 0.0)

	p := d.submit(rest, staff, intake.Created)
	preview, err := d.Preview(t.Context(), maps, draft(rest), staff)
	d.same([]any{preview.Result, err}, []any{intake.Result{ID: p.ID, Outcome: intake.Unchanged}, nil})
}

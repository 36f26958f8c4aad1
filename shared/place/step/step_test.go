package step_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"tiffin/infra/local/localtest"
	"tiffin/shared/place"
	"tiffin/shared/place/block"
	"tiffin/shared/place/geocode"
	"tiffin/shared/place/intake"
	"tiffin/shared/place/step"
	"tiffin/shared/place/visitor"
	"tiffin/shared/place/visitor/roster"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/region/atlas"
)

// bench runs steps by hand, with no state machine.
type bench struct {
	*testing.T
	cloud *localtest.Cloud
	store *place.Store
	maps  *atlas.Atlas
	steps []step.Func
}

func newBench(t *testing.T) bench {
	t.Parallel()
	cloud := localtest.New(t)
	cloud.Setenv("LEASE_SECONDS", "3600")
	store := place.NewStore(dynamo.New(cloud.Env))
	maps := atlas.New(store.DB, store.Bucket)
	return bench{t, cloud, store, maps, []step.Func{
		step.Validate(store, maps, roster.All()), step.Enrich(store, maps, geocode.New(store.DB)), step.Create(store),
		visitor.Task(cloud.Env, visitor.Brand()), visitor.Task(cloud.Env, visitor.Address()), step.Finish(store, maps),
	}}
}

func (b bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b bench) submit(externalID int) place.Step {
	draft := fmt.Appendf(nil, `{"source": "crm", "external_id": %d, "name": "Tasca %[1]d", "address": {"lat": 38.7, "lon": -9.1}}`, externalID)
	result, err := intake.New(b.store).Submit(b.Context(), draft, intake.Options{Actor: place.Actor{Staff: true, ID: "backend"}})
	b.must(err)
	return place.Step{ID: result.ID, Run: b.get(result.ID).Run}
}

func (b bench) get(id ident.ID) *place.Place {
	p, err := b.store.Get(b.Context(), id)
	b.must(err)
	return p
}

func (b bench) run(state place.Step) error {
	for _, next := range b.steps {
		if _, err := next(b.Context(), state); err != nil {
			return err
		}
	}
	return nil
}

func (b bench) putRegion(timeZone string) {
	boundary := json.RawMessage(`{"type": "Polygon", "coordinates": [[[-10, 38], [-9, 38], [-9, 39], [-10, 39], [-10, 38]]]}`)
	spec := atlas.Spec{Name: "Lisbon", TimeZone: timeZone, Country: "PT", Currency: "EUR", Boundary: jsonin.Some(boundary)}
	_, err := b.maps.Put(b.Context(), outbox.New(b.store.DB, nil), "lisbon", spec)
	b.must(err)
}

func TestStepsBearACrashAfterAnyWriteAndARepeat(t *testing.T) {
	b := newBench(t)
	b.putRegion("Europe/Lisbon")
	places := 0
	for crashed := true; crashed; places++ {
		state := b.submit(places)
		b.cloud.CrashAfter(places)
		_ = b.run(state)
		crashed = b.cloud.Recover()
		b.must(b.run(state))

		p := b.get(state.ID)
		if got := fmt.Sprint(p.State, " ", p.Home.Region, p.Having(place.Good), p.Running, p.Sequence); got != "onboarding lisbon[brand address] false 4" {
			t.Errorf("after a crash at write %d: %s", places, got)
		}
	}
	funnel, err := b.store.Funnel(t.Context())
	if err != nil || funnel.Places != places || funnel.States[place.Onboarding] != places {
		t.Errorf("%d places were counted as %+v, %v", places, funnel, err)
	}
}

func TestAResurveyThatRunsOutOfTimeGoesOnInAnotherMessage(t *testing.T) {
	b := newBench(t)
	var ids []ident.ID
	for i := range 35 {
		state := b.submit(i)
		b.must(b.run(state))
		ids = append(ids, state.ID)
	}
	b.putRegion("Europe/Lisbon") // whose own intent is not due within this test

	// With no lease, an intent is due at once.
	b.cloud.Setenv("LEASE_SECONDS", "0")
	var errands []step.Errand
	box := outbox.New(b.store.DB, outbox.Effects{atlas.ChangeIntent: func(_ context.Context, body []byte) error {
		errands = append(errands, step.Errand{})
		return json.Unmarshal(body, &errands[len(errands)-1])
	}})
	stop := b.finishRuns()
	defer stop()

	resurvey := step.Resurvey{Store: b.store, Atlas: b.maps, Box: box}
	errands = []step.Errand{{Change: atlas.Change{Region: "lisbon"}}}
	for done := 0; done < len(errands); done++ { //nolint:intrange // each sweep may add one
		ctx, cancel := context.WithTimeout(t.Context(), 29*time.Second) // too short for a second batch
		b.must(resurvey.Do(ctx, errands[done]))
		cancel()
		_, err := box.Sweep(t.Context())
		b.must(err)
	}
	stop()
	for _, id := range ids {
		if p := b.get(id); p.Home.Region != "lisbon" {
			t.Errorf("place %s is in %q after the errands %+v", p.ExternalID, p.Home.Region, errands)
		}
	}
	if len(errands) < 3 || errands[1].After == "" {
		t.Errorf("the errands were %+v", errands)
	}
}

func TestTheAddressInUseFollowsItsRegion(t *testing.T) {
	b := newBench(t)
	b.putRegion("Europe/Lisbon")
	staff := place.Actor{Staff: true, ID: "backend"}
	var ids []ident.ID
	for i, useless := range []string{`null`, `{"lat": 0, "lon": 0}`, `{"text": "Rua do Ouro"}`, `{"lat": 60, "lon": 30}`} {
		state := b.submit(i)
		b.must(b.run(state))
		_, err := b.store.Update(t.Context(), b.get(state.ID), func(p *place.Place) (bool, error) {
			p.State, p.Launched = place.Live, p.Created
			return true, nil
		})
		b.must(err)
		_, err = intake.New(b.store).Edit(t.Context(), state.ID, block.Address, []byte(useless), staff)
		b.must(err)
		b.must(b.run(place.Step{ID: state.ID, Run: b.get(state.ID).Run}))
		ids = append(ids, state.ID)
	}
	b.putRegion("Atlantic/Azores")
	stop := b.finishRuns()
	defer stop()
	b.must(step.Resurvey{Store: b.store, Atlas: b.maps}.Do(t.Context(), step.Errand{Change: atlas.Change{Region: "lisbon"}}))
	stop()
	for _, id := range ids {
		p := b.get(id)
		entry := p.Entry(block.Address)
		if p.Running || entry.Status == place.Good || p.Home.TimeZone != "Atlantic/Azores" || !strings.Contains(string(entry.Value), "Azores") {
			t.Errorf("running: %v, at %+v, with %+v", p.Running, p.Home, entry)
		}
	}
}

// finishRuns stands in for the state machine until stop is called and no run is left.
func (b bench) finishRuns() (stop func()) {
	stopping, cancel := context.WithCancel(b.Context())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for last := false; !last; time.Sleep(10 * time.Millisecond) {
			last = stopping.Err() != nil
			for run, err := range b.store.Runs(b.Context()) {
				if err == nil {
					err = b.run(place.Step{ID: run.Place, Run: run.Number})
				}
				if err != nil {
					b.Error(err)
				}
			}
		}
	}()
	return func() {
		cancel()
		<-stopped
	}
}

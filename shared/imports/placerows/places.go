// Package placerows stores the rows of imports of the kind places, at a pace that
// Step Functions and the partners' own edits can live with.
package placerows

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"tiffin/shared/imports"
	"tiffin/shared/place"
	"tiffin/shared/place/block"
	"tiffin/shared/place/intake"
	"tiffin/shared/platform/ident"
	"tiffin/shared/region/atlas"
)

// InFlight is how many executions one worker has running at most. The queue's maximum
// concurrency bounds the workers, however many imports there are.
const InFlight = 8

const (
	firstPause   = 20 * time.Millisecond
	longestPause = 500 * time.Millisecond
)

// Places submits each row as a draft, and waits for its workflow.
type Places struct {
	store  *place.Store
	intake intake.Intake
	maps   *atlas.Atlas
}

// New returns the sink of places.
func New(store *place.Store, maps *atlas.Atlas) Places { return Places{store, intake.New(store), maps} }

// Store implements [imports.Sink].
func (s Places) Store(ctx context.Context, chunk imports.Chunk, result *imports.Result) error {
	var submitted, running []ident.ID
	for i, row := range chunk.Rows {
		if i%InFlight == InFlight-1 {
			if stop, err := chunk.Cancelled(ctx); err != nil {
				return err
			} else if stop {
				break
			}
		}
		outcome, err := s.submit(ctx, chunk, i, result)
		if err != nil {
			if err := result.Reject(row, err); err != nil {
				return err
			}
			continue
		}
		count(result, row, outcome.Outcome)
		if !chunk.Job.DryRun {
			submitted = append(submitted, outcome.ID)
			if running, err = s.await(ctx, append(running, outcome.ID), InFlight-1); err != nil {
				return err
			}
		}
	}
	if _, err := s.await(ctx, running, 0); err != nil {
		return err
	}
	return s.survey(ctx, submitted, result)
}

func (s Places) submit(ctx context.Context, chunk imports.Chunk, i int, result *imports.Result) (intake.Result, error) {
	job, row := chunk.Job, chunk.Rows[i]
	draft, partial, err := draftOf(row, job.Defaults)
	if err != nil {
		return intake.Result{}, err
	}
	options := intake.Options{
		Actor: place.Actor{Staff: true, ID: job.By}, Target: place.State(job.TargetState), Partial: partial,
		Token: job.ID.String(), // a job submits a place once, so a second try learns what the first did
	}
	if !job.DryRun {
		return s.intake.Submit(ctx, draft, options)
	}
	preview, err := s.intake.Preview(ctx, s.maps, draft, options)
	if err != nil {
		return intake.Result{}, err
	}
	for _, fault := range preview.Problems {
		result.Note(row.Line, fault.Code, imports.Located(fault))
	}
	invalid := slices.Sorted(maps.Keys(preview.Faults))
	for _, b := range invalid {
		for _, fault := range preview.Faults[b] {
			result.Note(row.Line, fmt.Sprintf("%s.%s", b, fault.Code), imports.Located(fault))
		}
	}
	tally(result, preview.State, invalid, slices.Concat(slices.Collect(maps.Values(preview.Waiting))...))
	return preview.Result, nil
}

func count(result *imports.Result, row imports.Row, outcome intake.Outcome) {
	switch outcome {
	case intake.Created, intake.Changed:
		result.Accept(outcome == intake.Created)
	case intake.Stale:
		result.Unchanged++
		result.Note(row.Line, "stale_revision", "This source has already sent a higher revision of the place, which stands.")
	default:
		result.Unchanged++
	}
}

// await returns once at most that many of the places have a workflow running.
func (s Places) await(ctx context.Context, running []ident.ID, most int) (_ []ident.ID, err error) {
	for pause := firstPause; len(running) > most; pause = min(pause*3/2, longestPause) {
		if running, err = s.store.Unfinished(ctx, running); err != nil || len(running) <= most {
			break
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return running, err
}

// survey counts how the places stand after their workflows.
func (s Places) survey(ctx context.Context, ids []ident.ID, result *imports.Result) error {
	places, err := s.store.GetAll(ctx, ids)
	for _, p := range places {
		var awaited []string
		for _, b := range p.Having(place.Waiting) {
			awaited = append(awaited, p.Entry(b).WaitingFor...)
		}
		tally(result, p.State, p.Having(place.Invalid), awaited)
	}
	return err
}

func tally(result *imports.Result, state place.State, invalid []block.Name, awaited []string) {
	result.Tallies.Add(imports.ByState, string(state), 1)
	for _, b := range invalid {
		result.Tallies.Add(imports.ByInvalid, string(b), 1)
	}
	slices.Sort(awaited)
	for _, what := range slices.Compact(awaited) {
		result.Tallies.Add(imports.ByAwaited, what, 1)
	}
}

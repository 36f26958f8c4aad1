// Package intake takes drafts and edits from any source. It checks their JSON
// types, stores what is new in them, and leaves every other judgement to the
// workflow, so that one bad block never costs the others.
package intake

import (
	"cmp"
	"context"
	"slices"

	"tiffin/shared/place"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/problem"
)

// Outcome is what came of a draft.
type Outcome string

// The outcomes. Only the first two begin a run.
const (
	Created   Outcome = "created"
	Changed   Outcome = "changed"
	Unchanged Outcome = "unchanged"
	Stale     Outcome = "stale" // its revision is lower than the source's last
)

// Options says how a draft is to be taken.
type Options struct {
	Actor place.Actor
	// Target finishes a migration. With [place.Live] the place launches, with no
	// mail, whenever it becomes ready; with [place.Archived] it is filed away. Like a
	// block, it applies only if it differs from what the source sent last.
	Target place.State
	// Token names this submission. A repeat under the same token does nothing and
	// reports the first outcome, if it is among the source's last 8 for that place.
	Token string
	// Partial lets an address, contacts, legal or contract block leave fields out.
	// They keep what the place has.
	Partial bool
}

// Result names the place of a draft, and says what the draft did to it.
type Result struct {
	ID      ident.ID
	Outcome Outcome
}

// Intake is the way into a store of places.
type Intake struct{ store *place.Store }

// New returns the intake of a store, which should have the effects of [place.Starts].
func New(store *place.Store) Intake { return Intake{store} }

const maxReceipts = 8

// Submit takes a draft in JSON. An error that is not retryable means that the
// draft was refused, and nothing of it stored.
func (in Intake) Submit(ctx context.Context, data []byte, options Options) (result Result, err error) {
	d, err := parse(data, options.Actor)
	if err != nil {
		return result, err
	}
	// Without a caller's token, one of our own still recognises a write whose reply was lost.
	token := ident.Derive(cmp.Or(options.Token, ident.New().String()))
	err = dynamo.Optimistically(ctx, func() error {
		s, err := in.open(ctx, in.store.Docs, d, options)
		if err != nil {
			return err
		}
		origin := s.origin
		if at := slices.IndexFunc(origin.Receipts, func(r place.Receipt) bool { return r.Token == token }); at >= 0 {
			result = Result{origin.Place, Outcome(origin.Receipts[at].Outcome)}
			return nil
		}
		outcome, err := s.apply(ctx)
		if result = (Result{s.place.ID, outcome}); err != nil || !s.dirtyOrigin && !s.dirtyPlace && options.Token == "" {
			return err
		}
		origin.Receipts = append(origin.Receipts[max(0, len(origin.Receipts)+1-maxReceipts):], place.Receipt{Token: token, Outcome: string(outcome)})
		if !s.dirtyPlace {
			return in.store.Accept(ctx, origin, nil)
		}
		return in.store.Accept(ctx, origin, s.place)
	})
	return result, err
}

// open reads the place that a draft is for, or makes it.
func (in Intake) open(ctx context.Context, docs place.Docs, d *draft, options Options) (*submission, error) {
	if !slices.Contains([]place.State{"", place.Live, place.Archived}, options.Target) {
		return nil, problem.Field("/target_state", "unknown_value", "The target state must be live or archived.")
	}
	origin, err := in.store.Origin(ctx, d.source, d.externalID)
	if err != nil {
		return nil, err
	}
	s := &submission{editor: editor{docs: docs, by: options.Actor}, draft: d, options: options, origin: origin, dirtyOrigin: origin.Place.IsZero()}
	switch known := !origin.Place.IsZero(); {
	case known && d.placeID != nil && *d.placeID != origin.Place:
		return nil, problem.New(problem.Conflict, "key_taken", "This source and external_id already name the place %s.", origin.Place)
	case known:
		s.place, err = in.store.GetFor(ctx, origin.Place, options.Actor)
	case d.placeID != nil:
		s.place, err = in.store.Get(ctx, *d.placeID)
	default:
		s.place, s.created = place.New(d.source, d.externalID, options.Actor, in.store.DB.Now()), true
	}
	if err != nil {
		return nil, err
	}
	origin.Place = s.place.ID
	return s, nil
}

package rebuild

import (
	"context"
	"time"

	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
)

// dropPatience is how long the daily rebuild waits for dropped files before it goes without.
const dropPatience = 2 * time.Hour

// Drops imports the files that a warehouse leaves in the bucket.
type Drops interface {
	// Take starts an import of each new file, and returns the imports that have yet to end.
	Take(ctx context.Context) ([]ident.ID, error)
	// Ended reports whether none of the imports is still under way.
	Ended(ctx context.Context, imports []ident.ID) (bool, error)
}

// Daily is the scheduled rebuild. It takes the dropped files first, and asks for the rebuild
// when they are in, so that a day makes one version however many files it brings.
type Daily struct {
	*Desk
	Drops Drops
}

type dailyRow struct {
	At      time.Time  `dynamodbav:"at"`
	Imports []ident.ID `dynamodbav:"imports"`
}

// Begin starts the run that was scheduled for the given time.
func (d Daily) Begin(ctx context.Context, at time.Time) (pending int, err error) {
	imports, err := d.Drops.Take(ctx)
	if err != nil {
		return 0, err
	}
	if err := d.db.Commit(ctx, d.table.Put(dailyKey, dailyRow{at, imports})); err != nil {
		return 0, err
	}
	return d.Sweep(ctx)
}

// Sweep moves a begun run on and revives a stopped builder. It returns how much is left to do.
func (d Daily) Sweep(ctx context.Context) (pending int, err error) {
	if pending, err = d.Revive(ctx); err != nil {
		return 0, err
	}
	begun, found, err := dynamo.Get[dailyRow](ctx, d.table, dailyKey)
	if !found {
		return pending, err
	}
	ended, err := d.Drops.Ended(ctx, begun.Imports)
	if err != nil || !ended && d.db.Now().Sub(begun.At) < dropPatience {
		return pending + 1, err
	}
	weeks, err := d.RequestDue(ctx, begun.At)
	if err != nil {
		return 0, err
	}
	_, err = d.db.Try(ctx, d.table.Delete(dailyKey).If(dynamo.Expr("#at = ?", begun.At)))
	return pending + len(weeks), err
}

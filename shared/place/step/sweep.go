package step

import (
	"context"
	"time"

	"tiffin/shared/place"
	"tiffin/shared/platform/metrics"
	"tiffin/shared/platform/workflow"
)

// Sweeper revives the runs whose executions ended without finishing them.
type Sweeper struct {
	store    *place.Store
	machines map[place.Kind]workflow.Machine
}

// NewSweeper returns the sweeper of the places in store.
func NewSweeper(store *place.Store) Sweeper {
	machines := map[place.Kind]workflow.Machine{}
	for _, kind := range place.Kinds {
		machines[kind] = kind.Machine(store.DB.Env)
	}
	return Sweeper{store, machines}
}

// Sweep returns how many runs are unfinished. It asks Step Functions only about
// those that are overdue, and leaves alone one that is merely slow.
func (s Sweeper) Sweep(ctx context.Context) (pending int, err error) {
	env := s.store.DB.Env
	var oldest time.Duration
	for run, err := range s.store.Runs(ctx) {
		if err != nil {
			return pending, err
		}
		age := env.Now().Sub(time.UnixMilli(run.Began))
		if pending, oldest = pending+1, max(oldest, age); age < env.Lease() || ctx.Err() != nil {
			continue
		}
		if err := s.examine(ctx, run); err != nil {
			env.Log.WarnContext(ctx, "run left to the next sweep", "place", run.Place, "error", err)
		}
	}
	metrics.Seconds(ctx, env, "PlaceRunAge", oldest)
	return pending, nil
}

func (s Sweeper) examine(ctx context.Context, run place.Run) error {
	ended, err := s.machines[run.Kind].Ended(ctx, place.ExecutionName(run.Place, run.Number))
	if err != nil || !ended {
		return err
	}
	_, err = changing(s.store, func(ctx context.Context, p *place.Place) (bool, error) {
		metrics.Count(ctx, s.store.DB.Env, "PlaceRunsRevived", 1)
		p.Revive()
		return true, nil
	})(ctx, place.Step{ID: run.Place, Run: run.Number})
	return err
}

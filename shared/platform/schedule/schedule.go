// Package schedule is the edge of the functions that EventBridge Scheduler invokes.
package schedule

import (
	"context"
	"time"

	"tiffin/shared/platform/boot"
)

// Event is the Input that the template gives every schedule.
type Event struct {
	// Job tells apart the schedules of a function that has several.
	Job string `json:"job,omitempty"`
	// At is when the run was due. A late or repeated delivery keeps it, so a
	// period is taken from here and not from the clock.
	At time.Time `json:"at"`
}

// Result says how much work a run left for the next one.
type Result struct {
	Pending int `json:"pending"`
}

const headroom = 2 * time.Second

// Handle returns a Lambda handler for run. Its error fails the invocation, which
// Lambda retries and then hands to the failure destination.
func Handle(env boot.Env, run func(context.Context, Event) (pending int, err error)) func(context.Context, Event) (Result, error) {
	return func(ctx context.Context, event Event) (Result, error) {
		ctx, cancel := boot.Sooner(ctx, headroom)
		defer cancel()
		pending, err := run(ctx, event)
		if err != nil {
			env.Log.ErrorContext(ctx, "scheduled run failed", "job", event.Job, "error", err)
		}
		return Result{pending}, err
	}
}

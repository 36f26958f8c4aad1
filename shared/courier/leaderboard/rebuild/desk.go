package rebuild

import (
	"context"
	"slices"
	"time"

	"tiffin/shared/courier/leaderboard"
	"tiffin/shared/courier/leaderboard/week"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/lease"
	"tiffin/shared/platform/metrics"
	"tiffin/shared/platform/queue"
)

// Wake is the message that starts the [Builder]. What it should do is in the table.
type Wake struct{}

// Desk takes requests for rebuilds and says how they stand.
type Desk struct {
	db       *dynamo.DB
	table    dynamo.Table
	versions *leaderboard.Versions
	builder  queue.Queue
}

// NewDesk returns a desk that wakes the builder through its queue.
func NewDesk(db *dynamo.DB, builder queue.Queue) *Desk {
	return &Desk{db, db.Table("WEEKS_TABLE"), leaderboard.NewVersions(db), builder}
}

// Request asks for a rebuild of one week.
func (d *Desk) Request(ctx context.Context, w week.Week) error { return d.request(ctx, []week.Week{w}) }

// RequestDue asks for a rebuild of each week that has begun by the given time and has new
// input, and returns them. The newest published week is always among them, as linking two
// identities changes it without any input.
func (d *Desk) RequestDue(ctx context.Context, at time.Time) ([]week.Week, error) {
	weeks, err := d.flagged(ctx, freshPartition)
	if err != nil {
		return nil, err
	}
	newest, err := d.versions.Recent(ctx, 1)
	if err != nil {
		return nil, err
	}
	for _, v := range newest {
		weeks = append(weeks, v.Week)
	}
	slices.Sort(weeks)
	weeks = slices.DeleteFunc(slices.Compact(weeks), func(w week.Week) bool { return w > week.Latest(at) })
	return weeks, d.request(ctx, weeks)
}

func (d *Desk) request(ctx context.Context, weeks []week.Week) error {
	if len(weeks) == 0 {
		return nil
	}
	writes := make([]dynamo.Write, len(weeks))
	for i, w := range weeks {
		writes[i] = raise(d.table, requestPartition, w)
	}
	if err := d.db.WriteAll(ctx, writes); err != nil {
		return err
	}
	return queue.Send(ctx, d.builder, Wake{})
}

// Revive wakes the builder if requests wait and nobody holds the lease, which is so after a
// crash or a timeout. It returns how many requests wait.
func (d *Desk) Revive(ctx context.Context) (waiting int, err error) {
	status, err := d.Status(ctx)
	if err != nil {
		return 0, err
	}
	if len(status.Published) > 0 {
		metrics.Seconds(ctx, d.db.Env, "LeaderboardAge", d.db.Now().Sub(status.Published[0].BuiltAt))
	}
	if len(status.Queued) > 0 && !status.Running {
		err = queue.Send(ctx, d.builder, Wake{})
	}
	return len(status.Queued), err
}

func (d *Desk) flagged(ctx context.Context, partition string) ([]week.Week, error) {
	flags, _, err := dynamo.List[flag](ctx, d.table, dynamo.Range{PK: partition}, 0)
	weeks := make([]week.Week, len(flags))
	for i, f := range flags {
		weeks[i] = f.Week
	}
	return weeks, err
}

// Status is what an operator sees of rebuilds.
type Status struct {
	Running   bool          `json:"running"`
	Queued    []week.Week   `json:"queued"`    // requested, or being built
	NewInput  []week.Week   `json:"new_input"` // has stats that no version holds yet
	Runs      []Run         `json:"runs"`      // the last one of each week, latest first: 20, and any that failed
	Published []Publication `json:"published"` // newest week first
}

// Run is a week's last rebuild.
type Run struct {
	Week         week.Week  `json:"week"`
	State        State      `json:"state"`
	Version      int        `json:"version"`
	ItemsWritten int        `json:"items_written"`
	Items        int        `json:"items"` // 0 while it reads its input
	StartedAt    time.Time  `json:"started_at"`
	FinishedAt   *time.Time `json:"finished_at"`
}

// Publication is a week's published version.
type Publication struct {
	Week     week.Week `json:"week"`
	Version  int       `json:"version"`
	Couriers int       `json:"couriers"`
	BuiltAt  time.Time `json:"built_at"`
}

// Status reports on the last rebuilds.
func (d *Desk) Status(ctx context.Context) (s Status, err error) {
	const shown = 20
	// Requests are read first: a week that is no longer queued then has its outcome below.
	if s.Queued, err = d.flagged(ctx, requestPartition); err != nil {
		return s, err
	}
	if s.NewInput, err = d.flagged(ctx, freshPartition); err != nil {
		return s, err
	}
	if s.Running, err = lease.New(d.db, d.table, leaseKey).Held(ctx); err != nil {
		return s, err
	}
	runs, _, err := dynamo.List[run](ctx, d.table, dynamo.Range{PK: runPartition}, 0)
	if err != nil {
		return s, err
	}
	slices.SortFunc(runs, func(a, b run) int { return b.Started.Compare(a.Started) })
	s.Runs, s.Published = []Run{}, []Publication{}
	for i, r := range runs {
		if i >= shown && r.State != Failed {
			continue
		}
		shownRun := Run{r.Week, r.State, r.Target.Number, r.Written, r.Target.Items, r.Started, nil}
		if r.State != Building {
			shownRun.FinishedAt = &r.Finished
		}
		s.Runs = append(s.Runs, shownRun)
	}
	versions, err := d.versions.Recent(ctx, shown)
	for _, v := range versions {
		s.Published = append(s.Published, Publication{v.Week, v.Number, v.Couriers, v.BuiltAt})
	}
	return s, err
}

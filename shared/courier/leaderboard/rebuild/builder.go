package rebuild

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tiffin/shared/courier/leaderboard"
	"tiffin/shared/courier/leaderboard/packed"
	"tiffin/shared/courier/leaderboard/week"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/lease"
	"tiffin/shared/platform/metrics"
)

const (
	itemsPerBatch = 100
	// maxTries is how often a run may start without getting further before it is given up.
	maxTries = 10
	// planLife is how long a stopped run is worth resuming rather than starting afresh.
	planLife = 6 * time.Hour
	// retirement outlasts any reader of a replaced version, and any stalled writer of an abandoned one.
	retirement = time.Hour
)

// Builder carries out requests.
type Builder struct {
	db       *dynamo.DB
	table    dynamo.Table
	bucket   blob.Bucket
	versions *leaderboard.Versions
	profiles *profile.Store
}

// NewBuilder returns a builder.
func NewBuilder(db *dynamo.DB, bucket blob.Bucket) *Builder {
	return &Builder{db, db.Table("WEEKS_TABLE"), bucket, leaderboard.NewVersions(db), profile.NewStore(db)}
}

// Run rebuilds every requested week, and deletes versions that are past their retirement.
// If another run is under way it does nothing: that one, or the next sweep, sees the request.
func (b *Builder) Run(ctx context.Context) error {
	err := lease.New(b.db, b.table, leaseKey).Do(ctx, func(ctx context.Context, fence lease.Fence) (err error) {
		var failed []week.Week // one bad week must not hold up the others
		for {
			requests, _, listErr := dynamo.List[flag](ctx, b.table, dynamo.Range{PK: requestPartition, Descending: true}, 0)
			requests = slices.DeleteFunc(requests, func(r flag) bool { return slices.Contains(failed, r.Week) })
			if listErr != nil || len(requests) == 0 {
				return errors.Join(err, listErr, b.cleanUp(ctx))
			}
			j := job{Builder: b, fence: fence}
			if jobErr := j.do(ctx, requests[0]); jobErr != nil {
				failed, err = append(failed, requests[0].Week), errors.Join(err, fmt.Errorf("rebuild %s: %w", requests[0].Week, jobErr))
			}
		}
	})
	if errors.Is(err, lease.ErrBusy) || errors.Is(err, lease.ErrLost) {
		return nil
	}
	return err
}

// job is one attempt at one week.
type job struct {
	*Builder
	fence  lease.Fence
	run    run
	before leaderboard.Version
}

func (j *job) do(ctx context.Context, request flag) (err error) {
	if j.before, err = j.versions.Of(ctx, request.Week); err != nil {
		return err
	}
	if j.run, _, err = dynamo.Get[run](ctx, j.table, weekKey(runPartition, request.Week)); err != nil {
		return err
	}
	var p plan
	switch stopped := j.run.State == Building; {
	case !stopped && j.run.Request == request.Revision:
		// It ended, and died before it cleared its request.
	case stopped && j.run.Tries >= maxTries:
		j.db.Log.ErrorContext(ctx, "rebuild given up", "week", request.Week)
		metrics.Count(ctx, j.db.Env, "RebuildsFailed", 1)
		err = j.finish(ctx, Failed, j.retire(j.run.Target)...)
	case stopped && j.run.Format == packed.Format && j.db.Now().Sub(j.run.Started) < planLife:
		if p, err = j.resume(ctx); err == nil {
			err = j.build(ctx, p)
		}
	default:
		if p, err = j.begin(ctx, request); err == nil {
			err = j.build(ctx, p)
		}
	}
	if err != nil {
		return err
	}
	return j.clearFlags(ctx)
}

func (j *job) begin(ctx context.Context, request flag) (plan, error) {
	var abandoned []dynamo.Write
	if j.run.State == Building {
		abandoned = j.retire(j.run.Target)
	}
	// The flag is read before the inputs, so input that comes in between raises it anew.
	fresh, _, err := dynamo.Get[flag](ctx, j.table, weekKey(freshPartition, request.Week))
	if err != nil {
		return plan{}, err
	}
	j.run = run{
		Week: request.Week, State: Building, Format: packed.Format, Tries: 1, Started: j.db.Now().UTC(),
		Target:  leaderboard.Version{Week: request.Week, Number: j.before.Number + 1, Build: ident.New()},
		Request: request.Revision, Fresh: fresh.Revision,
	}
	p, err := j.pin(ctx, request.Week, j.run.Target.Build)
	if err != nil {
		return p, err
	}
	return p, j.save(ctx, abandoned...)
}

func (j *job) resume(ctx context.Context) (plan, error) {
	j.run.Tries++
	if err := j.save(ctx); err != nil {
		return plan{}, err
	}
	return j.pinned(ctx, j.run.Target.Build)
}

func (j *job) build(ctx context.Context, p plan) error {
	target := &j.run.Target
	boards, err := j.rank(ctx, j.run.Week, p)
	if err != nil {
		return err
	}
	content, err := digest(boards)
	if err != nil {
		return err
	}
	if len(boards) == 0 || content == j.before.Digest {
		*target = j.before
		target.Week = j.run.Week
		return j.finish(ctx, Unchanged)
	}
	if err := j.recall(ctx, j.before, boards); err != nil {
		return err
	}
	items, buckets, err := packed.Pack(boards)
	if err != nil {
		return err
	}
	interrupted := target.Items > 0
	target.Items, target.Buckets, target.Digest, target.Couriers = len(items), buckets, content, 0
	for _, board := range boards {
		target.Couriers += len(board.Rows)
	}
	if err := j.write(ctx, items, interrupted); err != nil {
		return err
	}
	target.BuiltAt = j.db.Now().UTC().Truncate(time.Second)
	return j.finish(ctx, Published, append(j.retire(j.before), j.versions.Publish(*target))...)
}

// write stores the items from the checkpoint on. The run is saved before each batch, so
// the first save records how many items there would be to clean up.
func (j *job) write(ctx context.Context, items [][]byte, interrupted bool) error {
	for j.run.Written < len(items) {
		if err := j.save(ctx); err != nil {
			return err
		}
		batch := make([]int, min(itemsPerBatch, len(items)-j.run.Written))
		for i := range batch {
			batch[i] = j.run.Written + i
		}
		var stored map[int][]byte
		if interrupted { // part of this batch may be there, and a read costs far less than a write
			var err error
			if stored, err = j.versions.Stored(ctx, j.run.Target, batch...); err != nil {
				return err
			}
			interrupted = false
		}
		var writes []dynamo.Write
		for _, n := range batch {
			if stored[n] == nil {
				writes = append(writes, j.versions.PutItem(j.run.Target, n, items[n]))
			}
		}
		if err := j.db.WriteAll(ctx, writes); err != nil {
			return err
		}
		j.run.Written, j.run.Tries = j.run.Written+len(batch), 0
	}
	return nil
}

func (j *job) save(ctx context.Context, with ...dynamo.Write) error {
	return j.fence.Commit(ctx, append(with, j.table.Put(weekKey(runPartition, j.run.Week), j.run))...)
}

func (j *job) finish(ctx context.Context, state State, with ...dynamo.Write) error {
	j.run.State, j.run.Finished = state, j.db.Now().UTC()
	return j.save(ctx, with...)
}

func (j *job) retire(v leaderboard.Version) []dynamo.Write {
	if v.Items == 0 {
		return nil
	}
	return []dynamo.Write{j.table.Put(retiredKey(v.Build), retired{v, j.db.Now()})}
}

// clearFlags leaves a failed week fresh, so that the next daily run tries it again.
func (j *job) clearFlags(ctx context.Context) error {
	lower := func(partition string, revision ident.ID) error {
		_, err := j.db.Try(ctx, j.table.Delete(weekKey(partition, j.run.Week)).If(dynamo.Expr("#revision = ?", revision)))
		return err
	}
	if j.run.State != Failed && !j.run.Fresh.IsZero() {
		if err := lower(freshPartition, j.run.Fresh); err != nil {
			return err
		}
	}
	return lower(requestPartition, j.run.Request)
}

func (b *Builder) cleanUp(ctx context.Context) error {
	for old, err := range dynamo.Query[retired](ctx, b.table, dynamo.Range{PK: retiredPartition}) {
		if err != nil {
			return err
		}
		if b.db.Now().Sub(old.At) < retirement {
			continue
		}
		if err := b.versions.DeleteItems(ctx, old.Version); err != nil {
			return err
		}
		if err := b.db.Commit(ctx, b.table.Delete(retiredKey(old.Version.Build))); err != nil {
			return err
		}
	}
	return nil
}

package outbox

import (
	"context"
	"errors"
	"sync"
	"time"

	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/metrics"
)

// effectTimeout keeps one hanging effect from using up a sweep.
const effectTimeout = 10 * time.Second

// Sweep carries out the intents that are due, and returns how many remain. Each
// run reads from the start, so an intent that was written late is never skipped.
func (o *Outbox) Sweep(ctx context.Context) (pending int, err error) {
	results := make([]swept, shards)
	var running sync.WaitGroup
	for shard := range shards {
		running.Go(func() { results[shard] = o.sweepShard(ctx, shard) })
	}
	running.Wait()

	var oldest time.Duration
	for _, result := range results {
		pending, oldest, err = pending+result.pending, max(oldest, result.oldest), errors.Join(err, result.err)
	}
	metrics.Seconds(ctx, o.db.Env, "OutboxAge", oldest)
	return pending, err
}

type swept struct {
	pending int
	oldest  time.Duration
	err     error
}

func (o *Outbox) sweepShard(ctx context.Context, shard int) (result swept) {
	for r, err := range dynamo.Query[row](ctx, o.table, dynamo.Range{PK: shardKey(shard), PageSize: 200}) {
		if err != nil {
			result.err = err
			break
		}
		if now := o.db.Now(); now.UnixMilli() < r.Due || !o.retry(ctx, r) {
			result.pending++
			result.oldest = max(result.oldest, now.Sub(r.Created))
		}
	}
	return result
}

// retry claims an intent by putting off its next try, so that overlapping sweeps
// do not both act and one that keeps failing does not hold up those behind it.
func (o *Outbox) retry(ctx context.Context, r row) (done bool) {
	next := o.db.Now().Add(o.grace + o.db.Backoff(r.Tries)).UnixMilli()
	claimed, err := o.db.Try(ctx, o.table.Update(r.Key, dynamo.Expr("SET #due = ?, #tries = ?", next, r.Tries+1)).If(dynamo.Expr("#due = ?", r.Due)))
	if claimed {
		ctx, cancel := context.WithTimeout(ctx, effectTimeout)
		defer cancel()
		err = o.carryOut(ctx, r)
	}
	if err != nil {
		o.db.Log.WarnContext(ctx, "effect failed", "kind", r.Kind, "tries", r.Tries+1, "error", err)
	}
	return claimed && err == nil
}

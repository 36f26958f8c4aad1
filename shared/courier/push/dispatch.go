package push

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"tiffin/shared/courier/friends"
	"tiffin/shared/courier/link"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/lease"
	"tiffin/shared/platform/metrics"
	"tiffin/shared/region"
)

const (
	sendTimeout = 15 * time.Second
	// maxRows bounds the waiting rows that one batch accounts for, and so its size.
	maxRows = 1000
	// tallyLife outlasts a local day in any time zone.
	tallyLife = 48 * time.Hour
)

// errPaused ends a shard's run, because the service has asked to be left alone.
var errPaused = errors.New("the push service asked for a pause")

// Dispatcher empties the outbox into a [Sender].
type Dispatcher struct {
	*Outbox
	sender   Sender
	profiles *profile.Store
	graph    *friends.Store
	regions  *region.Catalog
	links    link.Scheme
}

// NewDispatcher returns a dispatcher. With a nil sender, push is off and it discards them.
func NewDispatcher(db *dynamo.DB, sender Sender) *Dispatcher {
	profiles := profile.NewStore(db)
	return &Dispatcher{NewOutbox(db), sender, profiles, friends.NewStore(db, profiles), region.NewCatalog(db), link.From(db.Env)}
}

// Run sends what is due, and returns how many shards it left with work to do.
// Pushes that wait for the end of quiet hours are not work yet.
func (d *Dispatcher) Run(ctx context.Context) (pending int, err error) {
	var done [shards]bool
	var errs [shards]error
	var running sync.WaitGroup
	for n := range shards {
		running.Go(func() { done[n], errs[n] = d.runShard(ctx, n) })
	}
	running.Wait()
	for _, finished := range done {
		if !finished {
			pending++
		}
	}
	return pending, errors.Join(errs[:]...)
}

func (d *Dispatcher) runShard(ctx context.Context, n int) (done bool, err error) {
	due := dynamo.Range{PK: waitingPartition(n), Below: dynamo.Stamp(d.db.Now().Add(time.Millisecond)), PageSize: 2 * maxBatch}
	sealed := dynamo.Range{PK: batchPartition(n), PageSize: 10}
	if d.sender == nil {
		return true, errors.Join(d.db.Clear(ctx, d.table, due), d.db.Clear(ctx, d.table, sealed))
	}
	if idle, err := d.empty(ctx, due, sealed); idle || err != nil {
		return idle, err
	}
	err = lease.New(d.db, d.table, leaseKey(n)).Do(ctx, func(ctx context.Context, fence lease.Fence) error {
		s := shard{Dispatcher: d, n: n, fence: fence}
		// Batches come first: a crash may have left one whose rows are still waiting.
		if err := s.retryAll(ctx, sealed); err != nil {
			return err
		}
		err := s.sealAll(ctx, due)
		done = err == nil && s.unsent == 0
		return err
	})
	if errors.Is(err, lease.ErrBusy) || errors.Is(err, lease.ErrLost) || errors.Is(err, errPaused) || ctx.Err() != nil {
		return false, nil //nolint:nilerr // the next run goes on
	}
	return done, err
}

func (d *Dispatcher) empty(ctx context.Context, ranges ...dynamo.Range) (bool, error) {
	for _, r := range ranges {
		if keys, _, err := dynamo.List[dynamo.Key](ctx, d.table, r, 1); len(keys) > 0 || err != nil {
			return false, err
		}
	}
	return true, nil
}

// shard is one run over one shard, under its lease.
type shard struct {
	*Dispatcher
	n      int
	fence  lease.Fence
	unsent int // batches left for a later run
}

func (s *shard) key(b batch) dynamo.Key {
	return dynamo.Key{PK: batchPartition(s.n), SK: b.ID.String()}
}

func (s *shard) retryAll(ctx context.Context, sealed dynamo.Range) error {
	for b, err := range dynamo.Query[batch](ctx, s.table, sealed) {
		if err == nil {
			err = s.retry(ctx, b)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *shard) retry(ctx context.Context, b batch) error {
	if b.Due > s.db.Now().UnixMilli() {
		s.unsent++
		return nil
	}
	if err := s.do(ctx, b.Chores); err != nil {
		return err
	}
	now, err := s.observe(ctx, b.Entries)
	if err != nil {
		return err
	}
	reviewed := b.review(now)
	if len(reviewed.Entries) < len(b.Entries) {
		if err := s.store(ctx, reviewed); err != nil {
			return err
		}
	}
	return s.send(ctx, reviewed, now)
}

// sealAll reads the due rows with a cursor that lasts this run only, and cuts them into
// batches. A recipient's held rows lie together and make one push, so no cut parts them.
func (s *shard) sealAll(ctx context.Context, due dynamo.Range) error {
	var lot []waiting
	pushes := 0
	for w, err := range dynamo.Query[waiting](ctx, s.table, due) {
		if err != nil {
			return err
		}
		merges := len(lot) > 0 && w.Held && lot[len(lot)-1].Held && lot[len(lot)-1].Recipient == w.Recipient
		if pushes == maxBatch && !merges || len(lot) == maxRows {
			if err := s.sealAndSend(ctx, lot); err != nil {
				return err
			}
			lot, pushes, merges = nil, 0, false
		}
		if lot = append(lot, w); !merges {
			pushes++
		}
	}
	if len(lot) == 0 {
		return nil
	}
	return s.sealAndSend(ctx, lot)
}

func (s *shard) sealAndSend(ctx context.Context, rows []waiting) error {
	entries := make([]entry, len(rows))
	for i, w := range rows {
		entries[i] = w.entry
	}
	now, err := s.observe(ctx, entries)
	if err != nil {
		return err
	}
	var days []day
	for _, to := range now.recipients {
		days = append(days, to.today())
	}
	had, err := dynamo.GetAll[tally](ctx, s.table, days, day.key)
	if err != nil {
		return err
	}
	b := seal(now, rows, had)
	if err := s.store(ctx, b); err != nil {
		return err
	}
	return s.send(ctx, b, now)
}

func (s *shard) store(ctx context.Context, b batch) error {
	if err := s.fence.Commit(ctx, s.table.Put(s.key(b), b)); err != nil {
		return err
	}
	return s.do(ctx, b.Chores)
}

func (s *shard) do(ctx context.Context, c chores) error {
	var writes []dynamo.Write
	for _, sk := range c.Taken {
		writes = append(writes, s.table.Delete(dynamo.Key{PK: waitingPartition(s.n), SK: sk}))
	}
	for _, w := range c.Held {
		writes = append(writes, s.table.Put(w.key(), w))
	}
	for _, t := range c.Tallies {
		writes = append(writes, s.table.Put(t.key(), struct {
			tally
			Expires int64 `dynamodbav:"expires"`
		}{t, s.db.Now().Add(tallyLife).Unix()}))
	}
	return s.db.WriteAll(ctx, writes)
}

// send acknowledges a batch that goes through. One that does not is put off, and those
// behind it go on. If a first try is asked to pause, no more are sealed in this run; a retry
// pauses only itself, or a batch that is always refused would hold up the rest.
func (s *shard) send(ctx context.Context, b batch, now scene) error {
	if len(b.Entries) == 0 {
		return s.db.Commit(ctx, s.table.Delete(s.key(b)))
	}
	pushes := make([]Push, len(b.Entries))
	for i, e := range b.Entries {
		pushes[i] = s.render(e, now)
	}
	sending, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	receipt, err := s.sender.Send(sending, b.ID.String(), pushes)
	if err == nil {
		return s.db.Commit(ctx, s.table.Delete(s.key(b)))
	}
	s.db.Log.WarnContext(ctx, "batch not sent", "batch", b.ID, "tries", b.Tries+1, "error", err)
	metrics.Count(ctx, s.db.Env, "PushBatchesFailed", 1)
	s.unsent++
	b.Entries = slices.DeleteFunc(b.Entries, func(e entry) bool { return slices.Contains(receipt.Delivered, e.ID) })
	b.Chores, b.Due = chores{}, s.db.Now().Add(max(s.db.Backoff(b.Tries), min(receipt.RetryAfter, digestLife))).UnixMilli()
	b.Tries++
	if err := s.store(ctx, b); err != nil || receipt.RetryAfter == 0 || b.Tries > 1 {
		return err
	}
	return errPaused
}

package place

import (
	"context"
	"maps"

	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/platform/workflow"
)

// Store keeps places, and with each change all that follows from it: its run,
// its place in the lists and the funnel, its events and its mail.
type Store struct {
	Docs
	DB     *dynamo.DB
	places dynamo.Table
	runs   dynamo.Table
	box    *outbox.Outbox
}

// NewStore returns the store in db. A function passes the effects that it has
// the rights for, of [Starts], [Events] and [Mail]; the sweeper does the rest.
func NewStore(db *dynamo.DB, effects ...outbox.Effects) *Store {
	all := outbox.Effects{}
	for _, some := range effects {
		maps.Copy(all, some)
	}
	return &Store{Docs{Bucket: blob.New(db.Env)}, db, db.Table("PLACES_TABLE"), db.Table("RUNS_TABLE"), outbox.New(db, all)}
}

type row struct {
	Place
	indexKeys
	Version int      `dynamodbav:"version"`
	Writer  ident.ID `dynamodbav:"writer"` // lets a write whose reply was lost know itself
}

// snapshot is how a place was when it was read.
type snapshot struct {
	version           int
	writer            ident.ID
	run               int
	running, launched bool
	filed             filing
}

func (p *Place) remember(version int, writer ident.ID) {
	p.stored, p.owed = snapshot{version, writer, p.Run, p.Running, p.HasLaunched(), p.Filed}, nil
}

func (s *Store) open(r row) *Place {
	p := &r.Place
	p.now = s.DB.Now()
	p.remember(r.Version, r.Writer)
	return p
}

// Get reads a place, or returns [ErrNotFound].
func (s *Store) Get(ctx context.Context, id ident.ID) (*Place, error) {
	r, found, err := dynamo.Get[row](ctx, s.places, placeKey(id))
	if err != nil {
		return nil, err
	}
	if !found {
		return nil, ErrNotFound
	}
	return s.open(r), nil
}

// GetFor is [Store.Get] for an actor, to whom another's place does not exist.
func (s *Store) GetFor(ctx context.Context, id ident.ID, by Actor) (*Place, error) {
	p, err := s.Get(ctx, id)
	if err == nil && !by.Sees(p) {
		return nil, ErrNotFound
	}
	return p, err
}

// GetAll reads those of the places that exist, in the order given.
func (s *Store) GetAll(ctx context.Context, ids []ident.ID) ([]*Place, error) {
	rows, err := dynamo.GetAll[row](ctx, s.places, ids, placeKey)
	var places []*Place
	for _, id := range ids {
		if r, ok := rows[id]; ok {
			places = append(places, s.open(r))
		}
	}
	return places, err
}

// Update stores what change does to p. If another writer came first, it applies
// change again, to a fresh copy. It returns the place as it then is.
func (s *Store) Update(ctx context.Context, p *Place, change func(*Place) (changed bool, err error)) (*Place, error) {
	id, me, stale := p.ID, ident.New(), false
	err := dynamo.Optimistically(ctx, func() (err error) {
		if stale {
			if p, err = s.Get(ctx, id); err != nil || p.stored.writer == me {
				return err
			}
		}
		stale = true
		if changed, err := change(p); err != nil || !changed {
			return err
		}
		return s.save(ctx, p, me)
	})
	return p, err
}

// Advance is [Store.Update] for a step, which changes nothing once its run is over.
func (s *Store) Advance(ctx context.Context, p *Place, run int, change func(*Place) (bool, error)) (Step, error) {
	p, err := s.Update(ctx, p, func(p *Place) (bool, error) {
		if !p.InRun(run) {
			return false, nil
		}
		return change(p)
	})
	if err != nil {
		return Step{}, err
	}
	return p.Step(run), nil
}

func (s *Store) save(ctx context.Context, p *Place, writer ident.ID, writes ...dynamo.Write) error {
	was, intents := p.stored, p.owed
	next := row{*p, p.indexKeys(), was.version + 1, writer}
	writes = append(writes, s.places.Put(placeKey(p.ID), next).If(dynamo.AtVersion(was.version)))
	writes = append(writes, s.count(p)...)
	switch {
	case p.Running && p.Run != was.run:
		writes = append(writes, s.runs.Put(runKey(p.ID), Run{p.ID, p.Run, p.Kind, p.now.UnixMilli()}))
		execution := workflow.Execution{Name: ExecutionName(p.ID, p.Run), Input: Step{ID: p.ID, Run: p.Run}}
		intents = append(intents, outbox.Intent{Kind: startIntent + string(p.Kind), Body: execution})
	case was.running && !p.Running:
		writes = append(writes, s.runs.Delete(runKey(p.ID)))
	}
	if err := s.box.Commit(ctx, writes, intents...); err != nil {
		return err
	}
	p.remember(next.Version, writer)
	return nil
}

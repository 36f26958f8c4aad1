package friends

import (
	"context"
	"iter"

	"golang.org/x/sync/errgroup"

	"tiffin/shared/courier/privacy"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
)

// Store reads relations. It is the only way by which a screen gets at another
// courier's profile, so no screen can forget privacy.
type Store struct {
	table    dynamo.Table
	profiles *profile.Store
}

// NewStore returns the store in db.
func NewStore(db *dynamo.DB, profiles *profile.Store) *Store {
	return &Store{db.Table("RELATIONS_TABLE"), profiles}
}

// Seen is another courier through a viewer's eyes. If they are hidden, Profile and
// Relation are zero.
type Seen struct {
	Sight    privacy.Sight
	Profile  profile.Profile
	Relation Relation

	blockedAs string
}

func see(v Viewing, other profile.Profile, p pair) Seen {
	tie := p.tie()
	if v.Viewer == v.Other {
		tie = privacy.Self
	}
	if sight := privacy.See(other.Mode, tie); sight > privacy.Hidden {
		return Seen{Sight: sight, Profile: other, Relation: p.relation()}
	}
	return Seen{blockedAs: p.mine.name}
}

// LookEach reads, in one round, what each viewer sees of each other.
func (s *Store) LookEach(ctx context.Context, viewings []Viewing) (map[Viewing]Seen, error) {
	others := make([]ident.ID, len(viewings))
	for i, v := range viewings {
		others[i] = v.Other
	}
	profiles, pairs, err := s.read(ctx, others, viewings)
	if err != nil {
		return nil, err
	}
	seen := make(map[Viewing]Seen, len(viewings))
	for _, v := range viewings {
		seen[v] = see(v, profiles[v.Other], pairs[v].pair(v))
	}
	return seen, nil
}

// Look reads, in one round, what one viewer sees of others.
func (s *Store) Look(ctx context.Context, viewer ident.ID, others ...ident.ID) (map[ident.ID]Seen, error) {
	viewings := make([]Viewing, len(others))
	for i, other := range others {
		viewings[i] = Viewing{viewer, other}
	}
	each, err := s.LookEach(ctx, viewings)
	seen := make(map[ident.ID]Seen, len(each))
	for v, one := range each {
		seen[v.Other] = one
	}
	return seen, err
}

func (s *Store) read(ctx context.Context, ids []ident.ID, viewings []Viewing) (profiles map[ident.ID]profile.Profile, pairs map[Viewing]pairRow, err error) {
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		profiles, err = s.profiles.ByIDs(ctx, ids)
		return err
	})
	group.Go(func() (err error) {
		pairs, err = dynamo.GetAll[pairRow](ctx, s.table, viewings, pairKey)
		return err
	})
	err = group.Wait()
	return profiles, pairs, err
}

// Sieve makes a page out of rows that each name a courier, of whom some are hidden.
type Sieve[Row, Item any] struct {
	// Rows yields the candidates, fetching that many at a time.
	Rows func(pageSize int) iter.Seq2[Row, error]
	// About says whom a row names.
	About func(Row) ident.ID
	// Show makes a row's item, or leaves the row out.
	Show func(Row, Seen) (Item, bool)
	// Position is where a list goes on after the row.
	Position func(Row) string
}

// Page returns up to limit items, and the position of the last if more follow.
// That is always the position of a row that was shown, so it reveals nobody.
func (sieve Sieve[Row, Item]) Page(ctx context.Context, s *Store, viewer ident.ID, limit int) (items []Item, next string, err error) {
	lotSize := 2*limit + 10 // a few hidden rows should not cost two more rounds
	for lot, err := range dynamo.Lots(sieve.Rows(lotSize), lotSize) {
		if err != nil {
			return nil, "", err
		}
		named := make([]ident.ID, len(lot))
		for i, row := range lot {
			named[i] = sieve.About(row)
		}
		seen, err := s.Look(ctx, viewer, named...)
		if err != nil {
			return nil, "", err
		}
		for i, row := range lot {
			item, shown := sieve.Show(row, seen[named[i]])
			if !shown {
				continue
			}
			if len(items) == limit {
				return items, next, nil
			}
			items, next = append(items, item), sieve.Position(row)
		}
	}
	return items, "", nil
}

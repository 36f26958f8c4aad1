package soak_test

import (
	"fmt"
	"sync/atomic"
	"time"
)

const (
	leagueSize = 450 // three pages
	leagueWeek = "2026-W10"
	// perEdition tells editions apart: in edition e, everyone has between e and e+1 times this.
	perEdition = 1000
)

// league is a board whose order is reversed by each edition of its stats, and a few
// friends spread over its pages.
type league struct {
	named     map[string]int // profile ID → number in the league
	friends   []*courier
	published atomic.Int64
}

func newLeague(w worker) *league {
	l := &league{named: map[string]int{}}
	for _, n := range []int{0, 1, leagueSize / 2, leagueSize - 2, leagueSize - 1} {
		c := newCourier(w, fmt.Sprint("league", n), "open")
		for _, other := range l.friends {
			w.ok(c.Client, "PUT", "/v1/me/following/"+other.id, nil, nil)
			w.ok(other.Client, "PUT", "/v1/me/following/"+c.id, nil, nil)
		}
		l.named[c.id], l.friends = n, append(l.friends, c)
	}
	l.publish(w, 0)
	w.afterwards(func(w worker) { l.watch(w, 0) })
	return l
}

func position(n, edition int) int {
	if edition%2 == 0 {
		return leagueSize - n
	}
	return n + 1
}

func orders(n, edition int) int { return edition*perEdition + leagueSize - position(n, edition) }

func (l *league) publish(w worker, _ int) {
	edition, file := int(l.published.Load())+1, "business_unit,external_id,region,date,orders\n"
	for n := range leagueSize {
		file += fmt.Sprintf("eats,league%d,city,2026-03-02,%d\n", n, orders(n, edition))
	}
	w.imported(fields{"kind": "stats"}, file)
	w.ok(w.staff, "POST", "/v1/leaderboards/rebuilds", fields{"week": leagueWeek}, nil)
	w.await(func() bool {
		var status struct{ Queued []string }
		w.staff.OK(w, "GET", "/v1/leaderboards/rebuilds", nil, &status)
		if len(status.Queued) > 0 {
			w.fire("leaderboard-schedule", "Sweep")
		}
		return len(status.Queued) == 0
	})
	l.published.Add(1)
}

// watch reads a board, which must be all of one edition, and no older than the last one published.
func (l *league) watch(w worker, n int) {
	viewer, kind, atLeast := l.friends[n%len(l.friends)], []string{"region", "region", "friends"}[n%3], int(l.published.Load())
	var board struct {
		Version int
		Rows    []struct {
			Position, Orders int
			Change           *int
			Anonymous        bool
			Profile          struct{ ID string }
		}
	}
	w.ok(viewer.Client, "GET", "/v1/leaderboards/"+kind+"?week="+leagueWeek, nil, &board)
	shown := 0
	for _, row := range board.Rows {
		number, named := l.named[row.Profile.ID]
		switch edition := board.Version; {
		case row.Anonymous && row.Orders == 0 && row.Profile.ID == "":
			continue
		case !named:
			w.Errorf("the %s board shows an anonymous courier: %+v", kind, row)
		case row.Orders != orders(number, edition),
			kind == "region" && row.Position != position(number, edition),
			kind == "region" && edition > 1 && (row.Change == nil || *row.Change != position(number, edition-1)-row.Position):
			w.Errorf("version %d of the %s board has a row from another: %+v", edition, kind, row)
		}
		shown++
	}
	if board.Version < atLeast || shown < 2 {
		w.Errorf("the %s board is at version %d with %d named rows, after %d were published", kind, board.Version, shown, atLeast)
	}
	time.Sleep(20 * time.Millisecond) // reads are quick, and would crowd out the writes
}

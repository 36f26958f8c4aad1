package leaderboard_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"tiffin/infra/couriertest"
	"tiffin/shared/courier/leaderboard"
	"tiffin/shared/courier/leaderboard/rebuild"
	"tiffin/shared/courier/leaderboard/week"
	"tiffin/shared/courier/privacy"
	"tiffin/shared/platform/problem"
)

var usual = leaderboard.Query{Window: leaderboard.Window{Top: 10, Around: 2}}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// sketch writes each row as position:orders:change, with * for mine. A masked row is as the API gives it.
func sketch(board leaderboard.Board) string {
	var rows []string
	for _, row := range board.Rows {
		text := asJSON(row)
		if !row.Anonymous {
			text = fmt.Sprint(row.Position, ":", *row.Orders)
		}
		if row.Change != nil {
			text += ":" + asJSON(row.Change)
		}
		if row.Me {
			text += "*"
		}
		rows = append(rows, text)
	}
	return strings.Join(rows, " ")
}

// scene is a world with two regions and one warm reader.
type scene struct {
	*couriertest.World
	t      *testing.T
	boards *leaderboard.Reader
}

func newScene(t *testing.T) scene {
	w := couriertest.New(t)
	w.Region("lisbon", "Europe/Lisbon")
	w.Region("moscow", "Europe/Moscow")
	return scene{w, t, leaderboard.NewReader(w.DB, w.Profiles)}
}

func (s scene) publish(region string, couriers []couriertest.Courier, orders ...int) {
	var stats []rebuild.Stat
	for i, c := range couriers {
		stats = append(stats, s.Stat(c, region, orders[i%len(orders)]))
	}
	s.Import(stats...)
	s.Rebuild()
}

func (s scene) check(viewer couriertest.Courier, q leaderboard.Query, want string) leaderboard.Board {
	s.t.Helper()
	board, err := s.boards.Region(s.t.Context(), viewer.Who, q)
	if err != nil || sketch(board) != want {
		s.t.Errorf("got %s, %v\nwant %s", sketch(board), err, want)
	}
	return board
}

func TestMaskingFollowsPrivacyWithNoRebuild(t *testing.T) {
	s := newScene(t)
	me := s.Courier(privacy.Open)
	const named, masked = "1:101:null* 2:100:null", `1:101:null* {"position":2,"anonymous":true}`
	for name, c := range map[string]struct {
		change func(couriertest.Courier)
		want   string
	}{
		"anonymous": {func(c couriertest.Courier) { s.Set(c, `{"privacy": "anonymous"}`) }, masked},
		"closed":    {func(c couriertest.Courier) { s.Follow(me, c); s.Set(c, `{"privacy": "closed"}`) }, masked},
		"a friend":  {func(c couriertest.Courier) { s.Befriend(me, c); s.Set(c, `{"privacy": "closed"}`) }, named},
		"a blocker": {func(c couriertest.Courier) { s.Must(s.Graph.Block(t.Context(), c.ID, me.ID)) }, masked},
		"blocked":   {func(c couriertest.Courier) { s.Must(s.Graph.Block(t.Context(), me.ID, c.ID)) }, masked},
		"erased":    {func(c couriertest.Courier) { s.Must(s.Accounts.Erase(t.Context(), c.ID)) }, masked},
	} {
		t.Log("second place becomes", name)
		second := s.Courier(privacy.Open)
		s.Wait(7 * 24 * time.Hour)
		s.publish("lisbon", []couriertest.Courier{me, second}, 101, 100)
		s.check(me, usual, named)
		c.change(second)
		s.check(me, usual, c.want)
	}
}

func TestChangeIsAgainstTheVersionBefore(t *testing.T) {
	s := newScene(t)
	c := append(s.Crowd(3, privacy.Open), s.Courier(privacy.Anonymous))
	s.publish("lisbon", c[:3], 30, 20, 10)
	s.publish("lisbon", c[2:], 40, 25)
	const want = "1:40:2 2:30:-1 3:25:null* 4:20:-2"
	s.check(c[3], usual, want)
	s.publish("lisbon", c[2:], 40, 25)
	if board := s.check(c[3], usual, want); *board.Version != 2 {
		t.Errorf("the same input made version %d", *board.Version)
	}
}

func TestTheCurrentWeekIsTheOneInTheViewersRegion(t *testing.T) {
	s := newScene(t)
	inMoscow, inLisbon, nowhere := s.Courier(privacy.Open), s.Courier(privacy.Open), s.Courier(privacy.Open)
	s.Describe(inMoscow, `{"region": "moscow"}`)
	s.Set(inMoscow, `{"time_zone": "America/New_York"}`)
	s.Describe(inLisbon, `{"region": "lisbon"}`)
	if board := s.check(inMoscow, usual, ""); asJSON(board) != `{"week":"2026-W25","version":null,"built_at":null,"participants":0,"region":"moscow","summary":{"median_by_vehicle":{}},"rows":[]}` {
		t.Errorf("with nothing published: %s", asJSON(board))
	}

	s.SetClock(time.Date(2026, time.December, 27, 20, 30, 0, 0, time.UTC)) // a Sunday
	monday := s.Stat(inMoscow, "moscow", 1)
	monday.Date = monday.Date.AddDate(0, 0, 1)
	s.Import(s.Stat(inMoscow, "moscow", 50), s.Stat(inLisbon, "lisbon", 60), monday)
	s.Rebuild()
	s.check(inMoscow, usual, "1:50:null*")
	s.Wait(time.Hour)
	s.check(inMoscow, usual, "1:1:null*")
	s.check(inLisbon, usual, "1:60:null*")
	s.check(nowhere, usual, "")
	s.check(inMoscow, leaderboard.Query{Week: "2026-W52", Region: "LISBON", Window: usual.Window}, "1:60:null")
	s.check(inMoscow, leaderboard.Query{Week: "2026-W51", Window: usual.Window}, "")

	s.Wait(30 * 24 * time.Hour)
	if board := s.check(inMoscow, usual, "1:1:null*"); board.Week != week.Week("2026-W53") {
		t.Errorf("a month without input shows %s", board.Week)
	}
	if _, err := s.boards.Region(t.Context(), inMoscow.Who, leaderboard.Query{Region: "atlantis"}); !problem.Is(err, problem.Invalid) {
		t.Errorf("an unknown region: %v", err)
	}
}

func TestTheFriendsBoardSpansRegions(t *testing.T) {
	s := newScene(t)
	me, c := s.Courier(privacy.Closed), s.Crowd(5, privacy.Open)
	s.Befriend(me, c[:4]...)
	s.Follow(me, c[4])
	s.Set(c[2], `{"privacy": "anonymous"}`)
	s.publish("lisbon", []couriertest.Courier{me, c[0], c[2], c[4]}, 10, 30, 99, 98)
	s.publish("moscow", c[1:2], 30)
	board, err := s.boards.Friends(t.Context(), me.Who, usual)
	if err != nil || sketch(board) != "1:30 1:30 3:10* 4:0" || board.Participants != 4 || strings.Contains(asJSON(board), "summary") {
		t.Errorf("got %s, %v", asJSON(board), err)
	}
}

// A function that has served the caller is warm. It is slowest just after a publication.
func TestRounds(t *testing.T) {
	s := newScene(t)
	me, friends := s.Courier(privacy.Open), s.Crowd(couriertest.Size(110, 200), privacy.Open)
	s.Describe(me, `{"region": "lisbon"}`)
	s.Befriend(me, friends...)
	rounds := func() (regional, ofFriends int) {
		regional = s.Rounds(t, func(ctx context.Context) error {
			_, err := s.boards.Region(ctx, me.Who, usual)
			return err
		})
		s.publish("lisbon", friends[:1], 1000+regional)
		ofFriends = s.Rounds(t, func(ctx context.Context) error {
			_, err := s.boards.Friends(ctx, me.Who, usual)
			return err
		})
		return regional, ofFriends
	}
	s.publish("lisbon", append(friends, me), 5, 6, 7)
	cold, _ := rounds()
	_, err := s.boards.Region(t.Context(), me.Who, usual)
	s.Must(err)
	regional, ofFriends := rounds()
	if t.Logf("rounds: regional %d, or %d cold; friends %d", regional, cold, ofFriends); regional > 3 || ofFriends > 4 || regional == 0 {
		t.Error("the budgets are 3 and 4")
	}
}

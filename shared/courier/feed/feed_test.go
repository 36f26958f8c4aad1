package feed_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tiffin/infra/couriertest"
	"tiffin/shared/courier/event"
	"tiffin/shared/courier/feed"
	"tiffin/shared/courier/privacy"
	"tiffin/shared/platform/problem"
)

const day = 24 * time.Hour

// scene is two friends with empty feeds.
type scene struct {
	*couriertest.World
	t             *testing.T
	actor, reader couriertest.Courier
}

func newScene(t *testing.T) scene {
	w := couriertest.New(t)
	s := scene{w, t, w.Courier(privacy.Open), w.Courier(privacy.Open)}
	w.Befriend(s.actor, s.reader)
	return s
}

// check compares the types in a feed, newest first.
func (s scene) check(c couriertest.Courier, want string) feed.Page {
	s.t.Helper()
	page := s.Feed(c)
	var got []string
	for _, entry := range page.Entries {
		got = append(got, entry.Type)
	}
	if strings.Join(got, " ") != want {
		s.t.Errorf("the feed is %v, want %s", got, want)
	}
	return page
}

func TestEachTypeComesOncePerItsKey(t *testing.T) {
	type happening struct {
		after time.Duration
		data  string
	}
	for eventType, c := range map[string]struct {
		events []happening
		items  int
	}{
		// Noon in UTC is 21:00 in Tokyo, where the actor is.
		"slot_started":     {[]happening{{}, {}, {after: 2 * time.Hour}, {after: 2 * time.Hour}}, 2},
		"orders_milestone": {[]happening{{0, `{"count": 10}`}, {0, `{"count": 10}`}, {0, `{"count": 20}`}, {day, `{"count": 10}`}}, 3},
		"referral_joined":  {[]happening{{}, {}}, 2},
		"level_up":         {[]happening{{0, `{"level": 1}`}, {40 * day, `{"level": 1}`}, {0, `{"level": 2}`}}, 1}, // the first has expired
	} {
		s := newScene(t)
		s.Set(s.actor, `{"time_zone": "Asia/Tokyo"}`)
		for _, h := range c.events {
			s.Wait(h.after)
			s.Happen(s.actor, eventType, h.data)
		}
		s.check(s.reader, strings.TrimSpace(strings.Repeat(eventType+" ", c.items)))
		s.check(s.actor, "")
	}
}

func TestAnEventIDIsOneEvent(t *testing.T) {
	s := newScene(t)
	e, late := s.Event(s.actor, "level_up", `{"level": 0}`), s.Courier(privacy.Open)
	s.Must(s.Pipeline.Process(t.Context(), e))
	s.Wait(day)
	s.Befriend(s.actor, late)
	changed := e
	changed.OccurredAt, changed.Data = s.Now(), []byte(`{"level": 1}`)
	s.Must(s.Pipeline.Process(t.Context(), changed))
	for _, c := range []couriertest.Courier{s.reader, late} {
		if got := s.check(c, "level_up").Entries[0]; got.Data.Level == nil || *got.Data.Level != 0 || !got.OccurredAt.Equal(couriertest.Noon) {
			t.Errorf("the item is %+v", got)
		}
	}

	s.Wait(40 * day)
	later := s.Courier(privacy.Open)
	s.Befriend(s.actor, later)
	e.OccurredAt = s.Now()
	if s.Must(s.Pipeline.Process(t.Context(), e)); len(s.Keys("FEED_TABLE", "feed#"+later.ID.String())) > 0 {
		t.Error("an old event was delivered again under a new time")
	}
}

func TestEventsThatMakeNothing(t *testing.T) {
	s := newScene(t)
	old, unknown := s.Event(s.actor, "slot_started", ""), s.Event(s.actor, "slot_started", "")
	old.OccurredAt, unknown.Courier.Unit = old.OccurredAt.Add(-7*day-time.Second), "shops"
	s.Set(s.reader, `{"privacy": "anonymous"}`)
	s.ResetMeter()
	for _, e := range []event.Event{old, unknown, s.Event(s.reader, "slot_started", "")} {
		s.Must(s.Pipeline.Process(t.Context(), e))
	}
	if err := s.Pipeline.Process(t.Context(), s.Event(s.actor, "gossip", "")); !problem.Is(err, problem.Invalid) || s.Meter().WriteUnits > 0 {
		t.Errorf("%v, after %v write units", err, s.Meter().WriteUnits)
	}
}

func TestNoticesOfRelations(t *testing.T) {
	s := newScene(t)
	fan, closed := s.Courier(privacy.Closed), s.Courier(privacy.Closed)
	for range 5 {
		s.Follow(fan, s.reader)
		s.Must(s.Graph.Unfollow(t.Context(), fan.ID, s.reader.ID))
	}
	s.Follow(fan, closed)
	_, err := s.Graph.Approve(t.Context(), closed.ID, fan.ID)
	s.Must(err)
	s.Settle()
	s.check(s.reader, "new_follower")
	s.check(closed, "follow_requested")
	s.check(fan, "follow_accepted")
}

func TestAnItemIsShownByTodaysPrivacyAndLanguage(t *testing.T) {
	s := newScene(t)
	s.Happen(s.actor, "orders_milestone", `{"count": 22}`)
	s.Describe(s.actor, `{"name": "Аня"}`)
	s.Set(s.reader, `{"locale": "ru"}`)
	s.Set(s.actor, `{"privacy": "anonymous"}`)
	hidden := s.check(s.reader, "")
	s.Set(s.actor, `{"privacy": "closed"}`)
	shown := s.check(s.reader, "orders_milestone")
	if got := shown.Entries[0]; got.Text != "Аня: уже 22 заказа" || got.Link != "tiffin://profile/"+s.actor.ID.String() || hidden.Unread != 0 || shown.Unread != 1 {
		t.Errorf("got %+v, then %+v", hidden, shown)
	}
	s.Must(s.Graph.Dismiss(t.Context(), s.actor.ID, s.reader.ID))
	s.check(s.reader, "")
	s.Set(s.actor, `{"privacy": "open"}`)
	s.check(s.reader, "orders_milestone")
	s.Must(s.Graph.Block(t.Context(), s.reader.ID, s.actor.ID))
	s.check(s.reader, "")
}

func TestPagingAndTheUnreadCount(t *testing.T) {
	s := newScene(t)
	var want, got []string
	for n := range 105 {
		s.Wait(time.Second)
		s.Happen(s.actor, "orders_milestone", fmt.Sprintf(`{"count": %d}`, n+1))
		want = append(want, fmt.Sprint(105-n))
	}
	for after, first := "", true; first || after != ""; first = false {
		page, err := s.Feeds.Page(t.Context(), s.reader.Who, after, 35)
		if err != nil || len(page.Entries) != 35 || page.Unread != 100 {
			t.Fatalf("%d entries, %d unread, %v", len(page.Entries), page.Unread, err)
		}
		for _, entry := range page.Entries {
			got = append(got, fmt.Sprint(entry.Data.Count))
		}
		after = page.Next
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	rounds := s.Rounds(t, func(ctx context.Context) error {
		_, err := s.Feeds.Page(ctx, s.reader.Who, "", 20)
		return err
	})
	if t.Log("rounds:", rounds); rounds == 0 || rounds > 3 {
		t.Error("the budget is 3")
	}

	s.Must(s.Feeds.MarkRead(t.Context(), s.reader.ID, s.Feed(s.reader).Entries[3].ID))
	partly := s.Feed(s.reader).Unread
	s.Must(s.Feeds.MarkRead(t.Context(), s.reader.ID, ""))
	late := s.Event(s.actor, "referral_joined", "")
	late.OccurredAt = late.OccurredAt.Add(-30 * time.Second)
	s.Must(s.Pipeline.Process(t.Context(), late))
	if partly != 3 || s.Feed(s.reader).Unread != 1 {
		t.Errorf("%d unread after reading some, and %d after a late event", partly, s.Feed(s.reader).Unread)
	}
}

func TestCongratulations(t *testing.T) {
	s := newScene(t)
	s.Happen(s.actor, "slot_started", "")
	s.Wait(time.Second)
	s.Happen(s.actor, "level_up", `{"level": 3}`)
	entries := s.Feed(s.reader).Entries
	congratulate := func(c couriertest.Courier, id string) error {
		return s.Feeds.Congratulate(t.Context(), s.Outbox, c.ID, id)
	}

	s.Each(slices.Repeat([]couriertest.Courier{s.reader}, 4), func(c couriertest.Courier) error { return congratulate(c, entries[0].ID) })
	s.Settle()
	if s.check(s.actor, "congratulated"); !s.Feed(s.reader).Entries[0].Congratulated {
		t.Error("the item is not marked")
	}
	if err := congratulate(s.reader, entries[1].ID); !problem.Is(err, problem.Invalid) {
		t.Errorf("on a slot: %v", err)
	}
	foreign, malformed := congratulate(s.Courier(privacy.Open), entries[0].ID), congratulate(s.reader, "1")
	s.Wait(30 * day)
	for _, err := range []error{foreign, malformed, congratulate(s.reader, entries[0].ID)} {
		if !problem.Is(err, problem.NotFound) {
			t.Errorf("on an item that is not in the feed: %v", err)
		}
	}
}

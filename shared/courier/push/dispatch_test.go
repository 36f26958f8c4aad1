package push_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tiffin/infra/couriertest"
	"tiffin/infra/local/localtest"
	"tiffin/shared/courier/push"
	"tiffin/shared/platform/ident"
)

func TestACrashAtAnyPointLeavesOneItemAndOnePush(t *testing.T) {
	s := newScene(t, 2)
	s.friends = append(s.friends, s.neighbour(s.friends[0]))
	s.CrashEverywhere(func(crash func(func())) {
		s.Wait(31 * 24 * time.Hour) // the feeds are empty again
		e := s.Event(s.actor, "referral_joined", "")
		crash(func() {
			_ = s.Pipeline.Process(t.Context(), e)
			_, _ = push.NewDispatcher(s.DB, s).Run(t.Context())
		})
		s.Wait(pastLease)
		s.dispatch()
		s.Must(s.Pipeline.Process(t.Context(), e)) // SQS may deliver it again even if it was done
		if pending := s.dispatch(); pending > 0 {
			t.Errorf("%d shards have work left", pending)
		}
		for _, c := range s.friends {
			if s.check(c, referral); len(s.Feed(c).Entries) != 1 {
				t.Errorf("the feed is %+v", s.Feed(c))
			}
		}
	})
}

func TestOverlappingRunsUnderFaultsSendEachPushOnce(t *testing.T) {
	s := newScene(t, 12)
	s.SetFaults(localtest.Faults{ErrorRate: 0.2, Seed: 1})
	for range 3 {
		e := s.Event(s.actor, "referral_joined", "")
		var running sync.WaitGroup
		for range 2 {
			running.Go(func() {
				for try := 0; try < 50 && s.Pipeline.Process(t.Context(), e) != nil; try++ {
					s.Wait(time.Second)
				}
			})
			running.Go(func() { _, _ = push.NewDispatcher(s.DB, s).Run(t.Context()) })
		}
		running.Wait()
		s.Wait(pastLease)
	}
	s.SetFaults(localtest.Faults{})
	s.dispatch()
	for _, c := range s.friends {
		s.check(c, referral, referral, referral)
	}
}

func TestMutingAndTheDailyCap(t *testing.T) {
	s := newScene(t, 2)
	muting, inTokyo := s.friends[0], s.friends[1]
	s.Set(muting, `{"muted": ["referral_joined"]}`)
	s.Region("tokyo", "Asia/Tokyo")
	s.Describe(inTokyo, `{"region": "tokyo"}`)
	for n := range 12 {
		if s.refer(); n%4 == 3 {
			s.dispatch()
		}
	}
	s.check(inTokyo, slices.Repeat([]string{referral}, 10)...)
	s.Wait(3 * time.Hour) // midnight there
	s.Happen(s.actor, "slot_started", "")
	s.dispatch()
	for _, c := range s.friends {
		if s.check(c, slot); len(s.Feed(c).Entries) != 13 {
			t.Errorf("%d items", len(s.Feed(c).Entries))
		}
	}
}

func TestPrivacyIsCheckedAtSealingAndAtEachRetry(t *testing.T) {
	s := newScene(t, 1)
	for _, sealed := range []bool{false, true} {
		blocker, erased, muting := s.neighbour(s.friends[0]), s.neighbour(s.friends[0]), s.neighbour(s.friends[0])
		if s.refer(); sealed {
			s.refuse = down
			s.dispatch()
		}
		s.Must(s.Graph.Block(t.Context(), blocker.ID, s.actor.ID))
		s.Must(s.Accounts.Erase(t.Context(), erased.ID))
		s.Set(muting, `{"muted": ["referral_joined"]}`)
		s.refuse = nil
		s.Wait(pastLease)
		s.dispatch()
		s.check(s.friends[0], referral)
		for _, c := range []couriertest.Courier{blocker, erased, muting} {
			s.check(c)
		}
	}
}

func TestAGatewayThatIsDownForAnHourLosesNothing(t *testing.T) {
	s := newScene(t, 2)
	s.refuse = down
	s.Happen(s.actor, "slot_started", "") // is of no use after an hour
	for minute := 0; minute < 60; minute += 2 {
		if minute%20 == 0 {
			s.refer()
		}
		if s.dispatch() == 0 {
			t.Fatalf("nothing is pending in minute %d", minute)
		}
		s.Wait(2 * time.Minute)
	}
	s.refuse = nil
	s.Wait(4 * time.Minute)
	if pending := s.dispatch(); pending > 0 {
		t.Errorf("%d shards have work left", pending)
	}
	for _, c := range s.friends {
		s.check(c, referral, referral, referral)
	}
}

func TestABatchThatIsAlwaysRefusedBlocksNoOtherAndEnds(t *testing.T) {
	for _, pause := range []time.Duration{0, time.Second} {
		s := newScene(t, 1)
		c := s.friends[0]
		s.Set(c, `{"quiet_hours": {"from": "22:00", "to": "08:00"}}`)
		s.refuse = func(pushes []push.Push) (push.Receipt, error) {
			if slices.ContainsFunc(pushes, func(p push.Push) bool { return strings.Contains(p.Body, "level") }) {
				return push.Receipt{RetryAfter: pause}, errDown
			}
			return push.Receipt{}, nil
		}
		s.Happen(s.actor, "level_up", `{"level": 13}`)
		s.dispatch()
		s.refer()
		for range 2 {
			s.Wait(time.Minute)
			s.dispatch()
		}
		s.check(c, referral)
		for _, at := range []string{"2026-06-17T23:00:00Z", "2026-06-18T08:00:00Z", "2026-06-18T12:00:00Z"} {
			s.dispatchAt(at)
		}
		if pending := s.dispatch(); pending > 0 {
			t.Error("the refused push outlives its expiry")
		}
	}
}

func TestARetryWaitsAsAskedAndLeavesOutWhatWasDelivered(t *testing.T) {
	s := newScene(t, 1)
	s.neighbour(s.friends[0])
	s.refer()
	var tries [][]push.Push
	s.refuse = func(pushes []push.Push) (push.Receipt, error) {
		tries = append(tries, pushes)
		return push.Receipt{Delivered: []ident.ID{pushes[0].ID}, RetryAfter: 10 * time.Minute}, errDown
	}
	s.dispatch()
	if s.dispatchAt("2026-06-17T12:09:59Z"); len(tries) != 1 {
		t.Fatalf("%d tries within the pause", len(tries))
	}
	if s.dispatchAt("2026-06-17T12:10:00Z"); len(tries) != 2 || len(tries[1]) != 1 || tries[1][0].ID != tries[0][1].ID {
		t.Errorf("tried %v", tries)
	}
}

func TestAPauseStopsTheSealingUntilTheNextRun(t *testing.T) {
	s := newScene(t, 1)
	for range 101 { // one row more than a batch takes
		s.refer()
	}
	s.refuse = func([]push.Push) (push.Receipt, error) { return push.Receipt{RetryAfter: time.Minute}, errDown }
	pending := s.dispatch()
	if left := s.Keys("PUSHES_TABLE", fmt.Sprint("waiting#", s.friends[0].ID.Shard(8))); pending != 1 || len(left) != 1 {
		t.Errorf("%d shards are pending, and %d rows wait", pending, len(left))
	}
}

func TestWithNoSenderPushesAreDiscarded(t *testing.T) {
	s := newScene(t, 1)
	s.refer()
	_, err := push.NewDispatcher(s.DB, nil).Run(t.Context())
	if left := s.Keys("PUSHES_TABLE", fmt.Sprint("waiting#", s.friends[0].ID.Shard(8))); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}

func TestFanOutCost(t *testing.T) {
	s := newScene(t, couriertest.Size(150, 5000))
	s.ResetMeter()
	began := time.Now()
	s.refer()
	took := time.Since(began)
	s.dispatch()
	used := s.Meter()
	for _, c := range s.friends {
		s.check(c, referral)
	}
	each, hottest := used.WriteUnits/float64(len(s.friends)), used.Tables["PushesTable"].HottestKeyWriteUnits/used.Tables["PushesTable"].WriteUnits
	t.Logf("%d recipients in %s: %.2f write and %.2f read units each; %.0f%% of the outbox's writes on one partition",
		len(s.friends), took, each, used.ReadUnits/float64(len(s.friends)), 100*hottest)
	if each > 8 || hottest > 0.25 {
		t.Error("the budgets are 8 write units, and a quarter")
	}
}

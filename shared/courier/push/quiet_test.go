package push_test

import (
	"slices"
	"testing"
	"time"

	"tiffin/infra/couriertest"
	"tiffin/shared/courier/account"
	"tiffin/shared/courier/push"
)

func TestACrashAtAnyPointOfTheNightLeavesOneMorningPush(t *testing.T) {
	s := newScene(t, 1)
	c := s.friends[0]
	s.Set(c, `{"quiet_hours": {"from": "22:00", "to": "08:00"}}`)
	evening := couriertest.Noon.Add(10*time.Hour - time.Second)
	s.CrashEverywhere(func(crash func(func())) {
		evening = evening.AddDate(0, 0, 1)
		s.SetClock(evening)
		s.refer()
		s.Wait(time.Minute)
		s.refer()
		crash(func() {
			for _, at := range []time.Time{s.Now(), evening.Add(11 * time.Hour)} {
				s.SetClock(at)
				if _, err := push.NewDispatcher(s.DB, s).Run(t.Context()); err != nil {
					return
				}
			}
		})
		s.Wait(pastLease)
		s.dispatch()
		s.SetClock(evening.Add(12 * time.Hour))
		s.dispatch()
		s.check(c, "2 updates in your feed")
	})
}

func TestQuietHoursEndInOnePush(t *testing.T) {
	for _, night := range [][4]string{
		{"2026-06-17T23:59:00+02:00", "2026-06-18T00:30:00+02:00", "2026-06-18T06:59:59+02:00", "2026-06-18T07:00:00+02:00"},
		{"2026-03-28T23:59:00+01:00", "2026-03-29T00:30:00+01:00", "2026-03-29T06:59:59+02:00", "2026-03-29T07:00:00+02:00"},
		{"2026-10-24T23:59:00+02:00", "2026-10-25T00:30:00+02:00", "2026-10-25T06:59:59+01:00", "2026-10-25T07:00:00+01:00"},
	} {
		s := newScene(t, 2)
		for i, muted := range []string{"", `"referral_joined"`} {
			s.Set(s.friends[i], `{"time_zone": "Europe/Berlin", "quiet_hours": {"from": "21:00", "to": "07:00"}, "muted": [`+muted+`]}`)
		}
		for _, at := range night[:3] {
			s.dispatchAt(at)
			s.refer()
			s.Happen(s.actor, "slot_started", "")
			s.Happen(s.actor, "level_up", `{"level": 0}`)
			if pending := s.dispatch(); pending > 0 || len(s.delivered) > 0 {
				t.Errorf("at %s: %d pending, and sent %v", at, pending, s.delivered)
			}
		}
		s.dispatchAt(night[3])
		s.check(s.friends[0], "4 updates in your feed")
		s.check(s.friends[1], "reached level 0")
	}
}

func TestAMorningPushIsNotPartedByTheEndOfABatch(t *testing.T) {
	s := newScene(t, 1)
	s.Set(s.friends[0], `{"quiet_hours": {"from": "11:00", "to": "13:00"}}`)
	for range 210 {
		s.refer()
	}
	s.dispatchAt("2026-06-17T13:00:00Z")
	s.check(s.friends[0], "210 updates in your feed")
}

func TestEndingQuietHoursReleasesWhatWaits(t *testing.T) {
	s := newScene(t, 2)
	for _, c := range s.friends {
		s.Set(c, `{"quiet_hours": {"from": "11:00", "to": "20:00"}}`)
	}
	s.refer()
	s.refer()
	s.Set(s.friends[0], `{"quiet_hours": null}`)
	s.Set(s.friends[1], `{"quiet_hours": {"from": "11:00", "to": "14:00"}}`)
	s.Settle()
	s.dispatch()
	s.check(s.friends[0], "2 updates in your feed")
	s.check(s.friends[1])
	s.dispatchAt("2026-06-17T14:00:00Z")
	s.check(s.friends[1], "2 updates in your feed")
}

func TestEndingQuietHoursAfterACrashAtAnyPointLeavesOnePush(t *testing.T) {
	s := newScene(t, 1)
	c, worker := s.friends[0], account.NewWorker(s.DB, s.Outbox)
	s.CrashEverywhere(func(crash func(func())) {
		s.refer()
		s.Set(c, `{"quiet_hours": {"from": "11:00", "to": "20:00"}}`)
		crash(func() { _, _ = push.NewDispatcher(s.DB, s).Run(t.Context()) })
		s.Set(c, `{"quiet_hours": null}`)
		failed := slices.DeleteFunc(s.TakeTasks(), func(task account.Task) bool { return worker.Do(t.Context(), task) == nil })
		s.Wait(pastLease)
		s.dispatch()
		for _, task := range failed {
			s.Must(worker.Do(t.Context(), task))
		}
		s.dispatch()
		s.check(c, referral)
		s.Wait(9 * time.Hour) // the quiet hours would have ended
		s.dispatch()
		s.check(c)
		s.Wait(15 * time.Hour)
	})
}

package profile

import (
	"fmt"
	"time"
)

const minutesPerDay = 24 * 60

// TimeOfDay is a time on the wall clock, in minutes after midnight.
type TimeOfDay int

// MarshalText implements [encoding.TextMarshaler].
func (t TimeOfDay) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%02d:%02d", t/60, t%60), nil
}

// UnmarshalText implements [encoding.TextUnmarshaler].
func (t *TimeOfDay) UnmarshalText(text []byte) error {
	parsed, err := time.Parse("15:04", string(text))
	*t = timeOfDay(parsed)
	return err
}

// Describe says what JSON a TimeOfDay takes.
func (TimeOfDay) Describe() string { return "a time of day from 00:00 to 23:59" }

func timeOfDay(t time.Time) TimeOfDay { return TimeOfDay(t.Hour()*60 + t.Minute()) }

// until is the number of minutes forward, round the clock, from t to later.
func (t TimeOfDay) until(later TimeOfDay) int { return int(later-t+minutesPerDay) % minutesPerDay }

// QuietHours run from From up to To, perhaps across midnight. The zero value is none.
type QuietHours struct {
	From TimeOfDay `json:"from"`
	To   TimeOfDay `json:"to"`
}

// End returns the first instant from now on that is not quiet: now itself, unless
// now is. now must be in the courier's time zone.
func (q QuietHours) End(now time.Time) time.Time {
	for q.From.until(timeOfDay(now)) < q.From.until(q.To) {
		next := now.Truncate(time.Minute).Add(time.Duration(timeOfDay(now).until(q.To)) * time.Minute)
		// If the clocks change on the way, go that far and look at the wall again.
		if _, change := now.ZoneBounds(); change.After(now) && change.Before(next) {
			next = change
		}
		now = next
	}
	return now
}

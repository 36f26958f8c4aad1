package main

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"time"

	"tiffin/infra/local/fault"
	"tiffin/infra/local/meter"
)

// read returns what is used by work that leaves nothing to be done.
func (s *system) read(work func()) meter.Reading {
	s.Cloud.Meter.Reset()
	work()
	return s.Cloud.Meter.Reading()
}

// settled returns what is used by work and by all that follows from it. The sweeps
// that settling runs are in it, so it suits many operations better than one.
func (s *system) settled(work func()) meter.Reading {
	check(s.Settle(s.ctx))
	return s.read(func() {
		work()
		check(s.Settle(s.ctx))
	})
}

// delayed runs work with that much added to each AWS call.
func (s *system) delayed(latency time.Duration, work func()) {
	check(s.Cloud.Faults.Set(fault.Settings{LatencyMS: int(latency.Milliseconds())}))
	work()
	check(s.Cloud.Faults.Set(fault.Settings{}))
}

func timed(work func()) time.Duration {
	began := time.Now()
	work()
	return time.Since(began)
}

// percentile sorts times, and returns one of them in milliseconds.
func percentile(times []time.Duration, p int) float64 {
	slices.Sort(times)
	return times[(len(times)-1)*p/100].Seconds() * 1000
}

// total adds up the figures of the functions whose names have a prefix.
func total[N int | float64](byFunction map[string]N, prefix string) (sum float64) {
	for name, n := range byFunction {
		if strings.HasPrefix(name, prefix) {
			sum += float64(n)
		}
	}
	return sum
}

func steps(used meter.Reading) float64 {
	return total(used.Invocations, "place-step-") + total(used.Invocations, "place-visit-")
}

// transitions counts, for places that have a name, each task, each of the machine's
// choices, the start and the end.
func transitions(used meter.Reading) float64 {
	choices := bytes.Count(must(os.ReadFile("infra/statemachines/restaurant.asl.json")), []byte(`"Type": "Choice"`))
	return steps(used) + float64(used.Executions*(choices+2))
}

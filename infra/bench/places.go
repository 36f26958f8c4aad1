package main

import "context"

func (b *bench) places(ctx context.Context) {
	s := b.start(ctx, nil)
	defer s.Close()
	var id string
	submit := func() { id = s.call(s.staff, "POST", "/v1/places", restaurant(1)) }
	edit := func(block string, value fields) func() {
		return func() { s.call(s.staff, "PUT", "/v1/places/"+id+"/blocks/"+block, value) }
	}
	created := s.settled(submit)
	b.budget("Place, complete and new", transitions(created), 30, "transitions")
	b.figure("Place, complete and new", "%g steps, %g write units", steps(created), created.WriteUnits)
	b.budget("Place, unchanged resubmission", float64(s.settled(submit).Executions), 0, "executions")
	b.budget("Place, hours edited", steps(s.settled(edit("schedule", fields{"hours": "24/7"}))), 5, "steps")
	b.budget("Place, address edited, with 4 dependents", steps(s.settled(edit("address", fields{"lat": 60.6, "lon": 24.5}))), 5+4, "steps")
}

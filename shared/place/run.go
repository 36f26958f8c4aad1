package place

import (
	"tiffin/shared/place/block"
	"tiffin/shared/platform/ident"
)

// Step is the state of an execution: all that one step hands to the next.
type Step struct {
	ID  ident.ID `json:"id"`
	Run int      `json:"run"`
	// Due has a flag for each block and each optional step, for the Choice before it.
	Due map[string]bool `json:"due,omitempty"`
}

// The flags of [Step.Due] that are not blocks.
const (
	DueAny    = "any" // the run is the current one, and the place has a name
	DueEnrich = "enrich"
	DueCreate = "create"
)

// InRun reports whether run is the place's current one, and unfinished.
func (p *Place) InRun(run int) bool { return p.Running && p.Run == run }

// Step says what a run has left to do, which is nothing once a newer one has begun.
func (p *Place) Step(run int) Step {
	open := p.InRun(run) && p.Name != ""
	due := map[string]bool{DueAny: open, DueCreate: open && p.State == Candidate}
	for _, b := range block.All {
		due[string(b)] = open && p.Kind.Has(b) && p.Entry(b).Status == Pending
	}
	if due[DueEnrich] = due[string(block.Address)] && p.Enriched != run; due[DueEnrich] {
		due[string(block.Address)] = false
	}
	return Step{p.ID, run, due}
}

// Submit begins a run for what an actor has sent: a draft, or one block.
func (p *Place) Submit(by Actor, b block.Name) {
	p.note("submitted", by.String(), b)
	p.Revivals = 0
	p.Begin()
}

// Begin starts a run, which takes the place of any that is under way.
func (p *Place) Begin() {
	p.Sequence++
	p.Run, p.Running = p.Sequence, true
	p.file()
}

// Nominate makes a draft that has a name a candidate, and reports whether it did.
func (p *Place) Nominate() bool {
	if p.State != Draft || p.Name == "" {
		return false
	}
	p.enter(Candidate, system)
	return true
}

// Create makes a candidate a place, whatever its blocks are like.
func (p *Place) Create() bool {
	if p.State != Candidate {
		return false
	}
	p.enter(Onboarding, system)
	return true
}

// Finish ends the run. A block that is still pending is one whose visitor was
// retried in vain, so it has failed.
func (p *Place) Finish() {
	for _, b := range block.All {
		if p.Kind.Has(b) && p.Entry(b).Status == Pending {
			p.Record(b, Result{Status: Failed})
		}
	}
	if len(p.Refused) > 0 {
		p.report("place.block_invalid", p.Refused)
	}
	if (p.State == Live || p.State == Paused) && (len(p.Changed) > 0 || p.Relabeled) {
		p.report("place.updated", p.Changed)
	}
	if p.State != Archived && !p.HasLaunched() {
		p.enter(p.progress(), system)
	}
	if p.State == Ready && p.AutoLaunch {
		p.enter(Live, system)
	}
	p.Running, p.Revivals = false, 0
	p.Changed, p.Refused, p.Relabeled = nil, nil, false
	p.publish()
}

// progress is the state that its data earns a place that has not launched.
func (p *Place) progress() State {
	switch {
	case p.Name == "":
		return Draft
	case len(p.Blockers()) > 0:
		return Onboarding
	}
	return Ready
}

// maxRevivals keeps a place that kills every execution from starting them for ever.
const maxRevivals = 5

// Revive replaces a run whose execution ended without finishing it.
func (p *Place) Revive() {
	if p.Revivals++; p.Revivals > maxRevivals {
		p.Finish()
		return
	}
	p.Begin()
}

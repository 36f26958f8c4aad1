package place

import (
	"slices"

	"tiffin/shared/place/block"
)

// Status is a block's traffic light.
type Status string

// The statuses.
const (
	Missing Status = "missing"
	Pending Status = "pending"
	Invalid Status = "invalid"
	Waiting Status = "waiting"
	Failed  Status = "failed" // infrastructure gave up
	Good    Status = "ready"
)

// What a block can wait for, besides other blocks.
const (
	ForName        = "name"
	ForRegion      = "region"
	ForCoordinates = "coordinates"
	ForSignature   = "signature"
)

// Entry is all that a place holds of one block.
type Entry struct {
	Input Doc    `dynamodbav:"input,omitempty"` // as last submitted; empty once cleared
	By    string `dynamodbav:"by,omitempty"`    // who submitted it, and so whose uploads it may name
	Result
}

// Result is what a visitor made of a block's input.
type Result struct {
	Status     Status   `dynamodbav:"status"`
	WaitingFor []string `dynamodbav:"waits,omitempty"`
	Findings   Doc      `dynamodbav:"findings,omitempty"`
	Value      Doc      `dynamodbav:"value,omitempty"` // the last good one
	// Boundary names the region's boundary, if another could give another result.
	Boundary string `dynamodbav:"boundary,omitempty"`
}

// Entry returns what the place holds of b.
func (p *Place) Entry(b block.Name) Entry {
	if entry, ok := p.Blocks[b]; ok {
		return entry
	}
	return Entry{Result: Result{Status: Missing}}
}

// Offer gives b an input for the next run to judge, or none to clear it.
func (p *Place) Offer(b block.Name, input Doc, by Actor) {
	entry := p.Entry(b)
	entry.Input, entry.By = input, by.String()
	p.Blocks[b] = entry
	p.Reopen(b)
	if b == block.Address {
		p.Site = Site{}
	}
}

// Reopen makes b pending, so that the next run visits it.
func (p *Place) Reopen(b block.Name) {
	entry := p.Entry(b)
	entry.Result = Result{Status: Pending, Value: entry.Value}
	p.Blocks[b] = entry
}

// Having returns the blocks of the place's kind that have the status.
func (p *Place) Having(status Status) []block.Name {
	return slices.DeleteFunc(slices.Clone(block.All), func(b block.Name) bool { return !p.Kind.Has(b) || p.Entry(b).Status != status })
}

// Usable reports whether other blocks may build on b's value. A place that has
// launched goes on serving its last good values, so there they count.
func (p *Place) Usable(b block.Name) bool {
	entry := p.Entry(b)
	return entry.Status == Good || p.HasLaunched() && entry.Value != ""
}

// Awaited returns what keeps b from being judged in full.
func (p *Place) Awaited(b block.Name) (awaited []string) {
	if p.Name == "" {
		return []string{ForName}
	}
	for _, needed := range b.Needs() {
		if !p.Usable(needed) {
			awaited = append(awaited, string(needed))
		}
	}
	return awaited
}

// Record stores a visitor's result, and reopens the blocks whose own results
// rested on something that is no longer so.
func (p *Place) Record(b block.Name, result Result) {
	entry := p.Entry(b)
	if result.Status != Missing && result.Value == "" {
		result.Value = entry.Value
	}
	changed := result.Value != entry.Value
	entry.Result = result
	p.Blocks[b] = entry

	if changed {
		p.Changed = including(p.Changed, b)
	}
	if result.Status == Invalid {
		p.Refused = including(p.Refused, b)
	}
	if result.Status == Invalid || result.Status == Failed {
		p.note("block_"+string(result.Status), system, b)
	}
	if result.Status == Failed {
		return // which says nothing of the data
	}
	if b == block.Address && result.Status == Good {
		p.Home = p.Site
	} else if b == block.Address && !p.HasLaunched() {
		p.Home = Site{}
	}
	for _, other := range block.All {
		dependent := p.Entry(other)
		if dependent.Input == "" || !slices.Contains(other.Needs(), b) {
			continue
		}
		if changed || slices.Contains(dependent.WaitingFor, string(b)) == p.Usable(b) {
			p.Reopen(other)
		}
	}
}

// Blockers returns the required blocks that are not ready.
func (p *Place) Blockers() []block.Name {
	return slices.DeleteFunc(slices.Clone(kinds[p.Kind].required), func(b block.Name) bool { return p.Entry(b).Status == Good })
}

func including(blocks []block.Name, b block.Name) []block.Name {
	if slices.Contains(blocks, b) {
		return blocks
	}
	return append(blocks, b)
}

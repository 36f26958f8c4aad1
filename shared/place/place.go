package place

import (
	"time"

	"tiffin/shared/place/block"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/outbox"
)

// State is where a place is in its life.
type State string

// The states.
const (
	Draft      State = "draft"      // stored; it stays here without a name
	Candidate  State = "candidate"  // named and normalised
	Onboarding State = "onboarding" // the place exists, and its blocks are being filled
	Ready      State = "ready"      // every required block is ready
	Live       State = "live"
	Paused     State = "paused"
	Archived   State = "archived"
)

// States lists every state, in the order of the funnel.
var States = []State{Draft, Candidate, Onboarding, Ready, Live, Paused, Archived}

// Place is a restaurant or a shop, as it is stored. Times are Unix milliseconds.
type Place struct {
	ID         ident.ID             `dynamodbav:"id"`
	Source     string               `dynamodbav:"source"` // of the first draft
	ExternalID string               `dynamodbav:"external_id"`
	Created    int64                `dynamodbav:"created"`
	Kind       Kind                 `dynamodbav:"kind"`
	Name       string               `dynamodbav:"name,omitempty"`
	Owner      string               `dynamodbav:"owner,omitempty"`
	Findings   Doc                  `dynamodbav:"findings,omitempty"` // of the last draft, outside its blocks
	Blocks     map[block.Name]Entry `dynamodbav:"blocks"`

	Site Site `dynamodbav:"site"` // of the address last submitted
	Home Site `dynamodbav:"home"` // of the address in use
	// SignedFor is the country and tax ID that the contract was signed with.
	SignedFor string `dynamodbav:"signed_for,omitempty"`

	State       State    `dynamodbav:"state"`
	Launched    int64    `dynamodbav:"launched,omitempty"`
	AutoLaunch  bool     `dynamodbav:"auto_launch,omitempty"` // go live, with no mail, once ready
	StaffPaused bool     `dynamodbav:"staff_paused,omitempty"`
	Timeline    []Moment `dynamodbav:"timeline"`

	Sequence int  `dynamodbav:"sequence"` // rises with each run and each event
	Run      int  `dynamodbav:"run"`      // the sequence at which the latest run began
	Running  bool `dynamodbav:"running,omitempty"`
	Enriched int  `dynamodbav:"enriched,omitempty"` // the run that made Site
	Revivals int  `dynamodbav:"revivals,omitempty"` // runs in a row that died

	// What has happened since the last announcement.
	Changed   []block.Name `dynamodbav:"changed,omitempty"`
	Refused   []block.Name `dynamodbav:"refused,omitempty"`
	Relabeled bool         `dynamodbav:"relabeled,omitempty"` // the name, kind or owner
	News      []news       `dynamodbav:"news,omitempty"`

	Filed filing `dynamodbav:"filed"`

	now    time.Time // when this copy was read, and so when its changes happen
	stored snapshot
	owed   []outbox.Intent
}

// Site is where a point lies.
type Site struct {
	Located  bool    `dynamodbav:"located,omitempty"` // there is a point
	Lat      float64 `dynamodbav:"lat,omitempty"`
	Lon      float64 `dynamodbav:"lon,omitempty"`
	Geocoded bool    `dynamodbav:"geocoded,omitempty"`
	NoMatch  bool    `dynamodbav:"no_match,omitempty"` // the geocoder was asked, in vain
	Region   string  `dynamodbav:"region,omitempty"`
	TimeZone string  `dynamodbav:"time_zone,omitempty"`
	Country  string  `dynamodbav:"country,omitempty"`
	Currency string  `dynamodbav:"currency,omitempty"`
	// SwappedInto names the region that holds the point only if its coordinates change places.
	SwappedInto string `dynamodbav:"swapped_into,omitempty"`
}

// New returns a draft that is not stored yet.
func New(source, externalID string, by Actor, now time.Time) *Place {
	p := &Place{
		ID: ident.New(), Source: source, ExternalID: externalID, Created: now.UnixMilli(),
		Kind: Restaurant, Blocks: map[block.Name]Entry{}, now: now,
	}
	p.enter(Draft, by.String())
	return p
}

// HasLaunched reports whether the place has ever been live.
func (p *Place) HasLaunched() bool { return p.Launched != 0 }

// Label sets the name, kind and owner, and reports whether any was different.
func (p *Place) Label(name string, kind Kind, owner string) bool {
	if name == p.Name && kind == p.Kind && owner == p.Owner {
		return false
	}
	if p.Name == "" && name != "" {
		for b, entry := range p.Blocks {
			if entry.Input != "" {
				p.Reopen(b) // it waited for the name
			}
		}
	}
	if name != p.Name {
		p.Reopen(block.Brand) // which may be the place's own name
	}
	p.Name, p.Kind, p.Owner, p.Relabeled = name, kind, owner, true
	return true
}

// Moment is one line of a place's timeline.
type Moment struct {
	At    int64      `dynamodbav:"at"`
	Event string     `dynamodbav:"event"`
	Actor string     `dynamodbav:"by"`
	Block block.Name `dynamodbav:"block,omitempty"`
}

// maxTimeline bounds the item. The topic has the whole history.
const maxTimeline = 50

func (p *Place) note(event, actor string, b block.Name) {
	p.Timeline = append(p.Timeline, Moment{p.now.UnixMilli(), event, actor, b})
	p.Timeline = p.Timeline[max(0, len(p.Timeline)-maxTimeline):]
}

func (p *Place) enter(state State, actor string) {
	if state == p.State {
		return
	}
	if p.State = state; state == Live && !p.HasLaunched() {
		p.Launched, p.AutoLaunch = p.now.UnixMilli(), false
	}
	p.note(string(state), actor, "")
	p.report("place."+string(state), p.Changed)
}

// Package region knows where the company works: each region's time zone, country
// and currency. Boundaries, which only places need, are in package atlas.
//
//	pk       sk    holds
//	regions  <id>  a region
package region

import (
	"cmp"
	"strings"
	"sync"
	"time"

	"tiffin/shared/platform/problem"
)

// Region is an area with one time zone, country and currency.
type Region struct {
	ID       string
	Name     string
	TimeZone string // IANA
	Country  string // ISO 3166-1 alpha-2
	Currency string // ISO 4217
	Boundary Boundary
	Version  int // rises with each change
}

// Boundary refers to a region's polygons. The zero value is no boundary.
type Boundary struct {
	Hash                     string
	West, South, East, North float64
}

// ID tells boundaries apart. It is never empty, even for no boundary.
func (b Boundary) ID() string { return cmp.Or(b.Hash, "none") }

// Set is every region, in the order of their IDs.
type Set []Region

// ByID returns the region with exactly that ID.
func (s Set) ByID(id string) (Region, bool) {
	for _, r := range s {
		if r.ID == id {
			return r, true
		}
	}
	return Region{}, false
}

// Find returns the region that a person means by an ID or a name, in any case.
// Its error is Invalid and has a message for that person.
func (s Set) Find(text string) (Region, error) {
	text = strings.TrimSpace(text)
	if r, ok := s.ByID(text); ok {
		return r, nil
	}
	var found Set
	for _, r := range s {
		if strings.EqualFold(r.ID, text) {
			return r, nil
		}
		if strings.EqualFold(r.Name, text) {
			found = append(found, r)
		}
	}
	switch len(found) {
	case 0:
		return Region{}, problem.Field("/region", "unknown_region", "There is no region with the ID or name %.80q.", text)
	case 1:
		return found[0], nil
	default:
		return Region{}, problem.Field("/region", "ambiguous_region", "Both %s and %s are named %q. Use the ID.", found[0].ID, found[1].ID, text)
	}
}

var locations sync.Map // name → *time.Location; a load parses the zone's whole history

// Location returns an IANA time zone. It refuses "" and "Local", which name none.
func Location(name string) (*time.Location, bool) {
	if known, ok := locations.Load(name); ok {
		return known.(*time.Location), true
	}
	location, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return time.UTC, false
	}
	locations.Store(name, location)
	return location, true
}

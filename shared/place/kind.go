package place

import (
	"slices"

	"tiffin/shared/place/block"
)

// Kind is a sort of place, with its own blocks and its own state machine.
type Kind string

// The kinds.
const (
	Restaurant Kind = "restaurant"
	Shop       Kind = "shop"
)

// Kinds lists every kind.
var Kinds = []Kind{Restaurant, Shop}

var kinds = map[Kind]struct{ required, optional []block.Name }{
	Restaurant: {
		required: []block.Name{block.Address, block.Contacts, block.Legal, block.Contract, block.Schedule, block.Zones, block.Menu},
		optional: []block.Name{block.Brand, block.Photos, block.Documents},
	},
	Shop: {
		required: []block.Name{block.Address, block.Contacts, block.Legal, block.Contract, block.Schedule, block.Zones, block.Assortment},
		optional: []block.Name{block.Brand, block.Photos, block.Documents},
	},
}

// Requires reports whether a place of this kind cannot launch without b.
func (k Kind) Requires(b block.Name) bool { return slices.Contains(kinds[k].required, b) }

// Has reports whether b means anything to a place of this kind.
func (k Kind) Has(b block.Name) bool { return k.Requires(b) || slices.Contains(kinds[k].optional, b) }

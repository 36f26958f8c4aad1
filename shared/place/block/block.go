// Package block names the parts of a place's data, each of which is checked and
// stored on its own. It imports nothing, so knowing a name links no AWS client.
package block

// Name is a block's key in a draft.
type Name string

// The blocks.
const (
	Brand      Name = "brand"
	Address    Name = "address"
	Contacts   Name = "contacts"
	Legal      Name = "legal"
	Contract   Name = "contract"
	Schedule   Name = "schedule"
	Zones      Name = "zones"
	Menu       Name = "menu"
	Assortment Name = "assortment"
	Photos     Name = "photos"
	Documents  Name = "documents"
)

// All lists every block, each after those that it needs.
var All = []Name{Brand, Address, Contacts, Legal, Contract, Schedule, Zones, Menu, Assortment, Photos, Documents}

var needs = map[Name][]Name{
	Contacts:   {Address},
	Contract:   {Legal},
	Schedule:   {Address},
	Zones:      {Address},
	Menu:       {Brand, Address},
	Assortment: {Brand, Address},
}

// Needs returns the blocks that this one waits for.
func (n Name) Needs() []Name { return needs[n] }

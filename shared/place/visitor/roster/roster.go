// Package roster lists every visitor, for the code that needs them all. A
// function that runs just one does not import it, and so links only its own rule.
package roster

import (
	"tiffin/shared/place/contact"
	"tiffin/shared/place/visitor"
)

// All returns the visitor of every block, each after those that it needs. These
// read no spreadsheets.
func All() []visitor.Visitor {
	return []visitor.Visitor{
		visitor.Brand(), visitor.Address(), visitor.Contacts(contact.Check), visitor.Legal(), visitor.Contract(),
		visitor.Schedule(), visitor.Zones(), visitor.Menu(nil), visitor.Assortment(nil), visitor.Photos(), visitor.Documents(),
	}
}

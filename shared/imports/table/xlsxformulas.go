package table

import (
	"encoding/xml"

	"github.com/xuri/excelize/v2"
)

// formulas counts those that were saved with no value, as scripts save them. Through
// excelize they would look just like empty cells.
type formulas struct {
	unsaved int
	first   string // the address of the first of them

	// Of the open cell:
	address                           string
	textual, formula, inValue, valued bool
}

// see is given each token of a workbook's XML.
func (f *formulas) see(token xml.Token) {
	switch element := token.(type) {
	case xml.StartElement:
		switch element.Name.Local {
		case "c":
			*f = formulas{unsaved: f.unsaved, first: f.first, address: attribute(element, "r"), textual: attribute(element, "t") == "str"}
		case "f":
			f.formula = true
		case "v", "is":
			f.inValue, f.valued = true, f.textual // the empty text is a value
		}
	case xml.CharData:
		f.valued = f.valued || f.inValue
	case xml.EndElement:
		if element.Name.Local == "v" {
			f.inValue = false
		} else if element.Name.Local == "c" && f.formula && !f.valued {
			if f.unsaved++; f.unsaved == 1 {
				f.first = f.address
			}
		}
	}
}

func (f *formulas) warn(columns *binding) {
	if f.unsaved == 0 {
		return
	}
	_, line, _ := excelize.CellNameToCoordinates(f.first)
	columns.warn(problemAt(max(line, 0), "formula_without_value", "Formulas that were saved with no value read as empty. The workbook has %d, "+
		"the first in cell %s. Open it in a spreadsheet program and save it again.", f.unsaved, quote(f.first)))
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

package imports

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"tiffin/shared/imports/table"
	"tiffin/shared/place/block"
)

// Row is one record of a file, in the columns of its kind.
type Row struct {
	Line     int             `json:"l"`
	Cells    []string        `json:"c,omitempty"`
	Nested   json.RawMessage `json:"n,omitempty"` // the whole record, if it is a draft or has objects or lists in it
	Doubts   []table.Problem `json:"d,omitempty"`
	Rejected *table.Problem  `json:"r,omitempty"`

	job *Job
}

func newRow(job *Job, record table.Record) Row {
	r := Row{Line: record.Line, Cells: record.Cells, Doubts: record.Doubts, Rejected: record.Rejected, job: job}
	if record.Nested {
		r.Nested = record.Raw
	}
	return r
}

// Cell returns a column's value in its canonical form, or "".
func (r Row) Cell(column string) string {
	if i := schemas[r.job.Kind].Index(column); i >= 0 {
		return r.Cells[i]
	}
	return ""
}

// Source returns the source of a place: a whole draft's own, else the job's.
func (r Row) Source() string {
	var own string
	_ = json.Unmarshal(r.Draft()["source"], &own) // anything but a string is no source
	return cmp.Or(strings.TrimSpace(own), r.job.Source)
}

// Draft returns the members of a record that is a whole draft of a place, or nil.
func (r Row) Draft() map[string]json.RawMessage { return draftMembers(r.Nested) }

// draftHeading lists the fields of a draft that are no blocks.
var draftHeading = []string{"source", "external_id", "place_id", "revision", "kind", "name", "owner"}

// draftMembers tells a draft by a block that is an object or a list, or else by its having
// nothing but a draft's fields. In any other record, such as one from a map, "source" is just a tag.
func draftMembers(record []byte) (members map[string]json.RawMessage) {
	if json.Unmarshal(record, &members) != nil {
		return nil
	}
	foreign := false
	for name, member := range members {
		isBlock := slices.Contains(block.All, block.Name(name))
		if isBlock && (member[0] == '{' || member[0] == '[') {
			return members
		}
		if isBlock {
			foreign = foreign || string(member) != "null"
		} else {
			foreign = foreign || !slices.Contains(draftHeading, name)
		}
	}
	if foreign {
		return nil
	}
	return members
}

func isDraft(record []byte) bool { return draftMembers(record) != nil }

package table

import (
	"cmp"
	"maps"
	"slices"
)

// objects makes records of JSON objects, whose keys stand in for a header.
type objects struct {
	elements elements
	columns  *binding
	ahead    []Record
	claims   map[string][]claim // by key as it is written, to fold each only once
	unused   map[string]bool    // keys of no column, as they are written, and whether each was warned of
	seen     []bool             // some record has had the column
	ranks    []int
	picked   []cell
	started  bool // there has been an object
}

// openObjects reads on until it has met each required column, so that a file
// without one fails as it would by its header.
func openObjects(source elements, columns *binding) (records, error) {
	count := len(columns.Columns)
	o := &objects{
		elements: source, columns: columns, claims: map[string][]claim{}, unused: map[string]bool{},
		seen: make([]bool, count), ranks: make([]int, count), picked: make([]cell, count),
	}
	columns.spelling.decimalMark = '.'
	for len(o.ahead) < headerWindow && (!o.started || o.lacks(columns.needs) != nil) {
		e, err := source.next()
		if isEnd(err) {
			o.elements = noElements{err}
			break
		} else if err != nil {
			return nil, err
		}
		record, err := o.record(e)
		if err != nil {
			return nil, err
		}
		o.ahead = append(o.ahead, record)
	}
	return o, o.lacks(columns.needs)
}

type noElements struct{ end error }

func (n noElements) next() (element, error) { return element{}, n.end }

func (o *objects) lacks(wanted func(column int) bool) error {
	for i, seen := range o.seen {
		if o.started && !seen && wanted(i) {
			var unused []string
			for _, key := range slices.Sorted(maps.Keys(o.unused)) {
				unused = append(unused, unquote([]byte(key)))
			}
			return o.columns.missing(i, unused)
		}
	}
	return nil
}

func (o *objects) next() (Record, error) {
	if len(o.ahead) > 0 {
		record := o.ahead[0]
		o.ahead = slices.Delete(o.ahead, 0, 1)
		return record, nil
	}
	e, err := o.elements.next()
	if isEnd(err) {
		// An optional key may be rare, so only the end shows that a mapping was wrong.
		if missing := o.lacks(o.columns.mapped); missing != nil {
			err = missing
		}
	}
	if err != nil {
		return Record{}, err
	}
	return o.record(e)
}

func (o *objects) record(e element) (Record, error) {
	reject := func(code, format string, args ...any) (Record, error) {
		return Record{Line: e.line, Rejected: problemAt(e.line, code, format, args...)}, nil
	}
	switch {
	case e.broken != nil:
		return Record{Line: e.line, Rejected: e.broken}, nil
	case depth(e.raw) > MaxDepth:
		return Record{}, tooDeep(e.line)
	case e.raw[0] != '{':
		return reject("not_an_object", `The record is %s. Write an object, as in {"column": "value"}.`, quote(string(e.raw)))
	}
	var f feature
	if e.feature {
		if f = parseFeature(e.raw); f.properties[0] != '{' {
			return reject("not_an_object", "The feature's properties must be an object.")
		}
		e.raw = f.properties
	}
	o.started = true
	for i := range o.picked {
		o.picked[i], o.ranks[i] = cell{absent: true}, 0
	}
	var unknown [][]byte
	var fault *Problem
	nested, count := false, 0
	for key, value := range members(e.raw) {
		if count++; count > MaxColumns {
			return Record{}, tooManyColumns(e.line)
		}
		nested = nested || isNested(value)
		claims := o.claimsOf(key)
		if claims == nil {
			unknown = append(unknown, key)
		}
		for _, c := range claims {
			fault = cmp.Or(fault, o.pick(e.line, c, value))
		}
	}
	raw := (nested || len(unknown) > 0) && o.columns.Raw != nil && o.columns.Raw(e.raw)
	for _, key := range unknown {
		o.noteUnknown(e.line, key, !raw)
	}
	doubt := o.pickFeature(e.line, f)
	if fault != nil {
		return Record{Line: e.line, Rejected: fault}, nil
	}
	for i, c := range o.picked {
		if raw && c.nested {
			o.picked[i] = cell{}
		}
	}
	record := o.columns.record(e.line, o.picked)
	if raw {
		record.Raw = e.raw
	}
	if doubt != nil {
		record.Doubts = append(record.Doubts, *doubt)
	}
	return record, nil
}

// hasRoom bounds a map by key, since a file can have new keys in every record.
func hasRoom[V any](byKey map[string]V, key []byte) bool {
	const longestKey = 1000
	return len(byKey) < MaxColumns && len(key) <= longestKey
}

func (o *objects) claimsOf(key []byte) []claim {
	claims, known := o.claims[string(key)]
	if !known {
		if claims = o.columns.claims[fold(unquote(key))]; hasRoom(o.claims, key) {
			o.claims[string(key)] = claims
		}
	}
	return claims
}

func (o *objects) noteUnknown(line int, key []byte, warn bool) {
	if warned, known := o.unused[string(key)]; warned || !known && !hasRoom(o.unused, key) {
		return
	}
	if o.unused[string(key)] = warn; warn {
		o.columns.warnUnknown(line, unquote(key))
	}
}

// pick takes value for a column, unless a surer key has given one.
func (o *objects) pick(line int, c claim, value []byte) *Problem {
	name := o.columns.Columns[c.column].Name
	o.seen[c.column] = true
	switch {
	case c.rank < o.ranks[c.column]:
		return nil
	case c.rank == o.ranks[c.column] && scalar(value) != o.picked[c.column]:
		return problemAt(line, "duplicate_column", "The record gives %s twice. Remove one.", name)
	}
	o.picked[c.column], o.ranks[c.column] = scalar(value), c.rank
	return nil
}

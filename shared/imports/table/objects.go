package table

import "slices"

// objects makes records of JSON objects, whose keys stand in for a header.
type objects struct {
	elements elements
	columns  *binding
	ahead    []Record
	claims   map[string][]claim // by key as it is written, to fold each only once
	unused   []string
	seen     []bool // some record has had the column
	ranks    []int
	picked   []cell
	started  bool // there has been an object
}

// openObjects reads on until it has met each required column, so that a file
// without one fails as it would by its header.
func openObjects(source elements, columns *binding) (records, error) {
	count := len(columns.Columns)
	o := &objects{
		elements: source, columns: columns, claims: map[string][]claim{},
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
			return o.columns.missing(i, o.unused)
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
		claims, known := o.claims[string(key)]
		if !known {
			if claims = o.columns.claims[fold(unquote(key))]; claims == nil {
				unknown = append(unknown, key)
			} else {
				o.remember(key, claims)
			}
		}
		for _, c := range claims {
			if found := o.pick(e.line, c, value); fault == nil {
				fault = found
			}
		}
	}
	nested = nested && o.columns.Nested || len(unknown) > 0 && o.columns.Whole != nil && o.columns.Whole(e.raw)
	o.noteUnknown(e.line, unknown, nested)
	doubt := o.pickFeature(e.line, f)
	if fault != nil {
		return Record{Line: e.line, Rejected: fault}, nil
	}
	record := o.columns.record(e.line, o.picked)
	record.Raw, record.Nested = e.raw, nested
	if doubt != nil {
		record.Doubts = append(record.Doubts, *doubt)
	}
	return record, nil
}

// remember is bounded, since a file can have new keys in every record.
func (o *objects) remember(key []byte, claims []claim) bool {
	const longestKey = 1000
	room := len(o.claims) < MaxColumns && len(key) <= longestKey
	if room {
		o.claims[string(key)] = claims
	}
	return room
}

func (o *objects) noteUnknown(line int, keys [][]byte, nested bool) {
	for _, key := range keys {
		name := unquote(key)
		if (nested || o.remember(key, nil)) && len(o.unused) < headerWindow && !slices.Contains(o.unused, name) {
			o.unused = append(o.unused, name[:min(len(name), 200)])
		}
		if _, remembered := o.claims[string(key)]; remembered && !nested {
			o.columns.warnUnknown(line, name)
		}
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
	case isNested(value) && !o.columns.Nested:
		return problemAt(line, "nested_value", "%s is %s. Give a single value.", name, quote(string(value)))
	}
	o.picked[c.column], o.ranks[c.column] = scalar(value), c.rank
	return nil
}

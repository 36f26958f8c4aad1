package table

import (
	"fmt"
	"slices"
	"strings"
)

// row is a row of a CSV file or a sheet. Its cells are valid until the next.
type row struct {
	line   int
	cells  []cell
	broken *Problem // why it has no cells to speak of
}

// blank reports whether the row holds nothing, or just a ruled line.
func (r row) blank() bool {
	return r.broken == nil && !slices.ContainsFunc(r.cells, func(c cell) bool {
		return strings.TrimLeft(trim(c.text), "-=") != ""
	})
}

type rows interface{ next() (row, error) }

// headerSearch finds the header among the first rows: the one that names the
// most columns. Titles and notes above it name few or none.
type headerSearch struct {
	columns *binding
	best    row
	named   int
	enough  bool // best names every required column
}

// offer reports whether r is the best header so far.
func (s *headerSearch) offer(r row) bool {
	found := make([]bool, len(s.columns.Columns))
	for _, c := range r.cells {
		for _, claim := range s.columns.claims[fold(c.text)] {
			found[claim.column] = true
		}
	}
	named, enough := 0, true
	for i := range found {
		if found[i] {
			named++
		} else if s.columns.needs(i) {
			enough = false
		}
	}
	if r.blank() || named < s.named || named == s.named && len(r.cells) <= len(s.best.cells) {
		return false
	}
	s.best, s.named, s.enough = row{line: r.line, cells: slices.Clone(r.cells)}, named, enough
	return true
}

// certain reports that no later row need be looked at.
func (s *headerSearch) certain() bool { return s.enough && s.named > 1 }

// grid makes records of the rows below a header.
type grid struct {
	rows      rows
	columns   *binding
	header    []string
	named     int   // the header's width without its trailing empty cells
	positions []int // of each of the schema's columns in a row, or -1
	unnamed   []int // positions with no header, until one is seen to hold a value
	picked    []cell
	held      *row // read ahead
}

func newGrid(source rows, search headerSearch) (*grid, error) {
	b, line := search.columns, search.best.line
	g := &grid{rows: source, columns: b, picked: make([]cell, len(b.Columns))}
	for i, c := range search.best.cells {
		if g.header = append(g.header, trim(c.text)); g.header[i] != "" {
			g.named = i + 1
		}
	}
	if search.named == 0 {
		return nil, g.noHeader(line)
	}
	if err := g.locate(); err != nil {
		return nil, err
	}
	var unused []string
	for i, header := range g.header[:g.named] {
		if header == "" {
			g.unnamed = append(g.unnamed, i)
		} else if !slices.Contains(g.positions, i) {
			unused = append(unused, header)
			b.warnUnknown(line, header)
		}
	}
	for i, position := range g.positions {
		if position < 0 && (b.needs(i) || b.mapped(i)) {
			return nil, b.missing(i, unused)
		}
	}
	return g, nil
}

func (g *grid) noHeader(line int) error {
	names := strings.Join(g.columns.names(), ", ")
	if g.named == 0 {
		return invalid("no_header", "The file has no header row. Add one that names its columns: %s.", names)
	}
	message := fmt.Sprintf("The file has no header row that names any of the columns %s. Line %d has %s. Add a header row",
		names, line, quote(strings.Join(g.header, ", ")))
	return &optional{"no_header", message, "map its names with the option columns"}
}

// locate gives each column the header with the surest claim to it.
func (g *grid) locate() error {
	count := len(g.columns.Columns)
	g.positions = slices.Repeat([]int{-1}, count)
	ranks, rivals := make([]int, count), make([]string, count)
	for position, header := range g.header {
		for _, c := range g.columns.claims[fold(header)] {
			if c.rank > ranks[c.column] {
				g.positions[c.column], ranks[c.column], rivals[c.column] = position, c.rank, ""
			} else if c.rank == ranks[c.column] {
				rivals[c.column] = header
			}
		}
	}
	for i, rival := range rivals {
		if rival != "" {
			return invalid("duplicate_column", "The columns %s and %s both mean %s. Remove or rename one.",
				quote(g.header[g.positions[i]]), quote(rival), g.columns.Columns[i].Name)
		}
	}
	return nil
}

func (g *grid) next() (Record, error) {
	r, err := g.nextRow()
	if err != nil {
		return Record{}, err
	}
	record := g.record(r)
	if r.looksLikeTotal() {
		// "Total" may well be a product or a petrol station, but not in the last row.
		switch following, err := g.nextRow(); {
		case isEnd(err):
			return Record{Line: r.line, Rejected: problemAt(r.line, "total_row", "The last row is a total, not a record. Remove it.")}, nil
		case err != nil:
			return Record{}, err
		default:
			g.held = new(following)
		}
	}
	return record, nil
}

func (g *grid) nextRow() (row, error) {
	if held := g.held; held != nil {
		g.held = nil
		return *held, nil
	}
	for {
		if r, err := g.rows.next(); err != nil || !r.blank() && !g.repeatsHeader(r) {
			return r, err
		}
	}
}

// repeatsHeader is true where exports were joined, or printed page by page.
func (g *grid) repeatsHeader(r row) bool {
	return len(r.cells) >= g.named && slices.EqualFunc(r.cells[:g.named], g.header[:g.named], func(c cell, header string) bool {
		return strings.EqualFold(trim(c.text), header)
	})
}

func (g *grid) record(r row) Record {
	if r.broken != nil {
		return Record{Line: r.line, Rejected: r.broken}
	}
	if len(r.cells) > len(g.header) || len(r.cells) > g.named && !(row{cells: r.cells[g.named:]}).blank() {
		return Record{Line: r.line, Rejected: problemAt(r.line, "too_many_cells",
			"The row has %d cells and the header names %d. Put quotes around a value that holds the separator, or remove the extra cells.",
			len(r.cells), g.named)}
	}
	g.unnamed = slices.DeleteFunc(g.unnamed, func(position int) bool {
		filled := position < len(r.cells) && trim(r.cells[position].text) != ""
		if filled {
			g.columns.warn(problemAt(r.line, "unknown_column", "Column %d has values but no header, and is not used.", position+1))
		}
		return filled
	})
	for i, position := range g.positions {
		if position >= 0 && position < len(r.cells) {
			g.picked[i] = r.cells[position]
		} else {
			g.picked[i] = cell{absent: position < 0}
		}
	}
	return g.columns.record(r.line, g.picked)
}

var totalWords = []string{"total", "totals", "grand total", "sum", "summe", "gesamt", "итого", "всего"}

// looksLikeTotal is true of a row with a word such as "Total" and only numbers after it.
func (r row) looksLikeTotal() bool {
	first := slices.IndexFunc(r.cells, func(c cell) bool { return c.text != "" })
	if first < 0 {
		return false
	}
	label := strings.TrimSuffix(trim(r.cells[first].text), ":")
	return slices.ContainsFunc(totalWords, func(word string) bool { return strings.EqualFold(word, label) }) &&
		!slices.ContainsFunc(r.cells[first+1:], func(c cell) bool { return strings.Trim(c.text, "0123456789.,- ") != "" })
}

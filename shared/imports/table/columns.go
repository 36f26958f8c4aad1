package table

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/encoding/htmlindex"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"tiffin/shared/platform/problem"
)

// binding is a schema with one file's options applied. Every format finds its
// columns and fills its records through it.
type binding struct {
	Schema
	options  Options
	decoder  transform.Transformer
	spelling spelling
	claims   map[string][]claim // by folded header
	defaults []string
	warnings []Problem
}

// claim says that a header means a column, and how surely.
type claim struct{ column, rank int }

const (
	byAlias = iota + 1
	byName
	byMapping
)

func bind(schema Schema, options Options) (*binding, error) {
	b := &binding{
		Schema:   schema,
		options:  options,
		decoder:  transform.Nop, // lets bad UTF-8 through, to be named with its line
		spelling: spelling{dateOrder: options.DateOrder},
		claims:   map[string][]claim{},
		defaults: make([]string, len(schema.Columns)),
	}
	var faults problem.Faults
	if !slices.Contains([]Format{"", CSV, XLSX, JSONL, JSON, GeoJSON}, options.Format) {
		faults.Add("/format", "unknown_format", "The format must be csv, xlsx, jsonl, json or geojson, not %s.", quote(string(options.Format)))
	}
	if !slices.Contains([]DateOrder{"", DayFirst, MonthFirst}, options.DateOrder) {
		faults.Add("/date_order", "unknown_date_order", "date_order must be dmy or mdy, not %s.", quote(string(options.DateOrder)))
	}
	if encoding, err := htmlindex.Get(cmp.Or(options.Encoding, "utf-8")); err != nil {
		faults.Add("/encoding", "unknown_encoding", "There is no encoding %s. Use a name such as windows-1251 or utf-16le.", quote(options.Encoding))
	} else if encoding != xunicode.UTF8 {
		b.decoder = encoding.NewDecoder()
	}
	index := func(at problem.Pointer, name string) int {
		i := schema.Index(name)
		if i < 0 {
			faults.Add(at, "unknown_column", "There is no column %s.%s", quote(name), suggest(name, b.names()))
		}
		return i
	}
	for _, name := range slices.Sorted(maps.Keys(options.Columns)) {
		at, header := problem.Pointer("/columns").At(name), fold(options.Columns[name])
		if i := index(at, name); header == "" {
			faults.Add(at, "required", "Name the file's column that holds %s.", quote(name))
		} else if i >= 0 {
			b.claims[header] = append(b.claims[header], claim{i, byMapping})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(options.Defaults)) {
		at, value := problem.Pointer("/defaults").At(name), cell{text: trim(options.Defaults[name])}
		if i := index(at, name); i >= 0 && value.text != "" {
			var bad *flaw
			if b.defaults[i], bad = b.spelling.canonical(schema.Columns[i].Type, value); bad != nil {
				faults.Add(at, bad.code, "%s", bad.message(name, value.text))
			}
		}
	}
	b.claimUnmapped()
	return b, faults.Err()
}

// claimUnmapped lets columns be found by name and alias, where the options have
// not spoken for the column or the header.
func (b *binding) claimUnmapped() {
	add := func(header string, c claim) {
		if _, mapped := b.options.Columns[b.Columns[c.column].Name]; !mapped && b.claims[fold(header)] == nil {
			b.claims[fold(header)] = []claim{c}
		}
	}
	for i, column := range b.Columns {
		add(column.Name, claim{i, byName})
	}
	for i, column := range b.Columns {
		for _, alias := range column.Aliases {
			add(alias, claim{i, byAlias})
		}
	}
}

func (b *binding) names() []string {
	names := make([]string, len(b.Columns))
	for i, column := range b.Columns {
		names[i] = column.Name
	}
	return names
}

// needs reports whether a file must have the column.
func (b *binding) needs(column int) bool {
	return b.Columns[column].Required && b.defaults[column] == ""
}

func (b *binding) mapped(column int) bool {
	_, mapped := b.options.Columns[b.Columns[column].Name]
	return mapped
}

// missing is the fault of a file that has the unused headers but not the column.
func (b *binding) missing(column int, unused []string) error {
	name := b.Columns[column].Name
	if header, mapped := b.options.Columns[name]; mapped {
		return invalid("missing_column", "The option columns takes %s from %s, but the file has no such column.%s",
			name, quote(header), suggest(header, unused))
	}
	return &optional{"missing_column", fmt.Sprintf("The file has no column %s.%s Rename a column", name, suggest(name, unused)), "map it with the option columns"}
}

func (b *binding) warn(warning *Problem) {
	if len(b.warnings) < problem.MaxFaults {
		b.warnings = append(b.warnings, *warning)
	}
}

func (b *binding) warnUnknown(line int, header string) {
	b.warn(problemAt(line, "unknown_column", "The column %s is not used.%s", quote(header), suggest(header, b.names())))
}

// record makes a record of a row's cells, given in the schema's order.
func (b *binding) record(line int, cells []cell) Record {
	record := Record{Line: line, Cells: make([]string, len(cells))}
	for i, c := range cells {
		column := &b.Columns[i]
		if c.absent {
			record.Cells[i] = b.defaults[i]
		} else if c.text = trim(c.text); c.text != "" {
			var bad *flaw
			if record.Cells[i], bad = b.spelling.canonical(column.Type, c); bad != nil {
				found := Problem{line, bad.code, bad.message(column.Name, c.text)}
				if !column.Lenient {
					return Record{Line: line, Rejected: new(found)}
				}
				if record.Doubts = append(record.Doubts, found); !bad.misleads() {
					record.Cells[i] = c.text
				}
			}
		}
		if record.Cells[i] == "" && column.Required && !column.Lenient {
			return Record{Line: line, Rejected: problemAt(line, "missing_value", "%s is empty, and every row needs it.", column.Name)}
		}
	}
	return record
}

// fold keeps of a header what tells it from others: "External ID" is external_id.
// The @ stays, since OpenStreetMap exports have both id and @id.
func fold(header string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '@' || r == '#' {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(header))
}

// suggest returns a sentence, with a space before it, that names the candidate
// nearest to name.
func suggest(name string, candidates []string) string {
	if len(candidates) == 0 {
		return ""
	}
	clip := func(s string) string { s = fold(s); return s[:min(len(s), 100)] }
	want := clip(name)
	distance := func(candidate string) float64 {
		have := clip(candidate)
		return float64(levenshtein.ComputeDistance(want, have)) / float64(max(len(want), len(have), 1))
	}
	nearest := slices.MinFunc(candidates, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
	return fmt.Sprintf(" The nearest match is %s.", quote(nearest))
}

// trim also removes what is invisible and comes along with pasted text.
func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\u200e' || r >= '\u202a' && r <= '\u202c'
	})
}

package table

import (
	"regexp"
	"slices"
	"strings"
)

const separators = ",;\t|"

// Excel's hint. A file that was saved again has it quoted, or padded with cells.
var sepLine = regexp.MustCompile(`(?i)^"?sep=([\t[:punct:]])"?[,;\t ]*$`)

// csvRows splits separated text into rows. encoding/csv would not do: by the time
// it reports a stray quote, it has consumed the good rows that follow.
type csvRows struct {
	lines     *lines
	separator byte
	width     int // of the header, once it is known
	cells     []cell
}

func openCSV(text *lines, columns *binding) (records, error) {
	candidates, err := separatorsOf(text)
	if err != nil {
		return nil, err
	}
	c := &csvRows{lines: text}
	search := headerSearch{columns: columns}
	var separator byte
	var end int
	for at := 0; at < headerWindow && !search.certain(); at++ {
		if _, err := text.peek(at); isEnd(err) {
			break
		} else if err != nil {
			return nil, err
		}
		for _, c.separator = range []byte(candidates) {
			r, span, err := c.parse(at)
			if err != nil {
				return nil, err
			}
			if search.offer(r) {
				separator, end = c.separator, at+span
			}
		}
	}
	g, err := newGrid(c, search)
	if err != nil {
		return nil, err
	}
	text.drop(end)
	c.separator, c.width = separator, len(search.best.cells)
	// Spreadsheets choose the separator that is not their decimal mark.
	columns.spelling.decimalMark = map[byte]byte{',': '.', ';': ','}[separator]
	return g, nil
}

// separatorsOf moves to the first line that counts, and says what may separate cells.
func separatorsOf(text *lines) (string, error) {
	for {
		line, err := text.peek(0)
		if isEnd(err) {
			return separators, nil
		} else if err != nil {
			return "", err
		}
		if hint := sepLine.FindStringSubmatch(line); hint != nil {
			text.drop(1)
			return hint[1], nil
		}
		if strings.Trim(line, separators+" ") != "" {
			return separators, nil
		}
		text.drop(1)
	}
}

func (c *csvRows) next() (row, error) {
	r, span, err := c.parse(0)
	if err != nil {
		return row{}, err
	}
	c.lines.drop(span)
	if len(r.cells) == 1 && c.width > 2 && !r.blank() {
		r.broken = problemAt(r.line, "too_few_cells", "The line %s has no %q in it, while the header has %d cells. If it is a note, remove it.",
			quote(r.cells[0].text), string(c.separator), c.width)
	}
	return r, nil
}

// parse reads the row that starts at lines ahead, and says how many lines it
// spans. A row with a stray quote spans one, so that the next is read afresh.
func (c *csvRows) parse(at int) (r row, span int, err error) {
	rest, err := c.lines.peek(at)
	if err != nil {
		return row{}, 0, err
	}
	r.line, span = c.lines.number+at, 1
	c.cells = c.cells[:0]
	for more := true; more; {
		if len(c.cells) == MaxColumns {
			return row{}, 0, tooManyColumns(r.line)
		}
		text, after, found := strings.Cut(rest, string(rune(c.separator)))
		if opened, ok := strings.CutPrefix(strings.TrimLeft(text, " "), `"`); ok && !startsWithQuotation(opened) {
			start := rest[len(text)-len(opened):]
			var closed bool
			if text, after, closed, err = c.quoted(start, at, &span); err != nil {
				return row{}, 0, err
			}
			after = strings.TrimLeft(after, " ")
			if found = after != ""; !closed || found && after[0] != c.separator {
				return strayQuote(r.line, `"`+start), 1, nil
			} else if found {
				after = after[1:]
			}
		}
		c.cells = append(c.cells, cell{text: text})
		rest, more = after, found
	}
	if span > 1 && c.areRows(c.lines.ahead[at:at+span]) {
		return strayQuote(r.line, c.lines.ahead[at]), 1, nil
	}
	r.cells = c.cells
	return r, span, nil
}

// quoted reads a quoted cell from just after its opening quote. It adds to span
// the further lines that it takes.
func (c *csvRows) quoted(rest string, at int, span *int) (text, after string, closed bool, err error) {
	var joined strings.Builder
	for {
		part, after, found := strings.Cut(rest, `"`)
		switch {
		case found && strings.HasPrefix(after, `"`):
			joined.WriteString(rest[:len(part)+1])
			rest = after[1:]
		case found && joined.Len() == 0:
			return part, after, true, nil
		case found:
			return joined.String() + part, after, true, nil
		default:
			joined.WriteString(part)
			joined.WriteByte('\n')
			if *span == maxRowLines || totalLength(c.lines.ahead[at:at+*span]) > MaxRecordBytes {
				return "", "", false, nil
			}
			if rest, err = c.lines.peek(at + *span); isEnd(err) {
				return "", "", false, nil
			} else if err != nil {
				return "", "", false, err
			}
			*span++
		}
	}
}

func totalLength(lines []string) (n int) {
	for _, line := range lines {
		n += len(line)
	}
	return n
}

// startsWithQuotation recognises an unquoted cell such as `"Lotus" Tea House`,
// given what follows its first quote.
func startsWithQuotation(opened string) bool {
	_, after, found := strings.Cut(opened, `"`)
	return found && strings.TrimSpace(after) != "" && !strings.Contains(after, `"`)
}

// areRows reports whether each line of what parsed as one row is a whole row by
// itself, with a number where the others have one. Then two stray quotes happened
// to pair up; a description of several lines has no such shape.
func (c *csvRows) areRows(lines []string) bool {
	numeric := slices.Repeat([]bool{true}, c.width)
	for _, line := range lines {
		if line == "" {
			continue
		}
		cells := strings.SplitN(line, string(rune(c.separator)), c.width+1)
		if len(cells) != c.width {
			return false
		}
		for i, text := range cells {
			numeric[i] = numeric[i] && allDigits(strings.Map(dropPunctuation, text))
		}
	}
	return slices.Contains(numeric, true)
}

func dropPunctuation(r rune) rune {
	if strings.ContainsRune(" .,-", r) {
		return -1
	}
	return r
}

func strayQuote(line int, near string) row {
	return row{line: line, broken: problemAt(line, "stray_quote",
		`A quote in %s is not closed where its cell ends. Remove it, or put the cell in quotes and write each quote within as "".`, quote(near))}
}

package table

import (
	"encoding/csv"
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWhatACSVWriterWritesComesBack(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	schema := Schema{Columns: []Column{{Name: "a"}, {Name: "b"}, {Name: "c"}}}
	rapid.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOf(rapid.SliceOfN(rapid.StringMatching(`[x"][ xя,;|\t"]{0,5}(\n\n?)?[y",]`), 3, 3)).Draw(t, "rows")
		var file strings.Builder
		w := csv.NewWriter(&file)
		w.Comma = rapid.SampledFrom([]rune(separators)).Draw(t, "separator")
		w.UseCRLF = rapid.Bool().Draw(t, "crlf")
		if err := w.WriteAll(append([][]string{{"a", "b", "c"}}, rows...)); err != nil {
			t.Fatal(err)
		}
		records, _, err := readAll(strings.NewReader(file.String()), schema, Options{Format: CSV})
		if err != nil || !slices.EqualFunc(records, rows, func(r Record, cells []string) bool { return slices.Equal(r.Cells, cells) }) {
			t.Fatalf("%q gave %v, %v", file.String(), records, err)
		}
	})
}

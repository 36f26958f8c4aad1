package packed

import (
	"slices"
	"strings"
	"testing"

	"tiffin/shared/platform/ident"
)

// Published versions outlive a release. If this fails, raise Format.
func TestGoldenBytes(t *testing.T) {
	const a, b = "aaaaaaaaaaaa", "bbbbbbbbbbbb"
	rows := []Row{{ident.ID([]byte(a)), 1, 300, 2}, {ident.ID([]byte(b)), 2, 0, 0}}
	items, buckets, err := Pack([]Board{{"lisbon", Summary{new(1.5), new(9), map[string]float64{"bike": 2}}, rows}})
	want := []string{
		"\x01" + `{"regions":[{"id":"lisbon","participants":2,"first_page":2,"summary":{"median_orders":1.5,"top_tenth_orders":9,"median_by_vehicle":{"bike":2}}}]}`,
		"\x01" + a + "\x00\x00\x01\xac\x02" + b + "\x00\x01\x02\x00",
		"\x01" + a + "\x01\xac\x02\x02" + b + "\x02\x00\x00",
	}
	if err != nil || buckets != 1 || !slices.EqualFunc(items, want, func(item []byte, text string) bool { return string(item) == text }) {
		t.Fatalf("got %q, %d buckets, %v", items, buckets, err)
	}
	if got := BucketOf(ident.ID{0, 0, 1, 2}, 100); got != 59 {
		t.Errorf("258 falls in item %d", got)
	}
	if got := (Region{FirstPage: 7}).PageOf(400); got != 9 {
		t.Errorf("row 400 is in item %d", got)
	}

	if got, err := ReadPage(items[2]); err != nil || !slices.Equal(got, rows) {
		t.Errorf("read back %v, %v", got, err)
	}
	if got, found, err := Find(items[1], rows[1].ID); err != nil || !found || got != (Standing{Row: 1, Position: 2}) {
		t.Errorf("found %+v, %v, %v", got, found, err)
	}
}

func TestADamagedItemIsAnError(t *testing.T) {
	for item, says := range map[string]string{"": "cut short", "\x01aaaa": "cut short", "\x01aaaaaaaaaaaa\x01\xac": "cut short", "\x02": "format 2"} {
		if _, err := ReadPage([]byte(item)); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%q: %v", item, err)
		}
	}
}

package account

import (
	"strings"
	"testing"

	"tiffin/shared/courier/feed"
)

func TestAnExportedFeedIsBoundedByItsBytes(t *testing.T) {
	long := feed.Entry{Text: strings.Repeat("<", 1000)} // six bytes each in JSON
	for size, want := range map[int]int{5000: 0, 13_000: 2, 20_000: 3} {
		if got := len(fitting([]feed.Entry{long, long, long}, size)); got != want {
			t.Errorf("%d entries fit in %d bytes, want %d", got, size, want)
		}
	}
}

package block

import (
	"slices"
	"testing"
)

func TestBlocksComeAfterWhatTheyNeed(t *testing.T) {
	for i, b := range All {
		for _, needed := range b.Needs() {
			if !slices.Contains(All[:i], needed) {
				t.Errorf("%s comes before %s", b, needed)
			}
		}
	}
}

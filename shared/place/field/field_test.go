package field

import (
	"strings"
	"testing"

	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/problem"
	"tiffin/shared/platform/problem/faulttest"
)

func TestRequired(t *testing.T) {
	for _, test := range []struct{ input, want, faults string }{
		{" Cold \u00a0soup\n", "Cold soup", ""},
		{strings.Repeat("щ", 10), strings.Repeat("щ", 10), ""},
		{strings.Repeat("щ", 11), strings.Repeat("щ", 11), "too_long@/name"},
		{" \t", "", "required@/name"},
		{"a\x00b", "a\x00b", "control_character@/name"},
	} {
		var faults problem.Faults
		if got := Required(&faults, "/name", "The name", test.input, 10); got != test.want {
			t.Errorf("%q: got %q", test.input, got)
		}
		faulttest.Want{Faults: test.faults}.Check(t, faults, nil)
	}
}

func TestWhole(t *testing.T) {
	for input, want := range map[jsonin.Text]int{
		"3000": 3000, " 3\u00a0000 ": 3000, "3000.0": 3000, "5000": 5000,
		"3.000": 0, "3,000": 0, "2.5": 0, "-1": 0, "0": 0, "5001": 0, "1e3": 0, "3 km": 0, "99999999999999999999": 0,
	} {
		var faults problem.Faults
		if got, ok := Whole(&faults, "", "It", input, 1, 5000); got != want || ok != (want > 0) || ok != (len(faults) == 0) {
			t.Errorf("%q: got %d, %v, %v", input, got, ok, faults)
		}
	}
}

package privacy

import "testing"

func TestTheWholeTable(t *testing.T) {
	ties := [...]Tie{Stranger, Friend, Blocked, Self}
	for mode, want := range map[Mode][len(ties)]Sight{
		Open:      {Public, Public, Hidden, Public},
		Closed:    {Outline, Full, Hidden, Full},
		Anonymous: {Hidden, Hidden, Hidden, Full},
		"":        {Hidden, Hidden, Hidden, Hidden},
	} {
		for i, tie := range ties {
			if got := See(mode, tie); got != want[i] {
				t.Errorf("See(%q, tie %d) = %d, want %d", mode, tie, got, want[i])
			}
		}
	}
}

package menu

import "tiffin/shared/platform/problem"

// checkNesting finds groups that contain themselves or go too deep. It visits
// each group once, because the paths through shared groups grow exponentially.
func checkNesting(faults *problem.Faults, groups []Group) {
	w := walker{faults: faults, groups: groups, index: map[string]int{}, levels: make([]int, len(groups))}
	for i, group := range groups {
		if _, taken := w.index[group.ID]; !taken && group.ID != "" {
			w.index[group.ID] = i
		}
	}
	for i := range groups {
		w.measure(i)
	}
}

const (
	unvisited = 0
	visiting  = -1
)

type walker struct {
	faults *problem.Faults
	groups []Group
	index  map[string]int // by ID
	levels []int          // by index: unvisited, visiting, or the result of measure
}

// measure returns the levels in a group, counting itself.
func (w *walker) measure(i int) int {
	if w.levels[i] != unvisited {
		return w.levels[i]
	}
	w.levels[i] = visiting
	group, below := w.groups[i], 0
	for j, option := range group.Options {
		for k, id := range option.OptionGroups {
			inner, listed := w.index[id]
			if !listed {
				continue
			}
			levels := w.measure(inner)
			if levels == visiting {
				w.faults.Add(groupsAt.At(i, "options", j, "option_groups", k), "cycle",
					"The option %.40q leads back to the group %.40q, which contains it, so a guest would never finish choosing.", option.Name, id)
			}
			below = max(below, levels)
		}
	}
	w.levels[i] = below + 1
	// The groups around this one are too deep as well, but for the same reason.
	if below == MaxLevels {
		w.faults.Add(groupsAt.At(i), "too_deep", "From %.40q, option groups go more than %d levels deep. Offer some of them on the dish itself.", group.Name, MaxLevels)
	}
	return w.levels[i]
}

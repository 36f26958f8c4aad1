package leaderboard

import (
	"bytes"
	"cmp"
	"slices"

	"tiffin/shared/courier/leaderboard/packed"
)

// Rank sorts rows by orders and gives them positions. Ties share a position, as in
// 1, 2, 2, 4, and are ordered by ID, so they keep one order from version to version.
func Rank(rows []packed.Row) {
	slices.SortFunc(rows, func(a, b packed.Row) int {
		if order := cmp.Compare(b.Orders, a.Orders); order != 0 {
			return order
		}
		return bytes.Compare(a.ID[:], b.ID[:])
	})
	first := 0 // of the rows with these orders
	for i, row := range rows {
		if row.Orders != rows[first].Orders {
			first = i
		}
		rows[i].Position = first + 1
	}
}

// MaxTop is the most rows that a board shows from its top.
const MaxTop = 50

// Window is how much of a board to show.
type Window struct {
	Top    int // rows from the top
	Around int // rows on each side of the viewer's
}

// absent is the row of a viewer who is not on a board.
const absent = -1

// rows returns the numbers of the rows to show, rising and without repeats.
func (w Window) rows(total, mine int) (numbers []int) {
	top := min(w.Top, total)
	for n := range top {
		numbers = append(numbers, n)
	}
	if mine != absent {
		for n := max(top, mine-w.Around); n < min(total, mine+w.Around+1); n++ {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

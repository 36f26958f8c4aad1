package rebuild

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"

	"tiffin/shared/courier/leaderboard"
	"tiffin/shared/courier/leaderboard/packed"
	"tiffin/shared/platform/ident"
)

// tally adds up a week's records. Its size follows the couriers, not the records,
// so a warehouse may send the same days again and again.
type tally struct {
	lines  map[lineKey]*[7]cell
	labels []string // regions and vehicles, which cells refer to by index
	index  map[string]uint32
}

type lineKey struct {
	identity ident.ID
	region   uint32
}

type cell struct {
	profile ident.ID
	orders  uint32
	vehicle uint32
}

func newTally() *tally {
	return &tally{lines: map[lineKey]*[7]cell{}, labels: []string{""}, index: map[string]uint32{"": 0}}
}

func (t *tally) label(text string) uint32 {
	n, known := t.index[text]
	if !known {
		n = uint32(len(t.labels))
		t.labels, t.index[text] = append(t.labels, text), n
	}
	return n
}

// add replaces the day's earlier record, if there is one. The day stays with the profile
// that first had it, so what an erased courier delivered never passes to their next profile.
func (t *tally) add(r record) {
	key := lineKey{r.identity, t.label(r.region)}
	days := t.lines[key]
	if days == nil {
		days = new([7]cell)
		t.lines[key] = days
	}
	days[r.day] = cell{cmp.Or(days[r.day].profile, r.profile), uint32(r.orders), t.label(r.vehicle)}
}

// share is some of a courier's orders: those in one region with one vehicle.
type share struct {
	profile         ident.ID
	region, vehicle uint32
	orders          int
}

// shares returns the orders by courier, with those of an absorbed profile given to its heir.
func (t *tally) shares(absorbed map[ident.ID]ident.ID) []share {
	shares := make([]share, 0, len(t.lines))
	for key, days := range t.lines {
		for _, day := range days {
			if day.profile.IsZero() {
				continue
			}
			next := share{cmp.Or(absorbed[day.profile], day.profile), key.region, day.vehicle, int(day.orders)}
			if n := len(shares) - 1; n >= 0 && shares[n].profile == next.profile && shares[n].region == next.region && shares[n].vehicle == next.vehicle {
				shares[n].orders += next.orders
			} else {
				shares = append(shares, next)
			}
		}
	}
	slices.SortFunc(shares, func(a, b share) int { return bytes.Compare(a.profile[:], b.profile[:]) })
	return shares
}

// boards ranks each courier, with all their orders, in the region where they delivered most.
func (t *tally) boards(absorbed map[ident.ID]ident.ID) []packed.Board {
	rows := map[string][]packed.Row{}
	byVehicle := map[string]map[string][]int{}
	for rest := t.shares(absorbed); len(rest) > 0; {
		n, orders := 0, 0
		for ; n < len(rest) && rest[n].profile == rest[0].profile; n++ {
			orders += rest[n].orders
		}
		region := t.most(rest[:n], func(s share) uint32 { return s.region })
		rows[region] = append(rows[region], packed.Row{ID: rest[0].profile, Orders: orders})
		if vehicle := t.most(rest[:n], func(s share) uint32 { return s.vehicle }); vehicle != "" {
			if byVehicle[region] == nil {
				byVehicle[region] = map[string][]int{}
			}
			byVehicle[region][vehicle] = append(byVehicle[region][vehicle], orders)
		}
		rest = rest[n:]
	}
	var boards []packed.Board
	for _, region := range slices.Sorted(maps.Keys(rows)) {
		leaderboard.Rank(rows[region])
		boards = append(boards, packed.Board{Region: region, Summary: summarize(rows[region], byVehicle[region]), Rows: rows[region]})
	}
	return boards
}

// most returns the label with the most orders behind it; of equals, the first by name.
func (t *tally) most(shares []share, label func(share) uint32) (best string) {
	most := -1
	for _, candidate := range shares {
		name, orders := t.labels[label(candidate)], 0
		for _, s := range shares {
			if label(s) == label(candidate) {
				orders += s.orders
			}
		}
		if name != "" && (orders > most || orders == most && name < best) {
			best, most = name, orders
		}
	}
	return best
}

// digest is equal for two versions that differ in nothing but their changes in position.
func digest(boards []packed.Board) (string, error) {
	hash := sha256.New()
	var line []byte
	for _, board := range boards {
		if err := json.NewEncoder(hash).Encode([]any{board.Region, board.Summary, len(board.Rows)}); err != nil {
			return "", err
		}
		for _, row := range board.Rows {
			line = binary.AppendUvarint(append(line[:0], row.ID[:]...), uint64(row.Orders))
			hash.Write(line)
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// Package packed is the stored form of one version of a week's leaderboard.
//
// A version is a run of immutable items of about 4 KB, numbered from 0:
//
//	0         the manifest: each region's size, summary and first page
//	1 to B    buckets, which find a courier's standing by a hash of their ID
//	the rest  pages of 200 rows in rank order, region after region
//
// A row per courier would cost a write unit each. These cost about one for every 23,
// and a read takes a bucket and a few pages whatever the size of the board.
//
// Each item starts with the byte [Format]. The manifest goes on as JSON. In the
// others, each record is a 12-byte profile ID and then unsigned varints.
package packed

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"tiffin/shared/platform/ident"
)

// Format is the version of this encoding.
const Format = 1

// ManifestItem is the number of the manifest.
const ManifestItem = 0

// Both keep nearly every item within one read unit for boards of up to two million.
const (
	RowsPerPage       = 200
	couriersPerBucket = 170
)

// Row is one line of a region's board.
type Row struct {
	ID       ident.ID
	Position int
	Orders   int
	Previous int // the position in the version before; 0 for a newcomer
}

// Standing is where a courier ranks.
type Standing struct {
	Region   int // index into the manifest's regions
	Row      int // counted from 0
	Position int
	Orders   int
}

// Summary gives newcomers a yardstick. A figure with too few couriers behind it is nil.
type Summary struct {
	MedianOrders    *float64           `json:"median_orders,omitempty"`
	TopTenthOrders  *int               `json:"top_tenth_orders,omitempty"`
	MedianByVehicle map[string]float64 `json:"median_by_vehicle"`
}

// Board is one region's ranking.
type Board struct {
	Region  string
	Summary Summary
	Rows    []Row
}

// Manifest lists a version's regions.
type Manifest struct {
	Regions []Region `json:"regions"`
}

// Region says where a region's rows are.
type Region struct {
	ID           string  `json:"id"`
	Participants int     `json:"participants"`
	FirstPage    int     `json:"first_page"`
	Summary      Summary `json:"summary"`
}

// PageOf returns the number of the item that holds a row.
func (r Region) PageOf(row int) int { return r.FirstPage + row/RowsPerPage }

// BucketOf returns the number of the item that holds a courier's standing, if they have one.
func BucketOf(id ident.ID, buckets int) int { return 1 + id.Shard(buckets) }

// Pack returns a version's items and how many of them are buckets. The same boards
// always give the same bytes.
func Pack(boards []Board) (items [][]byte, buckets int, err error) {
	couriers := 0
	for _, board := range boards {
		couriers += len(board.Rows)
	}
	buckets = couriers/couriersPerBucket + 1
	for range 1 + buckets {
		items = append(items, []byte{Format})
	}
	var manifest Manifest
	for index, board := range boards {
		region := Region{board.Region, len(board.Rows), len(items), board.Summary}
		manifest.Regions = append(manifest.Regions, region)
		for n, row := range board.Rows {
			page, bucket := region.PageOf(n), BucketOf(row.ID, buckets)
			if page == len(items) {
				items = append(items, []byte{Format})
			}
			items[page] = appendRecord(items[page], row.ID, row.Position, row.Orders, row.Previous)
			items[bucket] = appendRecord(items[bucket], row.ID, index, n, row.Position, row.Orders)
		}
	}
	text, err := json.Marshal(manifest)
	items[ManifestItem] = append(items[ManifestItem], text...)
	return items, buckets, err
}

// ReadManifest decodes a version's first item.
func ReadManifest(item []byte) (m Manifest, err error) {
	if item, err = payload(item); err == nil {
		err = json.Unmarshal(item, &m)
	}
	return m, err
}

// ReadPage decodes a page.
func ReadPage(item []byte) (rows []Row, err error) {
	err = readRecords(item, 3, func(id ident.ID, n []int) { rows = append(rows, Row{id, n[0], n[1], n[2]}) })
	return rows, err
}

// Find looks for a courier in their bucket.
func Find(bucket []byte, courier ident.ID) (s Standing, found bool, err error) {
	err = readRecords(bucket, 4, func(id ident.ID, n []int) {
		if id == courier {
			s, found = Standing{n[0], n[1], n[2], n[3]}, true
		}
	})
	return s, found, err
}

func appendRecord(item []byte, id ident.ID, numbers ...int) []byte {
	item = append(item, id[:]...)
	for _, n := range numbers {
		item = binary.AppendUvarint(item, uint64(n))
	}
	return item
}

var errCorrupt = errors.New("a leaderboard item is cut short")

func readRecords(item []byte, width int, visit func(ident.ID, []int)) error {
	rest, err := payload(item)
	numbers := make([]int, width)
	for len(rest) > 0 {
		if len(rest) < ident.Size {
			return errCorrupt
		}
		id := ident.ID(rest)
		rest = rest[ident.Size:]
		for i := range numbers {
			value, size := binary.Uvarint(rest)
			if size <= 0 {
				return errCorrupt
			}
			numbers[i], rest = int(value), rest[size:]
		}
		visit(id, numbers)
	}
	return err
}

func payload(item []byte) ([]byte, error) {
	if len(item) == 0 {
		return nil, errCorrupt
	}
	if item[0] != Format {
		return nil, fmt.Errorf("a leaderboard item has format %d, and this release reads %d", item[0], Format)
	}
	return item[1:], nil
}

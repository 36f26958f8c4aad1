package geo

import (
	"fmt"
	"math"
	"slices"

	"github.com/peterstace/simplefeatures/geom"
	"github.com/peterstace/simplefeatures/rtree"
)

// Position is a longitude and then a latitude, in GeoJSON's order.
type Position [2]float64

func (p Position) String() string { return fmt.Sprintf("latitude %.6f, longitude %.6f", p[1], p[0]) }

// Ring is a closed line: its last position repeats its first.
type Ring []Position

// Polygon is an outline, running counterclockwise, and then its holes, running clockwise.
type Polygon []Ring

// onEdge is how near an edge, in degrees, counts as on it: about a hundredth
// of a millimetre, so that rounding opens no gap between two neighbours.
const onEdge = 1e-10

// contains counts the edges that a ray to the east crosses.
func (p Polygon) contains(point Position) bool {
	inside := false
	for _, ring := range p {
		for i := 1; i < len(ring); i++ {
			a, b := ring[i-1], ring[i]
			if point[1] < min(a[1], b[1]) || point[1] > max(a[1], b[1]) {
				continue
			}
			if touches(a, b, point) {
				return true
			}
			if (a[1] > point[1]) != (b[1] > point[1]) && (turn(a, b, point) > 0) == (b[1] > a[1]) {
				inside = !inside
			}
		}
	}
	return inside
}

// turn is positive if c lies left of the line from a to b, and negative if right.
func turn(a, b, c Position) float64 { return (b[0]-a[0])*(c[1]-a[1]) - (b[1]-a[1])*(c[0]-a[0]) }

// touches reports whether the point lies on the edge from a to b.
func touches(a, b, point Position) bool {
	return Ring{a, b}.bounds().Contains(point[1], point[0]) &&
		math.Abs(turn(a, b, point)) <= onEdge*math.Hypot(b[0]-a[0], b[1]-a[1])
}

func (p Polygon) intersects(other Polygon) bool {
	return geom.Intersects(p.geometry().AsGeometry(), other.geometry().AsGeometry())
}

func (p Polygon) geometry() geom.Polygon {
	rings := make([]geom.LineString, len(p))
	for i, ring := range p {
		rings[i] = ring.geometry()
	}
	return geom.NewPolygon(rings)
}

// holesFit reports whether every hole lies inside the outline and outside the
// other holes. The library judges a hole by its first point alone, and so
// misses one that touches another ring just there. Two rings may touch only
// once, so asking again from each ring's second point settles it.
func (p Polygon) holesFit() bool {
	if len(p) == 1 {
		return true
	}
	turned := make(Polygon, len(p))
	for i, ring := range p {
		turned[i] = slices.Concat(ring[1:], ring[1:2])
	}
	return p.geometry().Validate() == nil && turned.geometry().Validate() == nil
}

func (r Ring) geometry() geom.LineString {
	flat := make([]float64, 0, 2*len(r))
	for _, p := range r {
		flat = append(flat, p[0], p[1])
	}
	return geom.NewLineString(geom.NewSequence(flat, geom.DimXY))
}

func (r Ring) bounds() Bounds {
	all := Bounds{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	for _, p := range r {
		all = all.union(Bounds{p[0], p[1], p[0], p[1]})
	}
	return all
}

func (r Ring) clockwise() bool {
	sum := 0.0
	for i := 2; i < len(r); i++ {
		sum += turn(r[0], r[i-1], r[i])
	}
	return sum < 0
}

// crossing returns a place where the ring meets itself, if there is one. The
// library says only that it does, which is of no help in a long outline.
func (r Ring) crossing() (where Position, found bool) {
	edges := len(r) - 1
	box := func(i int) rtree.Box {
		b := r[i : i+2].bounds()
		return rtree.Box{MinX: b.West, MinY: b.South, MaxX: b.East, MaxY: b.North}
	}
	items := make([]rtree.BulkItem, edges)
	for i := range items {
		items[i] = rtree.BulkItem{Box: box(i), RecordID: i}
	}
	tree := rtree.BulkLoad(items)
	for i := 0; i < edges && !found; i++ {
		_ = tree.RangeSearch(box(i), func(j int) error { // fails only if this function does
			if j != i && !found {
				where, found = meeting(r[i], r[i+1], r[j], r[j+1], (j+1)%edges == i)
			}
			return nil
		})
	}
	return where, found
}

// meeting returns where the edge a-b crosses the edge c-d or starts on it. An
// edge that follows c-d starts on it by right.
func meeting(a, b, c, d Position, follows bool) (Position, bool) {
	if from, to := turn(c, d, a), turn(c, d, b); from*to < 0 && turn(a, b, c)*turn(a, b, d) < 0 {
		share := from / (from - to)
		return Position{a[0] + share*(b[0]-a[0]), a[1] + share*(b[1]-a[1])}, true
	}
	return a, !follows && touches(c, d, a)
}

package geo

import (
	"encoding/json"
	"flag"
	"strings"
	"testing"

	"github.com/peterstace/simplefeatures/geom"
	"pgregory.net/rapid"
)

// A small grid makes the hard cases common: points on edges, rays through
// corners, and outlines that double back.
func TestAnyOutlineAgreesWithTheLibrary(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	position := rapid.Custom(func(t *rapid.T) Position {
		return Position{float64(rapid.IntRange(0, 6).Draw(t, "lon")), float64(rapid.IntRange(0, 6).Draw(t, "lat"))}
	})
	rapid.Check(t, func(t *rapid.T) {
		ring := Ring(rapid.SliceOfN(position, 3, 7).Draw(t, "ring"))
		data, _ := json.Marshal(ring)
		shape := Polygon{append(ring, ring[0])}.geometry()
		area, faults := ParseArea([]byte(polygon(string(data))))
		if valid := shape.Validate() == nil; valid != (len(faults) == 0) {
			t.Fatalf("valid is %v, with faults %v", valid, faults)
		}
		if len(faults) > 0 {
			if faults[0].Code == "self_crossing" && !strings.Contains(faults[0].Message, "latitude") {
				t.Fatalf("the crossing is not located: %v", faults)
			}
			return
		}
		for i := range 13 * 13 {
			point := geom.XY{X: float64(i%13) / 2, Y: float64(i/13) / 2}
			if want := geom.Intersects(shape.AsGeometry(), point.AsPoint().AsGeometry()); area.Contains(point.Y, point.X) != want {
				t.Fatalf("%v: want %v", point, want)
			}
		}
	})
}

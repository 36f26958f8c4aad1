package geo

import (
	"bytes"
	"encoding/json"
	"math"
	"slices"
	"strings"

	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/problem"
)

const (
	maxDepth = 4     // of collections inside collections
	maxHoles = 1_000 // in one polygon, since they are compared in pairs
)

// Limits bounds what [Read] accepts.
type Limits struct {
	Features int
	Points   int // in one feature, not counting those that close a ring
}

// Feature is a GeoJSON Feature, or a geometry that stands alone.
type Feature struct {
	Pointer    problem.Pointer
	Properties json.RawMessage // as sent; nil if there are none
	Polygons   []Polygon       // the valid ones
}

// Read takes a Polygon, MultiPolygon, GeometryCollection, Feature or
// FeatureCollection. Rings may wind either way, and an open one is closed with
// a warning. Features come back even when there are faults, so that the caller
// can check their properties too.
func Read(data []byte, limits Limits) (features []Feature, faults, warnings problem.Faults) {
	var whole json.RawMessage
	if faults, _ := jsonin.Decode(data, &whole); len(faults) > 0 {
		return nil, faults, nil
	}
	r := reader{limits: limits}
	switch root, ok := r.object("", whole); {
	case !ok:
	case root.is("FeatureCollection"):
		r.collection(root)
	default:
		r.feature("", root)
	}
	return r.features, r.faults, r.warnings
}

type reader struct {
	limits           Limits
	features         []Feature
	faults, warnings problem.Faults
	room             int // points that the current feature may still have
}

// object is any GeoJSON object. Other members, such as bbox, mean nothing here.
type object struct {
	Type        string          `json:"type"`
	Features    json.RawMessage `json:"features"`
	Geometry    json.RawMessage `json:"geometry"`
	Geometries  json.RawMessage `json:"geometries"`
	Coordinates json.RawMessage `json:"coordinates"`
	Properties  json.RawMessage `json:"properties"`
}

func (o object) is(kind string) bool { return strings.EqualFold(o.Type, kind) }

func (r *reader) object(at problem.Pointer, raw json.RawMessage) (o object, ok bool) {
	if json.Unmarshal(raw, &o) != nil || o.Type == "" {
		r.faults.Add(at, "not_geojson", `This must be a GeoJSON object with a "type", such as a Polygon.`)
		return o, false
	}
	return o, true
}

func (r *reader) list(at problem.Pointer, raw json.RawMessage, of string) (elements []json.RawMessage) {
	if json.Unmarshal(raw, &elements) != nil || len(elements) == 0 {
		r.faults.Add(at, "not_geojson", "This must be a list of one or more %s.", of)
	}
	return elements
}

func (r *reader) collection(o object) {
	elements := r.list("/features", o.Features, "features")
	if len(elements) > r.limits.Features {
		r.faults.Add("/features", "too_many", "There are %d features; the most is %d.", len(elements), r.limits.Features)
		return
	}
	for i, raw := range elements {
		at := problem.Pointer("/features").At(i)
		if member, ok := r.object(at, raw); ok {
			r.feature(at, member)
		}
	}
}

func (r *reader) feature(at problem.Pointer, o object) {
	feature := Feature{Pointer: at}
	r.room = r.limits.Points
	if !o.is("Feature") {
		feature.Polygons = r.geometry(at, o, 0)
	} else {
		feature.Properties = o.Properties
		if geometry, ok := r.object(at.At("geometry"), o.Geometry); ok {
			feature.Polygons = r.geometry(at.At("geometry"), geometry, 0)
		}
	}
	if r.room < 0 {
		r.faults.Add(at, "too_many_points", "This shape has more than %d points. Simplify its outline.", r.limits.Points)
	}
	r.features = append(r.features, feature)
}

func (r *reader) geometry(at problem.Pointer, o object, depth int) (polygons []Polygon) {
	// Every position opens a bracket, and a valid shape has under two brackets
	// for each point: a huge one is refused before any number is read.
	if bytes.Count(o.Coordinates, []byte("[")) > 2*r.room+1 {
		r.room = -1
	}
	switch coordinates := at.At("coordinates"); {
	case r.room < 0:
	case o.is("Polygon"):
		polygons = r.polygon(coordinates, o.Coordinates)
	case o.is("MultiPolygon"):
		for i, raw := range r.list(coordinates, o.Coordinates, "polygons") {
			polygons = append(polygons, r.polygon(coordinates.At(i), raw)...)
		}
	case o.is("GeometryCollection") && depth == maxDepth:
		r.faults.Add(at, "too_deep", "Collections are nested more than %d deep. Put the polygons in one collection.", maxDepth)
	case o.is("GeometryCollection"):
		for i, raw := range r.list(at.At("geometries"), o.Geometries, "geometries") {
			if member, ok := r.object(at.At("geometries", i), raw); ok {
				polygons = append(polygons, r.geometry(at.At("geometries", i), member, depth+1)...)
			}
		}
	default:
		r.faults.Add(at.At("type"), "not_polygon", "A %.40q is not an area. Draw a Polygon or a MultiPolygon in its place, or remove it.", o.Type)
	}
	return polygons
}

// polygon returns one polygon, or none if it is at fault.
func (r *reader) polygon(at problem.Pointer, raw json.RawMessage) []Polygon {
	rings := r.list(at, raw, "rings")
	if len(rings) > 1+maxHoles {
		r.faults.Add(at, "too_many", "This polygon has %d holes; the most is %d.", len(rings)-1, maxHoles)
		return nil
	}
	polygon := make(Polygon, len(rings))
	valid := len(rings) > 0
	for i := range rings {
		polygon[i] = r.ring(at.At(i), rings[i])
		valid = valid && polygon[i] != nil
		if hole := i > 0; polygon[i].clockwise() != hole {
			slices.Reverse(polygon[i])
		}
	}
	if !valid {
		return nil
	}
	if !polygon.holesFit() {
		r.faults.Add(at, "bad_hole", "Every ring after the first is a hole. It must lie inside the outline, "+
			"and may not cross it, overlap another hole or cut the area in two. For separate areas, use a MultiPolygon.")
		return nil
	}
	return []Polygon{polygon}
}

// ring returns a closed ring that does not meet itself, or nil.
func (r *reader) ring(at problem.Pointer, raw json.RawMessage) Ring {
	ring := r.positions(at, raw)
	if ring == nil {
		return nil
	}
	open := ring[0] != ring[len(ring)-1]
	if open {
		ring = append(ring, ring[0])
	}
	if r.room -= len(ring) - 1; r.room < 0 {
		return nil
	}
	if ring = slices.Compact(ring); len(ring) < 4 {
		r.faults.Add(at, "too_few_points", "An outline needs at least three different points.")
		return nil
	}
	if !ring.geometry().IsSimple() {
		near := ""
		if where, found := ring.crossing(); found {
			near = " at " + where.String()
		}
		r.faults.Add(at, "self_crossing", "The outline crosses or touches itself%s. Redraw it so that it goes round once.", near)
		return nil
	}
	if open {
		r.warnings.Add(at, "ring_closed", "The outline did not end where it began, so its ends were joined.")
	}
	if b := ring.bounds(); b.East-b.West > 180 {
		r.warnings.Add(at, "very_wide", "The outline goes more than half way round the world. If it should cross longitude 180, split it there.")
	}
	return ring
}

// positions returns at least one position, or nil. It names only the first one
// that is at fault, since the rest nearly always share its cause.
func (r *reader) positions(at problem.Pointer, raw json.RawMessage) Ring {
	var numbers [][]json.Number
	if json.Unmarshal(raw, &numbers) != nil || len(numbers) == 0 {
		r.faults.Add(at, "not_geojson", "A ring must be a list of [longitude, latitude] pairs. Check the numbers, and how deep the brackets go.")
		return nil
	}
	ring := make(Ring, len(numbers), len(numbers)+1)
	for i, pair := range numbers {
		if len(pair) < 2 || pair[0] == "" || pair[1] == "" {
			r.faults.Add(at.At(i), "not_geojson", "A point must be [longitude, latitude].")
			return nil
		}
		// A number too large for a float comes back infinite, and so out of range.
		lon, _ := pair[0].Float64()
		lat, _ := pair[1].Float64()
		if math.Abs(lon) > 180 || math.Abs(lat) > 90 {
			r.faults.Add(at.At(i), "out_of_range", "[%v, %v] is not on the map. A point is a longitude from -180 to 180 "+
				"and then a latitude from -90 to 90, in degrees (WGS 84). Are they swapped, or in metres?", lon, lat)
			return nil
		}
		ring[i] = Position{lon, lat}
	}
	return ring
}

// Package zone checks a place's delivery zones and says which one holds a point.
package zone

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"tiffin/shared/place/field"
	"tiffin/shared/place/money"
	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/problem"
	"tiffin/shared/region/geo"
)

// The limits of the block.
const (
	MaxZones  = 200
	MaxPoints = 10_000  // in one zone
	MaxRadius = 100_000 // metres
)

// Input is the zones block as it is sent: a radius, or else a GeoJSON object.
type Input struct {
	RadiusM jsonin.Text `json:"radius_m,omitempty"`

	Type        string          `json:"type,omitempty"`
	Features    json.RawMessage `json:"features,omitempty"`
	Geometry    json.RawMessage `json:"geometry,omitempty"`
	Geometries  json.RawMessage `json:"geometries,omitempty"`
	Coordinates json.RawMessage `json:"coordinates,omitempty"`
	Properties  json.RawMessage `json:"properties,omitempty"`

	// Map editors write these. They mean nothing here, and earn no warning.
	ID   json.RawMessage `json:"id,omitempty"`
	Name json.RawMessage `json:"name,omitempty"`
	BBox json.RawMessage `json:"bbox,omitempty"`
	CRS  json.RawMessage `json:"crs,omitempty"`
}

// Site is what the address tells of a place. The zero Site is not known yet.
type Site struct {
	Lat, Lon float64
	Region   geo.Area
	Currency money.Currency
}

// Zones is the block's normalised value.
type Zones struct {
	Currency money.Currency `json:"currency"`
	Zones    []Zone         `json:"zones"`
}

// Zone is one area that a place delivers to, and its terms. It has a geometry
// or a circle. Terms that were not given are nil.
type Zone struct {
	Name          string   `json:"name"`
	FeeMinor      *int64   `json:"fee_minor,omitempty"`
	MinOrderMinor *int64   `json:"min_order_minor,omitempty"`
	Geometry      geo.Area `json:"geometry,omitzero"`
	Circle        Circle   `json:"circle,omitzero"`
}

// Circle is the ground within a distance of the place.
type Circle struct {
	Lat     float64 `json:"lat"`
	Lon     float64 `json:"lon"`
	RadiusM int     `json:"radius_m"`
}

func (c Circle) contains(lat, lon float64) bool {
	return c.RadiusM > 0 && geo.Distance(c.Lat, c.Lon, lat, lon) <= float64(c.RadiusM)
}

// Find returns the zone that holds the point, edges included. Where zones
// overlap, the first listed wins.
func (z Zones) Find(lat, lon float64) (Zone, bool) {
	for _, zone := range z.Zones {
		if zone.Circle.contains(lat, lon) || zone.Geometry.Contains(lat, lon) {
			return zone, true
		}
	}
	return Zone{}, false
}

// Outlying reports whether some zone lies away from the place itself. Only then
// can a change of the region's boundary change what [Check] says.
func (z Zones) Outlying(site Site) bool {
	return slices.ContainsFunc(z.Zones, func(zone Zone) bool { return zone.outlying(site) })
}

func (z Zone) outlying(site Site) bool {
	return !z.Geometry.IsZero() && !z.Geometry.Contains(site.Lat, site.Lon)
}

// Check returns the block's zones, which are of use only if the site is known
// and there are no faults.
func Check(in Input, site Site) (zones Zones, faults, warnings problem.Faults) {
	c := checker{site: site, ignored: map[problem.Pointer]bool{}}
	zones.Currency = site.Currency
	switch radius := !field.Blank(in.RadiusM); {
	case radius && in.Type != "":
		c.faults.Add("/radius_m", "radius_and_shape", "Give either a radius or GeoJSON, not both.")
	case radius:
		zones.Zones = []Zone{c.circle(in.RadiusM)}
	case in.Type == "":
		c.faults.Add("", "required", `Give a radius, such as {"radius_m": 3000}, or GeoJSON with a "type", such as a Polygon.`)
	default:
		zones.Zones = c.shapes(in)
	}
	return zones, c.faults, c.warnings
}

type checker struct {
	site             Site
	faults, warnings problem.Faults
	ignored          map[problem.Pointer]bool // properties already warned of
}

func (c *checker) circle(radius jsonin.Text) Zone {
	const suspiciouslySmall = 50
	metres, ok := field.Whole(&c.faults, "/radius_m", "The radius in metres", radius, 1, MaxRadius)
	if ok && metres < suspiciouslySmall {
		c.warnings.Add("/radius_m", "small_radius", "The radius is only %d metres. For kilometres, write %d000.", metres, metres)
	}
	return Zone{Name: fmt.Sprintf("Within %d m", metres), Circle: Circle{c.site.Lat, c.site.Lon, metres}}
}

func (c *checker) shapes(in Input) []Zone {
	data, err := json.Marshal(in)
	if err != nil {
		c.faults.Add("", "malformed_json", "This is not valid JSON.")
		return nil
	}
	var features []geo.Feature
	features, c.faults, c.warnings = geo.Read(data, geo.Limits{Features: MaxZones, Points: MaxPoints})
	zones := make([]Zone, len(features))
	for i, feature := range features {
		zone := c.terms(feature)
		if zone.Name == "" {
			zone.Name = fmt.Sprintf("Zone %d", i+1)
		}
		zone.Geometry = geo.NewArea(feature.Polygons...)
		c.locate(feature.Pointer, zone)
		zones[i] = zone
	}
	return zones
}

func (c *checker) terms(feature geo.Feature) Zone {
	if feature.Properties == nil {
		return Zone{}
	}
	var properties struct {
		Name     jsonin.Text `json:"name"`
		Fee      jsonin.Text `json:"fee"`
		MinOrder jsonin.Text `json:"min_order"`
	}
	at := feature.Pointer.At("properties")
	faults, unknown := jsonin.Decode(feature.Properties, &properties)
	c.faults.Nest(at, faults)
	for _, property := range unknown {
		// An editor repeats its colours on every zone; once is enough to show a misspelt fee.
		if !c.ignored[property.Pointer] {
			c.ignored[property.Pointer] = true
			c.warnings.Add(at+property.Pointer, property.Code, "The property %q is ignored. A zone may have name, fee and min_order.",
				strings.TrimPrefix(string(property.Pointer), "/"))
		}
	}
	return Zone{
		Name:          field.Line(&c.faults, at.At("name"), "The zone's name", string(properties.Name), field.MaxName),
		FeeMinor:      c.price(at.At("fee"), properties.Fee),
		MinOrderMinor: c.price(at.At("min_order"), properties.MinOrder),
	}
}

func (c *checker) price(at problem.Pointer, text jsonin.Text) *int64 {
	if field.Blank(text) {
		return nil
	}
	minor, faults := c.site.Currency.Parse(string(text))
	c.faults.Nest(at, faults)
	return &minor
}

func (c *checker) locate(at problem.Pointer, zone Zone) {
	switch region := c.site.Region; {
	case region.IsZero() || !zone.outlying(c.site) || region.Intersects(zone.Geometry):
	case region.Intersects(zone.Geometry.Swapped()):
		c.faults.Add(at, "swapped_coordinates", "%.40q reaches the place's region only if latitude and longitude are swapped. "+
			"GeoJSON puts the longitude first.", zone.Name)
	default:
		c.faults.Add(at, "outside_region", "%.40q lies wholly outside the place's region. Move it or remove it.", zone.Name)
	}
}

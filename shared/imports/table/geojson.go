package table

import (
	"encoding/json"
	"slices"
)

// feature is what a table takes from a GeoJSON feature.
type feature struct{ id, properties, geometry []byte }

func parseFeature(raw []byte) feature {
	f := feature{properties: []byte("{}")}
	for key, value := range members(raw) {
		if string(value) == "null" {
			continue
		}
		switch fold(unquote(key)) {
		case "id":
			f.id = value
		case "properties":
			f.properties = value
		case "geometry":
			f.geometry = value
		}
	}
	return f
}

// pickFeature adds a feature's id, where no property has said the same, and its position.
func (o *objects) pickFeature(line int, f feature) (doubt *Problem) {
	for _, c := range o.columns.claims["id"] {
		if f.id != nil && o.ranks[c.column] == 0 {
			o.picked[c.column], o.seen[c.column] = scalar(f.id), true
		}
	}
	if f.geometry == nil {
		return nil
	}
	var point struct {
		Type        string
		Coordinates []json.Number
	}
	if json.Unmarshal(f.geometry, &point) != nil || point.Type != "Point" || len(point.Coordinates) < 2 ||
		slices.Contains(point.Coordinates[:2], "") {
		return problemAt(line, "not_a_point", "The feature's geometry is not a Point with two numbers, and gives no lat and lon.")
	}
	for axis, name := range []string{"lon", "lat"} {
		if i := o.columns.Index(name); i >= 0 && !o.columns.mapped(i) {
			o.picked[i], o.seen[i] = cell{text: point.Coordinates[axis].String(), number: true}, true
		}
	}
	return nil
}

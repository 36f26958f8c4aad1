package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"

	"tiffin/infra/client"
)

// limits gives a place the largest blocks that the contract allows, to see what memory they take.
func (b *bench) limits(ctx context.Context) {
	s := b.start(ctx, map[string]string{"LeaseSeconds": "60"})
	defer s.Close()
	for n, large := range []struct {
		kind, block string
		value       fields
	}{
		{"restaurant", "menu", fields{"categories": []fields{{"id": "c", "name": "Mains", "items": goods(20_000, "id")}}}},
		{"shop", "assortment", fields{"products": goods(100_000, "sku")}},
		{"restaurant", "zones", circles(200, 10_000)},
	} {
		var ticket struct {
			ID  string
			URL string `json:"upload_url"`
		}
		data := must(json.Marshal(large.value))
		check(s.staff.Call(ctx, "POST", "/v1/uploads", nil, &ticket))
		check(client.Upload(ctx, ticket.URL, bytes.NewReader(data), int64(len(data))))
		draft := restaurant(n)
		draft["kind"], draft[large.block] = large.kind, fields{"upload_id": ticket.ID}
		path := "/v1/places/" + s.call(s.staff, "POST", "/v1/places", draft)
		memory := peakMemory("place-submit")
		took := timed(func() { check(s.Settle(ctx)) })
		var place client.Place
		if check(s.staff.Call(ctx, "GET", path, nil, &place)); place.State != "ready" {
			check(fmt.Errorf("the largest %s is %+v", large.block, place.Blocks[large.block]))
		}
		s.call(s.staff, "GET", path+"/availability?lat=60.5&lon=24.5", nil)
		b.figure(fmt.Sprintf("Largest %s, %d MB of JSON", large.block, len(data)>>20),
			"%.1f s; MB in submit %.0f, validate %.0f, its visitor %.0f, availability %.0f", took.Seconds(),
			memory, peakMemory("place-step-validate"), peakMemory("place-visit-"+large.block), peakMemory("place-availability"))
	}
}

func goods(n int, key string) []fields {
	list := make([]fields, n)
	for i := range list {
		list[i] = fields{key: i, "name": fmt.Sprint("Something to eat, number ", i), "price": "4.50"}
	}
	return list
}

func circles(n, points int) fields {
	features := make([]fields, n)
	for i := range features {
		ring := make([][2]float64, points)
		for p := range ring {
			sin, cos := math.Sincos(2 * math.Pi * float64(p%(points-1)) / float64(points-1))
			radius := 0.2 + float64(i)/1000
			ring[p] = [2]float64{math.Round((24.5+radius*cos)*1e6) / 1e6, math.Round((60.5+radius*sin)*1e6) / 1e6}
		}
		features[i] = fields{"type": "Feature", "properties": fields{}, "geometry": fields{"type": "Polygon", "coordinates": [][][2]float64{ring}}}
	}
	return fields{"type": "FeatureCollection", "features": features}
}

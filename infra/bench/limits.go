package main

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"tiffin/infra/client"
	"tiffin/infra/local/template"
	"tiffin/shared/imports"
)

// limits sends the largest inputs that the contract allows, to see what memory they take.
func (b *bench) limits(ctx context.Context) {
	for _, measure := range []func(*system){b.largestBlocks, b.largestBoundaries, b.largeWorkbook} {
		func() {
			s := b.start(ctx, map[string]string{"LeaseSeconds": "60"})
			defer s.Close()
			measure(s)
		}()
	}
}

// memory adds a row with the peak of each function so far, and what the template gives it.
func (b *bench) memory(s *system, work string, functions ...string) {
	var peaks []string
	for _, name := range functions {
		all := s.Cloud.Template.Functions
		given := all[slices.IndexFunc(all, func(f template.Function) bool { return f.Folder == name })].MemoryMB
		peaks = append(peaks, fmt.Sprintf("%s %.0f of %d", name, peakMemory(name), given))
	}
	b.figure(work+", MB", "%s", strings.Join(peaks, "; "))
}

func (b *bench) largestBlocks(s *system) {
	scan := picture(8000)
	scans := []fields{s.upload(scan), s.upload(scan), s.upload(scan)}
	for n, large := range []struct {
		work, kind, block string
		value             any
	}{
		{"20,000 dishes", "restaurant", "menu", s.uploadJSON(fields{"categories": []fields{{"id": "c", "name": "Mains", "items": goods(20_000, "id")}}})},
		{"100,000 products", "shop", "assortment", s.uploadJSON(fields{"products": goods(100_000, "sku")})},
		{"200 zones of 10,000 points", "restaurant", "zones", s.uploadJSON(circles(200, 10_000, 24.5))},
		{"3 photos of 64 megapixels", "restaurant", "photos", scans},
		{"3 scans of 64 megapixels", "restaurant", "documents", scans},
	} {
		draft := restaurant(n)
		draft["kind"], draft[large.block] = large.kind, large.value
		place := s.submit(draft)
		if light := place.Blocks[large.block]; light.Status != "ready" {
			check(fmt.Errorf("%s: the block is %+v", large.work, light))
		}
		s.call(s.staff, "GET", "/v1/places/"+place.ID+"/availability?lat=60.5&lon=24.5", nil)
		b.memory(s, large.work, "place-visit-"+large.block)
	}
	b.memory(s, "Any of those blocks", "place-submit", "place-step-validate", "place-availability")
}

// largestBoundaries fills the cache of boundaries that a warm function keeps.
func (b *bench) largestBoundaries(s *system) {
	const regions = 16
	for n := range regions {
		id, lon := fmt.Sprint("large-", n), 30.5+float64(n)
		s.call(s.staff, "PUT", "/v1/regions/"+id, region(id, s.uploadJSON(circles(4, 185_000, lon))))
		draft := restaurant(n)
		draft["address"] = fields{"lat": 60.5, "lon": lon}
		if place := s.submit(draft); place.Region != id {
			check(fmt.Errorf("a place in %s is in %q", id, place.Region))
		}
		s.call(s.staff, "GET", "/v1/regions/"+id, nil)
	}
	b.memory(s, fmt.Sprintf("%d boundaries of 16 MB", regions),
		"region-put", "region-get", "place-step-validate", "place-step-enrich", "place-visit-zones", "place-step-finish")
}

func (b *bench) largeWorkbook(s *system) {
	const couriers, days = 2000, 100
	status := s.imported(imports.Stats, statsWorkbook(couriers, days), func(imports.Status) {})
	if status.Accepted != couriers*days {
		check(fmt.Errorf("of a workbook: %+v", status.Counts))
	}
	b.memory(s, fmt.Sprintf("A workbook of %d rows", couriers*days), "import-read", "import-couriers")
}

// upload returns the value that names data in a request.
func (s *system) upload(data []byte) fields {
	return fields{"upload_id": must(s.staff.Attach(s.ctx, data))}
}

func (s *system) uploadJSON(value fields) fields { return s.upload(must(json.Marshal(value))) }

// submit returns a draft's place once its workflow has ended.
func (s *system) submit(draft fields) (place client.Place) {
	id := s.call(s.staff, "POST", "/v1/places", draft)
	check(s.Settle(s.ctx))
	check(s.staff.Call(s.ctx, "GET", "/v1/places/"+id, nil, &place))
	return place
}

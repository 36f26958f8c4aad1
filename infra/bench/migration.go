package main

import (
	"bytes"
	"context"
	"fmt"
	"net/url"
	"os"
	"time"

	"tiffin/infra/client"
	"tiffin/shared/imports"
)

// migration imports dumps of each size, and compares the last with the first.
func (b *bench) migration(ctx context.Context) error {
	var first, last cost
	for i, places := range b.Places {
		before := processorTime()
		wall, err := b.migrate(ctx, places)
		if err != nil {
			return err
		}
		if last = (cost{wall, processorTime() - before}); i == 0 {
			first = last
		}
		b.figure(fmt.Sprintf("Import of %d places: time", places), "%.0f s; %.0f s of processor", last.wall.Seconds(), last.processor.Seconds())
	}
	if n := len(b.Places) - 1; n > 0 {
		allowed := 1.2 * float64(b.Places[n]) / float64(b.Places[0])
		b.budget("Import: growth in time", last.wall.Seconds()/first.wall.Seconds(), allowed, "times")
		b.budget("Import: growth in processor time", last.processor.Seconds()/first.processor.Seconds(), allowed, "times")
	}
	return nil
}

type cost struct{ wall, processor time.Duration }

// dump is a made-up competitor's list: a name, a brand, a point and hours for each place.
func dump(places int) []byte {
	file := []byte("external_id,name,brand,lat,lon,hours\n")
	for n := range places {
		file = fmt.Appendf(file, "%06d,Café %[1]d,Chain %d,60.%04d,24.%04d,Mo-Fr %d:00-22:00; Sa 10:00-02:00\n",
			n, n%5000, 1+n%9973, 1+n%9967, 6+n%5)
	}
	return file
}

func (b *bench) migrate(ctx context.Context, places int) (time.Duration, error) {
	s, err := start(ctx, map[string]string{"LeaseSeconds": "60"}) // as on AWS, so that no slow run is taken for dead
	if err != nil {
		return 0, err
	}
	defer s.Close()
	file, began := dump(places), time.Now()
	s.Cloud.Meter.Reset()
	id, err := s.staff.StartImport(ctx, imports.Options{Kind: imports.Places}, bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return 0, err
	}
	var memory float64
	told := 0
	status, err := s.staff.AwaitImport(ctx, id, func(now imports.Status) {
		memory = max(memory, peakMemory("import-read"), peakMemory("import-places"))
		if now.Rows >= told+places/10 {
			told = now.Rows
			fmt.Fprintf(os.Stderr, "  %d of %d after %.0f s\n", told, places, time.Since(began).Seconds())
		}
	})
	if err != nil {
		return 0, err
	}
	wall, used := time.Since(began), s.Cloud.Meter.Reading()
	if status.Accepted != places || status.Tallies[imports.ByState]["onboarding"] != places || len(status.Tallies[imports.ByInvalid]) > 0 {
		return 0, fmt.Errorf("of %d places: %+v, %v", places, status.Counts, status.Tallies)
	}
	// The import's own counts could lie, so look some places up by their keys too.
	for n := 0; n < places; n += 97 {
		key := url.Values{"source": {"import"}, "external_id": {fmt.Sprintf("%06d", n)}}
		if found, _, err := client.List[client.Place](ctx, s.staff, "/v1/places", key, 1); err != nil || len(found) != 1 || found[0].Region != "city" {
			return 0, fmt.Errorf("place %d is %+v: %w", n, found, err)
		}
	}
	invocations := 0
	for _, n := range used.Invocations {
		invocations += n
	}
	name, n := fmt.Sprintf("Import of %d places: ", places), float64(places)
	b.budget(name+"memory of the importing function", memory, 512, "MB")
	b.figure(name+"per place", "%.1f write units, %.1f read units, %.2f invocations, %.2f executions",
		used.WriteUnits/n, used.ReadUnits/n, float64(invocations)/n, float64(used.Executions)/n)
	return wall, nil
}

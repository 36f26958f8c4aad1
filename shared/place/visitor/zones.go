package visitor

import (
	"context"

	"tiffin/shared/place/block"
	"tiffin/shared/place/money"
	"tiffin/shared/place/zone"
)

// Zones judges the delivery zones by the region's boundary as it is now.
func Zones() Visitor {
	return define(block.Zones, func(ctx context.Context, v *visit, in zone.Input) (verdict, error) {
		if v.site.Region == "" {
			return judged(zone.Check(in, zone.Site{}))
		}
		r, _, err := v.atlas.Get(ctx, v.site.Region)
		if err != nil {
			return verdict{}, err
		}
		area, err := v.atlas.Area(ctx, r)
		if err != nil {
			return verdict{}, err
		}
		site := zone.Site{Lat: v.site.Lat, Lon: v.site.Lon, Region: area, Currency: money.Currency(v.site.Currency)}
		zones, faults, warnings := zone.Check(in, site)
		result := verdict{value: zones, faults: faults, warnings: warnings}
		if zones.Outlying(site) {
			result.boundary = r.Boundary.ID()
		}
		return result, nil
	})
}

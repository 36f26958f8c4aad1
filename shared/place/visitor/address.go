package visitor

import (
	"context"

	"tiffin/shared/place"
	"tiffin/shared/place/address"
	"tiffin/shared/place/block"
)

// Address judges the address by the site that the enrich step found for it.
func Address() Visitor {
	visitor := define(block.Address, func(_ context.Context, v *visit, in address.Input) (verdict, error) {
		text, _, faults := address.Check(in)
		site := v.place.Site
		result := verdict{value: address.At(text, site), faults: faults}
		switch {
		case len(faults) > 0 || v.place.Name == "": // a nameless draft is not enriched
		case site.SwappedInto != "":
			result.faults.Add("", address.CodeSwapped, "Latitude and longitude look swapped: %v, %v is in no region, but %[2]v, %[1]v is in %[3]s.",
				site.Lat, site.Lon, site.SwappedInto)
		case !site.Located:
			result.waitingFor = []string{place.ForCoordinates}
			if site.NoMatch {
				result.warnings.Add("/text", "address_not_found", "The geocoder does not know this address. Check it, or give lat and lon.")
			}
		case site.Region == "":
			result.waitingFor = []string{place.ForRegion}
		}
		return result, nil
	})
	visitor.restate = restateAddress
	return visitor
}

// restateAddress gives the address in use the region's details as they are now.
func restateAddress(ctx context.Context, docs place.Docs, p *place.Place) (any, error) {
	var inUse address.Address
	err := docs.Decode(ctx, p.Entry(block.Address).Value, &inUse)
	if now := address.At(inUse.Text, p.Home); err == nil && now != inUse {
		return now, nil
	}
	return nil, err
}

package imports

import "tiffin/shared/imports/table"

// Kind says what a file holds.
type Kind string

// The kinds. Each is also the subject of a narrow staff scope.
const (
	Stats    Kind = "stats"
	Couriers Kind = "couriers"
	Places   Kind = "places"
)

// layout is how a kind's file is cut.
type layout struct {
	chunkRows int // few enough for one invocation
	maxRows   int
	// key says which rows are about the same thing, of which only the last is used.
	key func(Row) []string
}

var layouts = map[Kind]layout{
	// Stats have no key: there are too many to remember, and the rebuild lets the later row win.
	Stats:    {chunkRows: 10_000, maxRows: 50_000_000},
	Couriers: {chunkRows: 1000, maxRows: 2_000_000, key: courierKey},
	Places:   {chunkRows: 100, maxRows: 2_000_000, key: placeKey},
}

var (
	unitColumn = table.Column{Name: "business_unit", Aliases: []string{"unit"}, Required: true}
	idColumn   = table.Column{Name: "external_id", Aliases: []string{"courier_id", "id"}, Type: table.ID, Required: true}
)

var schemas = map[Kind]table.Schema{
	Stats: {Columns: []table.Column{
		unitColumn,
		idColumn,
		{Name: "region", Aliases: []string{"city"}, Required: true},
		{Name: "date", Aliases: []string{"day"}, Type: table.Date, Required: true},
		{Name: "orders", Type: table.Whole, Required: true},
		{Name: "vehicle"},
	}},
	Couriers: {Raw: hasSameAs, Columns: []table.Column{
		unitColumn,
		idColumn,
		{Name: "name"},
		{Name: "photo_url", Aliases: []string{"photo"}},
		{Name: "region", Aliases: []string{"city"}},
		{Name: "vehicle"},
		{Name: "orders_total", Type: table.Whole},
		{Name: "level", Type: table.Whole},
		{Name: "referrals", Type: table.Whole},
		{Name: "same_as_business_unit"},
		{Name: "same_as_external_id", Type: table.ID},
	}},
	// A bad value spoils one block of a place and not its row, so most columns are lenient.
	Places: {Raw: isDraft, Columns: []table.Column{
		{Name: "external_id", Aliases: []string{"id"}, Type: table.ID, Required: true},
		{Name: "name", Lenient: true},
		{Name: "kind", Lenient: true},
		{Name: "brand", Lenient: true},
		{Name: "address", Lenient: true},
		{Name: "lat", Aliases: []string{"latitude"}, Type: table.Coordinate, Lenient: true},
		{Name: "lon", Aliases: []string{"longitude", "lng"}, Type: table.Coordinate, Lenient: true},
		{Name: "phone", Type: table.ID, Lenient: true},
		{Name: "email", Lenient: true},
		{Name: "legal_name", Lenient: true},
		{Name: "country", Lenient: true},
		{Name: "tax_id", Type: table.ID, Lenient: true},
		{Name: "commission_percent", Type: table.Decimal, Lenient: true},
		{Name: "contract_signed", Type: table.Bool, Lenient: true},
		{Name: "hours", Aliases: []string{"opening_hours"}, Lenient: true},
		{Name: "radius_m", Type: table.Whole, Lenient: true},
		{Name: "revision", Type: table.Whole},
		{Name: "owner", Type: table.ID},
	}},
}

func courierKey(r Row) []string { return []string{r.Cell("business_unit"), r.Cell("external_id")} }

func placeKey(r Row) []string { return []string{r.Source(), r.Cell("external_id")} }

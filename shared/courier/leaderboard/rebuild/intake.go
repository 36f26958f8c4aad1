package rebuild

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"tiffin/shared/courier/leaderboard/week"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
)

// Stat is one courier's orders in one region on one local day.
type Stat struct {
	Courier profile.Identity
	Region  string // an ID
	Date    time.Time
	Orders  int
	Vehicle string // in any letter case
}

// Intake stores the stats of an import. They count only once the whole import is
// admitted, so no version is built from half a file.
type Intake struct {
	db       *dynamo.DB
	table    dynamo.Table
	bucket   blob.Bucket
	profiles *profile.Store
}

// NewIntake returns an intake.
func NewIntake(db *dynamo.DB, bucket blob.Bucket) *Intake {
	return &Intake{db, db.Table("WEEKS_TABLE"), bucket, profile.NewStore(db)}
}

// Stage stores one part of an import, and returns the weeks that it touches.
// Unknown couriers get anonymous profiles.
func (in *Intake) Stage(ctx context.Context, source ident.ID, part int, stats []Stat) ([]week.Week, error) {
	couriers := make([]profile.Identity, len(stats))
	for i, stat := range stats {
		couriers[i] = stat.Courier
	}
	ids, err := in.profiles.EnsureIDs(ctx, couriers)
	if err != nil {
		return nil, err
	}
	return in.StageAs(ctx, source, part, stats, ids)
}

// StageAs is [Intake.Stage] for couriers whose profile IDs are known.
func (in *Intake) StageAs(ctx context.Context, source ident.ID, part int, stats []Stat, ids map[profile.Identity]ident.ID) ([]week.Week, error) {
	byWeek := map[week.Week][]record{}
	for _, stat := range stats {
		w, vehicle := week.Of(stat.Date), strings.ToLower(strings.TrimSpace(stat.Vehicle))
		byWeek[w] = append(byWeek[w], record{stat.Courier.Hash(), ids[stat.Courier], week.Day(stat.Date), stat.Orders, stat.Region, vehicle})
	}
	for w, records := range byWeek {
		if err := in.bucket.Put(ctx, partKey(w, source, part), encodeRecords(records)); err != nil {
			return nil, err
		}
	}
	return slices.Sorted(maps.Keys(byWeek)), nil
}

// Admit makes an import's staged parts count from the next rebuild. Of two rows for one
// courier, region and day, the one from the later import wins, then that from the later part.
func (in *Intake) Admit(ctx context.Context, source ident.ID, started time.Time, parts map[week.Week][]int) error {
	for w, numbers := range parts {
		key := dynamo.Key{PK: inputPartition(w), SK: dynamo.Stamp(started) + "#" + source.String()}
		admit := in.table.Put(key, input{source, slices.Sorted(slices.Values(numbers))}).If(dynamo.Absent)
		if _, err := in.db.Try(ctx, admit, raise(in.table, freshPartition, w)); err != nil {
			return err
		}
	}
	return nil
}

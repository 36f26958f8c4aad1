// Package courierrows stores the rows of imports of the kinds stats and couriers.
package courierrows

import (
	"context"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"tiffin/shared/courier/account"
	"tiffin/shared/courier/leaderboard/rebuild"
	"tiffin/shared/courier/leaderboard/week"
	"tiffin/shared/courier/profile"
	"tiffin/shared/imports"
	"tiffin/shared/platform/blob"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/problem"
	"tiffin/shared/region"
)

// maxOrders is far past any day's work. A larger number is an ID or a sum in the wrong column.
const maxOrders = 1_000_000

// Stats stages each chunk for the rebuild, and admits them all when the file is done.
type Stats struct {
	intake  *rebuild.Intake
	regions *region.Catalog
}

// NewStats returns the sink and committer of stats.
func NewStats(db *dynamo.DB) Stats {
	return Stats{rebuild.NewIntake(db, blob.New(db.Env)), region.NewCatalog(db)}
}

// Store implements [imports.Sink]. It marks the chunk with the weeks that it has rows for.
func (s Stats) Store(ctx context.Context, chunk imports.Chunk, result *imports.Result) error {
	regions, err := s.regions.All(ctx)
	if err != nil {
		return err
	}
	stats := make([]rebuild.Stat, 0, len(chunk.Rows))
	for _, row := range chunk.Rows {
		if stat, faults := readStat(row, regions); len(faults) == 0 {
			stats = append(stats, stat)
		} else if err := result.Reject(row, faults.Err()); err != nil {
			return err
		}
	}
	if result.Accepted += len(stats); chunk.Job.DryRun {
		return nil
	}
	weeks, err := s.intake.Stage(ctx, chunk.Job.ID, chunk.Number, stats)
	for _, w := range weeks {
		result.Marks = append(result.Marks, string(w))
	}
	return err
}

// Commit implements [imports.Committer].
func (s Stats) Commit(ctx context.Context, job imports.Job, marks map[string][]int) error {
	parts := map[week.Week][]int{}
	for w, chunks := range marks {
		parts[week.Week(w)] = chunks
	}
	return s.intake.Admit(ctx, job.ID, job.Started, parts)
}

func readStat(row imports.Row, regions region.Set) (rebuild.Stat, problem.Faults) {
	stat := rebuild.Stat{
		Courier: profile.Identity{Unit: row.Cell("business_unit"), ExternalID: row.Cell("external_id")},
		Vehicle: strings.ToLower(row.Cell("vehicle")),
	}
	faults := stat.Courier.Check()
	found, err := regions.Find(row.Cell("region"))
	if stat.Region = found.ID; err != nil {
		faults.Nest("", problem.From(err).Faults)
	}
	if stat.Date, err = time.Parse(time.DateOnly, row.Cell("date")); err != nil || stat.Date.Year() < 2000 || stat.Date.Year() > 2100 {
		faults.Add("/date", "out_of_range", "%s is not between the years 2000 and 2100.", row.Cell("date"))
	}
	if stat.Orders, err = strconv.Atoi(row.Cell("orders")); err != nil || stat.Orders < 0 || stat.Orders > maxOrders {
		faults.Add("/orders", "out_of_range", "%.40s is not from 0 to %d.", row.Cell("orders"), maxOrders)
	}
	if utf8.RuneCountInString(stat.Vehicle) > account.MaxVehicle {
		faults.Add("/vehicle", "too_long", "A vehicle may be up to %d characters long.", account.MaxVehicle)
	}
	return stat, faults
}

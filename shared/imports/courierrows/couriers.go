package courierrows

import (
	"context"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"tiffin/shared/courier/account"
	"tiffin/shared/courier/profile"
	"tiffin/shared/imports"
	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/problem"
)

const parallelRows = 8

// Couriers stores each row as PUT /v1/couriers would.
type Couriers struct{ Accounts *account.Accounts }

// Store implements [imports.Sink]. After a crash, the rows that the first try
// stored count as unchanged.
func (c Couriers) Store(ctx context.Context, chunk imports.Chunk, result *imports.Result) error {
	var mu sync.Mutex
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelRows)
	for _, row := range chunk.Rows {
		group.Go(func() error {
			effect, err := c.store(ctx, row, chunk.Job.DryRun)
			mu.Lock()
			defer mu.Unlock()
			switch {
			case err != nil:
				return result.Reject(row, err)
			case effect.Creates || effect.Changes:
				result.Accept(effect.Creates)
			default:
				result.Unchanged++
			}
			return nil
		})
	}
	return group.Wait()
}

func (c Couriers) store(ctx context.Context, row imports.Row, dryRun bool) (account.Effect, error) {
	record, faults := readRecord(row)
	if len(faults) > 0 {
		return account.Effect{}, faults.Err()
	}
	effect, err := c.Accounts.Preview(ctx, record)
	if err == nil && !dryRun && effect != (account.Effect{}) {
		_, err = c.Accounts.Store(ctx, record)
	}
	return effect, err
}

// readRecord leaves out the fields whose cells are empty, so that they stay as they are.
func readRecord(row imports.Row) (record account.Record, faults problem.Faults) {
	if row.Raw != nil {
		var nested struct {
			SameAs *profile.Reference `json:"same_as"`
		}
		faults, _ = jsonin.Decode(row.Raw, &nested)
		record.SameAs = nested.SameAs
	}
	reference := func(prefix string) profile.Reference {
		return profile.Reference{Unit: row.Cell(prefix + "business_unit"), ExternalID: jsonin.Text(row.Cell(prefix + "external_id"))}
	}
	text := func(column string) jsonin.Optional[string] {
		return jsonin.Optional[string]{Present: row.Cell(column) != "", Value: row.Cell(column)}
	}
	number := func(column string) jsonin.Optional[*int] {
		// The reader has checked the digits. Too many of them give the largest int, which Check refuses.
		value, _ := strconv.Atoi(row.Cell(column))
		return jsonin.Optional[*int]{Present: row.Cell(column) != "", Value: &value}
	}
	record.Reference = reference("")
	record.Name, record.PhotoURL, record.Region, record.Vehicle = text("name"), text("photo_url"), text("region"), text("vehicle")
	record.OrdersTotal, record.Level, record.Referrals = number("orders_total"), number("level"), number("referrals")
	if sameAs := reference("same_as_"); sameAs != (profile.Reference{}) {
		record.SameAs = &sameAs
	}
	return record, append(faults, record.Check()...)
}

package account

import (
	"context"
	"encoding/json"
	"time"

	"golang.org/x/sync/errgroup"

	"tiffin/shared/courier/device"
	"tiffin/shared/courier/feed"
	"tiffin/shared/courier/friends"
	"tiffin/shared/courier/leaderboard"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
)

// These keep an export within the 6 MB of a Lambda reply, in which its JSON is escaped once more.
const (
	maxFeedItems = 3000
	maxFeedBytes = 2 << 20
)

// Export is all that is held on a courier. Like any screen, it leaves out the couriers
// whom they may not see, so it can be handed to them as it is.
type Export struct {
	Me
	Identities  []profile.Identity          `json:"identities"`
	Vehicle     profile.Nullable            `json:"vehicle"`
	OrdersTotal *int                        `json:"orders_total"`
	Level       *int                        `json:"level"`
	Referrals   *int                        `json:"referrals"`
	Counts      friends.Counts              `json:"counts"`
	Relations   map[friends.List][]ident.ID `json:"relations"`
	Weeks       []leaderboard.Result        `json:"weeks"`
	Feed        []feed.Entry                `json:"feed"`
	Devices     []ExportedDevice            `json:"devices"`
}

// ExportedDevice is a device without its token, which is a credential.
type ExportedDevice struct {
	ID           string    `json:"id"`
	RegisteredAt time.Time `json:"registered_at"`
}

// Exporter gathers exports.
type Exporter struct {
	graph   *friends.Store
	boards  *leaderboard.Reader
	feeds   *feed.Store
	devices *device.Store
}

// NewExporter returns an exporter.
func NewExporter(db *dynamo.DB, profiles *profile.Store) *Exporter {
	return &Exporter{friends.NewStore(db, profiles), leaderboard.NewReader(db, profiles), feed.NewStore(db, profiles), device.NewStore(db, profiles)}
}

// Export gathers all that is held on a courier.
func (x *Exporter) Export(ctx context.Context, p profile.Profile) (Export, error) {
	e := Export{
		Me: MeOf(p), Identities: p.Identities, Vehicle: profile.Nullable(p.Vehicle),
		OrdersTotal: p.OrdersTotal, Level: p.Level, Referrals: p.Referrals,
		Devices: []ExportedDevice{},
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		e.Counts, e.Relations, err = x.graph.Export(ctx, p.ID)
		return err
	})
	group.Go(func() (err error) {
		e.Weeks, err = x.boards.History(ctx, p.ID)
		return err
	})
	group.Go(func() error {
		entries, err := x.feeds.Export(ctx, p, maxFeedItems)
		e.Feed = fitting(entries, maxFeedBytes)
		return err
	})
	group.Go(func() error {
		devices, err := x.devices.List(ctx, p.ID)
		for _, d := range devices {
			e.Devices = append(e.Devices, ExportedDevice{d.ID, d.Registered.UTC()})
		}
		return err
	})
	err := group.Wait()
	return e, err
}

// fitting returns the first entries whose JSON is within size bytes.
func fitting(entries []feed.Entry, size int) []feed.Entry {
	for i, entry := range entries {
		data, _ := json.Marshal(entry) // the reply reports what does not encode
		if size -= len(data); size < 0 {
			return entries[:i]
		}
	}
	return entries
}

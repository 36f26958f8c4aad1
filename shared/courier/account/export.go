package account

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"tiffin/shared/courier/device"
	"tiffin/shared/courier/feed"
	"tiffin/shared/courier/friends"
	"tiffin/shared/courier/leaderboard"
	"tiffin/shared/courier/privacy"
	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
)

// maxExportedItems keeps an export within the 6 MB of a Lambda reply.
const maxExportedItems = 3000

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
		e.Counts, err = x.graph.Counts(ctx, p.ID)
		return err
	})
	group.Go(func() (err error) {
		e.Weeks, err = x.boards.History(ctx, p.ID)
		return err
	})
	group.Go(func() (err error) {
		e.Feed, err = x.feeds.Export(ctx, p, maxExportedItems)
		return err
	})
	group.Go(func() error {
		devices, err := x.devices.List(ctx, p.ID)
		for _, d := range devices {
			e.Devices = append(e.Devices, ExportedDevice{d.ID, d.Registered.UTC()})
		}
		return err
	})
	group.Go(func() (err error) {
		e.Relations, err = x.relations(ctx, p.ID)
		return err
	})
	err := group.Wait()
	return e, err
}

// relations returns each of a courier's lists, less those whom they may not see.
func (x *Exporter) relations(ctx context.Context, owner ident.ID) (map[friends.List][]ident.ID, error) {
	lists := []friends.List{friends.Friends, friends.Following, friends.Followers, friends.Requests, friends.Asked, friends.Blocks}
	members := make([][]ident.ID, len(lists))
	group, reading := errgroup.WithContext(ctx)
	for i, list := range lists {
		group.Go(func() (err error) {
			members[i], err = x.graph.Members(reading, owner, list)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	seen, err := x.graph.Look(ctx, owner, slices.Concat(members...)...)
	relations := make(map[friends.List][]ident.ID, len(lists))
	for i, list := range lists {
		relations[list] = slices.DeleteFunc(append([]ident.ID{}, members[i]...), func(id ident.ID) bool {
			return list != friends.Blocks && seen[id].Sight == privacy.Hidden
		})
	}
	return relations, err
}

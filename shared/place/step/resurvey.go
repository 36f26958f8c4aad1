package step

import (
	"context"
	"time"

	"tiffin/shared/place"
	"tiffin/shared/place/address"
	"tiffin/shared/place/block"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/region"
	"tiffin/shared/region/atlas"
)

// reconsider begins a run if the regions would now give p another verdict.
func reconsider(ctx context.Context, maps *atlas.Atlas, regions region.Set, p *place.Place) (begun bool, err error) {
	if p.Running || p.Entry(block.Address).Status == place.Failed {
		return false, nil // the run's end will look, or the next submission
	}
	site, err := address.Locate(ctx, maps, regions, p.Site)
	if err != nil {
		return false, err
	}
	home, err := address.Home(ctx, maps, regions, p)
	r, _ := regions.ByID(p.Home.Region)
	switch judgedBy := p.Entry(block.Zones).Boundary; {
	case err != nil:
		return false, err
	case site != p.Site || home != p.Home:
		p.Reopen(block.Address)
	case judgedBy != "" && judgedBy != r.Boundary.ID():
		p.Reopen(block.Zones)
	default:
		return false, nil
	}
	p.Begin()
	return true, nil
}

// Errand is a message of the region queue: a changed region, and how far the
// places that it may concern have been looked at.
type Errand struct {
	atlas.Change
	// Left holds the regions whose places are still to do, with "" for no region.
	Left  []string `json:"left,omitempty"`
	After string   `json:"after,omitempty"` // within the first of them
}

// Resurvey runs again the places that a changed region concerns.
type Resurvey struct {
	Store *place.Store
	Atlas *atlas.Atlas
	Box   *outbox.Outbox
}

const (
	// batch bounds the executions that a resurvey has in flight.
	batch = 32
	// patience is how long it waits for a batch, which one slow service must not stall.
	patience = 10 * time.Second
)

// Do works on an errand until it is done, or leaves the rest for a later message.
func (r Resurvey) Do(ctx context.Context, errand Errand) error {
	regions, err := r.Atlas.All(ctx)
	if err != nil {
		return err
	}
	if errand.Left == nil {
		errand.Left = concerned(regions, errand.Region)
	}
	shift, cancel := boot.Sooner(ctx, 3*patience)
	defer cancel()
	for len(errand.Left) > 0 {
		filter := place.Filter{Region: errand.Left[0], Unplaced: errand.Left[0] == ""}
		places, next, err := r.Store.List(ctx, filter, batch, errand.After)
		if err == nil {
			err = r.redo(ctx, regions, places)
		}
		if err != nil {
			return err
		}
		if errand.After = next; next == "" {
			errand.Left = errand.Left[1:]
		}
		if shift.Err() != nil && len(errand.Left) > 0 {
			return r.Box.Later(ctx, outbox.Intent{Kind: atlas.ChangeIntent, Body: errand})
		}
	}
	return nil
}

// concerned lists where places may be that the changed region gains, keeps or loses.
func concerned(regions region.Set, id string) []string {
	changed, _ := regions.ByID(id)
	ids := []string{"", id}
	for _, other := range regions {
		if other.ID != id && other.Boundary.Hash != "" && atlas.Bounds(other).Intersects(atlas.Bounds(changed)) {
			ids = append(ids, other.ID)
		}
	}
	return ids
}

func (r Resurvey) redo(ctx context.Context, regions region.Set, places []*place.Place) (err error) {
	var running []ident.ID
	for _, p := range places {
		p, err := r.Store.Update(ctx, p, func(p *place.Place) (bool, error) { return reconsider(ctx, r.Atlas, regions, p) })
		if err != nil {
			return err
		}
		if p.Running {
			running = append(running, p.ID)
		}
	}
	const pause = 200 * time.Millisecond
	for waited := time.Duration(0); err == nil && len(running) > 0 && waited < patience; waited += pause {
		time.Sleep(pause)
		running, err = r.Store.Unfinished(ctx, running)
	}
	return err
}

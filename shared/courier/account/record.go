package account

import (
	"context"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"tiffin/shared/courier/profile"
	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/jsonin"
	"tiffin/shared/platform/outbox"
	"tiffin/shared/platform/problem"
)

// Limits on what the company stores, in characters.
const (
	maxName    = 200
	maxURL     = 2000
	MaxVehicle = 40
	maxNumber  = 1_000_000_000
)

// Record is what the company says of a courier. An absent field stays, and null clears it.
type Record struct {
	profile.Reference
	Name        jsonin.Optional[string] `json:"name"`
	PhotoURL    jsonin.Optional[string] `json:"photo_url"`
	Region      jsonin.Optional[string] `json:"region"` // an ID or a name
	Vehicle     jsonin.Optional[string] `json:"vehicle"`
	OrdersTotal jsonin.Optional[*int]   `json:"orders_total"`
	Level       jsonin.Optional[*int]   `json:"level"`
	Referrals   jsonin.Optional[*int]   `json:"referrals"`
	SameAs      *profile.Reference      `json:"same_as"`
}

// Check returns all that is wrong with r, as far as that shows without reading anything.
func (r Record) Check() problem.Faults {
	faults := r.Identity().Check()
	text := func(field, value string, longest int) {
		if utf8.RuneCountInString(value) > longest {
			faults.Add(problem.Pointer("").At(field), "too_long", "%s may be up to %d characters long.", field, longest)
		}
	}
	number := func(field string, value *int) {
		if value != nil && (*value < 0 || *value > maxNumber) {
			faults.Add(problem.Pointer("").At(field), "out_of_range", "%s must be from 0 to %d.", field, maxNumber)
		}
	}
	text("name", r.Name.Value, maxName)
	text("photo_url", r.PhotoURL.Value, maxURL)
	text("vehicle", r.Vehicle.Value, MaxVehicle)
	number("orders_total", r.OrdersTotal.Value)
	number("level", r.Level.Value)
	number("referrals", r.Referrals.Value)
	if photo, err := url.Parse(r.PhotoURL.Value); r.PhotoURL.Value != "" && (err != nil || photo.Host == "" || photo.Scheme != "https" && photo.Scheme != "http") {
		faults.Add("/photo_url", "bad_url", "photo_url must be an http or https URL.")
	}
	if r.SameAs != nil {
		faults.Nest("/same_as", r.SameAs.Identity().Check())
	}
	return faults
}

func (r Record) apply(p *profile.Profile) {
	r.Name.Apply(&p.Name)
	r.PhotoURL.Apply(&p.PhotoURL)
	r.Region.Apply(&p.Clock.Region)
	r.Vehicle.Apply(&p.Vehicle)
	r.OrdersTotal.Apply(&p.OrdersTotal)
	r.Level.Apply(&p.Level)
	r.Referrals.Apply(&p.Referrals)
	p.Name = strings.TrimSpace(p.Name)
}

// Effect is what storing a record does.
type Effect struct{ Creates, Changes bool }

// Preview returns what [Accounts.Store] would do with a checked record, and writes nothing.
func (a *Accounts) Preview(ctx context.Context, r Record) (Effect, error) {
	if err := a.resolveRegion(ctx, &r); err != nil {
		return Effect{}, err
	}
	before, err := a.profiles.ByIdentity(ctx, r.Identity())
	if err != nil || !before.Exists() {
		return Effect{Creates: true}, err
	}
	if r.SameAs != nil && !slices.Contains(before.Identities, r.SameAs.Identity()) {
		heir, err := a.profiles.ByIdentity(ctx, r.SameAs.Identity())
		if err == nil {
			_, err = a.profiles.Absorb(heir, before)
		}
		return Effect{Changes: true}, err
	}
	after := before
	r.apply(&after)
	return Effect{Changes: !reflect.DeepEqual(before, after)}, nil
}

// Store applies a checked record, and returns the ID of its profile.
func (a *Accounts) Store(ctx context.Context, r Record) (ident.ID, error) {
	if err := a.resolveRegion(ctx, &r); err != nil {
		return ident.ID{}, err
	}
	if r.SameAs != nil {
		if err := a.link(ctx, r.Identity(), r.SameAs.Identity()); err != nil {
			return ident.ID{}, err
		}
	}
	after, err := a.change(ctx, r.Identity(), r.apply)
	return after.ID, err
}

func (a *Accounts) resolveRegion(ctx context.Context, r *Record) error {
	if r.Region.Value == "" {
		return nil
	}
	found, err := a.regions.Find(ctx, r.Region.Value)
	r.Region.Value = found.ID
	return err
}

// link makes who lead to the profile of sameAs.
func (a *Accounts) link(ctx context.Context, who, sameAs profile.Identity) error {
	return dynamo.Optimistically(ctx, func() error {
		own, err := a.profiles.ByIdentity(ctx, who)
		switch {
		case err != nil || slices.Contains(own.Identities, sameAs):
			return err
		case own.EverPublic: // refused now, or a mistyped sameAs would be left with a profile
			return profile.ErrInUse
		}
		heir, err := a.profiles.Ensure(ctx, sameAs)
		if err != nil || own.ID == heir.ID {
			return err
		}
		var writes []dynamo.Write
		var intents []outbox.Intent
		if own.Exists() {
			writes, err = a.profiles.Absorb(heir, own)
			intents = append(intents, Task{Kind: bequeath, Profile: own.ID}.intent())
		} else {
			writes, err = a.profiles.Attach(heir, who)
		}
		if err != nil {
			return err
		}
		return a.outbox.Commit(ctx, writes, intents...)
	})
}

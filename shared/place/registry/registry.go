// Package registry keeps what places share: brands and legal entities. Each is
// stored under what identifies it, so a race cannot make two.
//
//	pk                                  sk  holds
//	brand#<hash of the folded name>     -   a brand
//	entity#<hash of country and tax ID> -   a legal entity
package registry

import (
	"context"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"tiffin/shared/platform/dynamo"
	"tiffin/shared/platform/ident"
)

// Registry is the table of brands and legal entities.
type Registry struct {
	db    *dynamo.DB
	table dynamo.Table
}

// New returns the registry in db.
func New(db *dynamo.DB) Registry { return Registry{db, db.Table("REGISTRY_TABLE")} }

func brandKey(name string) dynamo.Key {
	return dynamo.Solo("brand#" + ident.Derive(cases.Fold().String(norm.NFKC.String(name))).String())
}

func entityKey(country, taxID string) dynamo.Key {
	return dynamo.Solo("entity#" + ident.Derive(country, taxID).String())
}

// Brand is a name that places trade under, as it was first spelt.
type Brand struct {
	ID   ident.ID `dynamodbav:"id"   json:"id"`
	Name string   `dynamodbav:"name" json:"name"`
}

// Brand finds the brand of that name, in any letter case, or makes it.
func (r Registry) Brand(ctx context.Context, name string) (Brand, error) {
	return findOrMake(ctx, r, brandKey(name), Brand{ident.New(), name})
}

// Entity is a company or a sole trader.
type Entity struct {
	ID         ident.ID `dynamodbav:"id"            json:"id"`
	Country    string   `dynamodbav:"country"       json:"country"`
	TaxID      string   `dynamodbav:"tax_id"        json:"tax_id"`
	Name       string   `dynamodbav:"name"          json:"name"`
	VATPercent string   `dynamodbav:"vat,omitempty" json:"vat_percent,omitempty"`
}

// Link returns the ID of the entity with that country and tax ID, which it makes
// if there is none. Only with amend do the details replace those stored. Nothing
// else comes back, as the caller may be a stranger to that entity.
func (r Registry) Link(ctx context.Context, entity Entity, amend bool) (ident.ID, error) {
	key := entityKey(entity.Country, entity.TaxID)
	entity.ID = ident.New()
	stored, err := findOrMake(ctx, r, key, entity)
	if entity.ID = stored.ID; entity.VATPercent == "" {
		entity.VATPercent = stored.VATPercent
	}
	if err == nil && amend && entity != stored {
		err = r.db.Commit(ctx, r.table.Put(key, entity))
	}
	return stored.ID, err
}

// Entity reads an entity, for staff.
func (r Registry) Entity(ctx context.Context, country, taxID string) (Entity, bool, error) {
	return dynamo.Get[Entity](ctx, r.table, entityKey(country, taxID))
}

func findOrMake[T any](ctx context.Context, r Registry, key dynamo.Key, fresh T) (stored T, err error) {
	err = dynamo.Optimistically(ctx, func() (err error) {
		var found bool
		if stored, found, err = dynamo.Get[T](ctx, r.table, key); found || err != nil {
			return err
		}
		stored = fresh
		return r.db.Commit(ctx, r.table.Put(key, fresh).If(dynamo.Absent))
	})
	return stored, err
}

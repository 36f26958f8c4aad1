package registry

import (
	"sync"
	"testing"

	"tiffin/infra/local/localtest"
	"tiffin/shared/platform/dynamo"
)

func TestStoredKeys(t *testing.T) {
	if got, want := brandKey("Pão Quente").PK+" "+entityKey("PT", "500000000").PK, "brand#pn1vds9b9grn0m7ea01g entity#c3eft83zxn9apdy094j0"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestARaceMakesOneBrand(t *testing.T) {
	registry := New(dynamo.New(localtest.New(t).Env))
	spellings := []string{"Pão Quente", "PÃO QUENTE", "Pa\u0303o quente"}
	brands := make([]Brand, 12)
	var racing sync.WaitGroup
	for i := range brands {
		racing.Go(func() {
			var err error
			if brands[i], err = registry.Brand(t.Context(), spellings[i%len(spellings)]); err != nil {
				t.Error(err)
			}
		})
	}
	racing.Wait()
	for _, brand := range brands {
		if brand != brands[0] || brand.ID.IsZero() {
			t.Fatalf("got %+v and %+v", brands[0], brand)
		}
	}
}

func TestOnlyAnAmendmentAltersAnEntity(t *testing.T) {
	registry := New(dynamo.New(localtest.New(t).Env))
	for _, c := range []struct {
		name, vat string
		amend     bool
		want      string
	}{
		{"First", "23", false, "First 23"},
		{"Stranger", "6", false, "First 23"},
		{"Amended", "", true, "Amended 23"},
	} {
		id, err := registry.Link(t.Context(), Entity{Country: "PT", TaxID: "500000000", Name: c.name, VATPercent: c.vat}, c.amend)
		stored, _, _ := registry.Entity(t.Context(), "PT", "500000000")
		if got := stored.Name + " " + stored.VATPercent; got != c.want || id != stored.ID || err != nil {
			t.Errorf("after %s: got %+v for %s, %v", c.name, stored, id, err)
		}
	}
}

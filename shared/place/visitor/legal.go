package visitor

import (
	"context"
	"strings"

	"tiffin/shared/place"
	"tiffin/shared/place/block"
	"tiffin/shared/place/legal"
	"tiffin/shared/place/registry"
	"tiffin/shared/platform/ident"
	"tiffin/shared/platform/jsonin"
)

// linked is the legal block's value: what this place sent, and the entity that it names.
type linked struct {
	legal.Entity
	EntityID ident.ID `json:"entity_id"`
}

// Legal links the place to its legal entity. Only what staff sent can amend one.
func Legal() Visitor {
	return define(block.Legal, func(ctx context.Context, v *visit, in legal.Input) (result verdict, err error) {
		var value linked
		if value.Entity, result.faults, result.warnings = legal.Check(in); v.binding && len(result.faults) == 0 {
			entity := registry.Entity{Country: value.Country, TaxID: value.TaxID, Name: value.Name}
			if value.VATPercent != nil {
				entity.VATPercent = value.VATPercent.String()
			}
			value.EntityID, err = v.registry.Link(ctx, entity, !strings.HasPrefix(v.entry.By, place.PartnerPrefix))
		}
		result.value = value
		return result, err
	})
}

func party(entity legal.Entity) string { return entity.Country + entity.TaxID }

// Party names the other side of a contract, given the input of a legal block. It
// is empty unless that input is good.
func Party(legalInput []byte) string {
	var in legal.Input
	mistyped, _ := jsonin.Decode(legalInput, &in)
	entity, faults, _ := legal.Check(in)
	if len(mistyped)+len(faults) > 0 {
		return ""
	}
	return party(entity)
}

// Contract waits for a signature by the place's present legal entity. One that
// was signed before any entity was known binds to the first.
func Contract() Visitor {
	return define(block.Contract, func(ctx context.Context, v *visit, in legal.ContractInput) (verdict, error) {
		result, _ := judged(legal.CheckContract(in))
		signed := in.Signed
		if signed && v.place.Usable(block.Legal) {
			var entity legal.Entity
			if err := v.docs.Decode(ctx, v.place.Entry(block.Legal).Value, &entity); err != nil {
				return result, err
			}
			if signed = v.place.SignedFor == "" || v.place.SignedFor == party(entity); signed {
				result.remember = func(p *place.Place) { p.SignedFor = party(entity) }
			}
		}
		if !signed {
			result.waitingFor = []string{place.ForSignature}
		}
		return result, nil
	})
}

package visitor

import (
	"cmp"
	"context"

	"tiffin/shared/place/block"
	"tiffin/shared/place/field"
	"tiffin/shared/platform/jsonin"
)

type brandInput struct {
	Name jsonin.Text `json:"name"`
}

// Brand finds or makes the place's brand, which by default is its own name.
func Brand() Visitor {
	return define(block.Brand, func(ctx context.Context, v *visit, in brandInput) (result verdict, err error) {
		name := cmp.Or(field.Line(&result.faults, "/name", "The brand's name", string(in.Name), field.MaxName), v.place.Name)
		if v.binding && len(result.faults) == 0 {
			result.value, err = v.registry.Brand(ctx, name)
		}
		return result, err
	})
}

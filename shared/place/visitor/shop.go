package visitor

import (
	"context"

	"tiffin/shared/place/assortment"
	"tiffin/shared/place/block"
	"tiffin/shared/place/money"
)

// Assortment judges a shop's products, in the currency of its region.
func Assortment(sheet Sheet[assortment.Input]) Visitor {
	return defineTabular(block.Assortment, sheet, func(_ context.Context, v *visit, in assortment.Input) (verdict, error) {
		return judged(assortment.Check(in, money.Currency(v.site.Currency)))
	})
}

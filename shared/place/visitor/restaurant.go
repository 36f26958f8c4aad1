package visitor

import (
	"context"

	"tiffin/shared/place/block"
	"tiffin/shared/place/menu"
	"tiffin/shared/place/money"
)

// Menu judges a restaurant's menu, in the currency of its region.
func Menu(sheet Sheet[menu.Input]) Visitor {
	return defineTabular(block.Menu, sheet, func(_ context.Context, v *visit, in menu.Input) (verdict, error) {
		return judged(menu.Check(in, money.Currency(v.site.Currency)))
	})
}

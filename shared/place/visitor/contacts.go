package visitor

import (
	"context"

	"tiffin/shared/place/block"
	"tiffin/shared/platform/problem"
)

// Contacts reads phones as they are dialled in the place's country. It is given
// its check, as importing the world's numbering plans would double every visitor's binary.
func Contacts[In, Out any](check func(in In, country string) (Out, problem.Faults, problem.Faults)) Visitor {
	return define(block.Contacts, func(_ context.Context, v *visit, in In) (verdict, error) {
		return judged(check(in, v.site.Country))
	})
}

package visitor

import (
	"context"

	"tiffin/shared/place/block"
	"tiffin/shared/place/hours"
)

// Schedule reads the opening hours.
func Schedule() Visitor {
	return define(block.Schedule, func(_ context.Context, _ *visit, in hours.Input) (verdict, error) {
		return judged(hours.Check(in))
	})
}

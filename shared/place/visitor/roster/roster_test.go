package roster

import (
	"slices"
	"testing"

	"tiffin/shared/place"
)

func TestEveryBlockHasAVisitor(t *testing.T) {
	var blocks []place.Block
	for _, visitor := range All() {
		blocks = append(blocks, visitor.Block)
	}
	if !slices.Equal(blocks, place.Blocks) {
		t.Errorf("the visitors are %v, and the blocks %v", blocks, place.Blocks)
	}
}

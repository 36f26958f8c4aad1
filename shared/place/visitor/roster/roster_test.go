package roster

import (
	"slices"
	"testing"

	"tiffin/shared/place/block"
)

func TestEveryBlockHasAVisitor(t *testing.T) {
	var blocks []block.Name
	for _, visitor := range All() {
		blocks = append(blocks, visitor.Block)
	}
	if !slices.Equal(blocks, block.All) {
		t.Errorf("the visitors are %v, and the blocks %v", blocks, block.All)
	}
}

package eval

import (
	"slices"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

func TestThePlayersProspects(t *testing.T) {
	const queen = 1 << movegen.Queen
	for _, c := range []struct {
		name    string
		variant movegen.Variant
		fen     string
		want    []int
	}{
		{
			"as a knight the bishop would take the queen, which is in the shadow too", movegen.Paranormal,
			"7k/8/8/8/3q4/8/2B5/N2K4 w - - 0 1 h7h8", []int{9 + 3, 27 + 2*4, 64 + queen>>1, 96 + queen},
		},
		{
			"after a curse the pawn covers g7", movegen.Paranormal,
			"7k/8/8/5P2/8/8/8/K7 w - - 0 1", []int{0, 27 + 2*4 + 1, 64, 96},
		},
		{
			"the rook checks from a8 or h1", movegen.Superperm,
			"7k/8/8/8/8/8/1K6/R7 w - - 0 1", []int{3*9 + 2, 45 + 3*9, 90 + 3*9},
		},
		{
			"the knight lands on f6 and cascades to f7", movegen.Superperm,
			"7k/5p2/8/8/4N3/8/8/K7 w - - 0 1", []int{3*9 + 1, 45 + 3*9 + 1, 90 + 3*9},
		},
	} {
		var f Features
		New(randomWeights(c.variant)).Extract(mustParse(t, c.variant, c.fen), &f)
		var got []int
		for _, row := range f.ExtraRows[0] {
			if row >= rowProspects && row < rowProspects+prospectRows {
				got = append(got, int(row)-rowProspects)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: %v, want %v", c.name, got, c.want)
		}
	}
}

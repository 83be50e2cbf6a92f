package movegen

import (
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// lockedFEN leaves no piece of either side a move.
const lockedFEN = "5brk/4p1pb/4P1p1/6P1/1p6/1P1p4/BP1P4/KRB5 w - - 0 1"

func TestOnlyAPassThatNobodyCanFollowWithAMoveCountsWhereMovesDo(t *testing.T) {
	const pawnsOnly = `k = { base = "triple", faces = ["P", "", "", "", "", ""] }`
	for _, c := range []struct {
		variant, fen string
		clock        int
	}{
		{"triple", "startpos", 0},
		{"triple", lockedFEN, 1},
		{pawnsOnly, "4k3/8/8/p7/P7/8/8/4K3 w", 1},
		{pawnsOnly, "4k3/7p/8/p7/P7/8/8/4K3 w", 0},
		{pawnsOnly, "4k3/8/8/p7/P7/8/7P/4K3 w", 0},
		{pawnsOnly, "4k3/8/p7/Pp6/1P6/8/8/4K3 w - b6", 0},
	} {
		if s := position(t, c.variant, c.fen, "roll:445 pass"); s.Clock() != c.clock {
			t.Errorf("%+v: the clock is %d", c, s.Clock())
		}
	}
}

func TestAGameEndsWhateverItsFacesName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := rapid.SampledFrom([]string{"triple", "triple", "bad2-retract", "bad3", "classic"}).Draw(t, "base")
		face := rapid.Map(rapid.SampledFrom([]string{"P", "P", "N", "B", "Q", ""}), strconv.Quote)
		faces := strings.Join(rapid.SliceOfN(face, 5, 5).Draw(t, "faces"), ",")
		v, err := ParseVariant(`k = { base = "` + base + `", faces = [` + faces + `,""] }`)
		if err != nil {
			t.Skip(err)
		}
		s, rng := Start(v), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		for steps := 0; s.Phase() != Over; steps++ {
			if steps > 100_000 {
				t.Fatalf("%s is stuck at %s", v.Spec(), s.FEN())
			}
			s.Play(s.RandomStep(rng))
		}
	})
}

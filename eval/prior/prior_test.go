package prior

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

// forEachDecision visits states in which a move is due, along seeded games of the likeliest moves and some random ones.
func forEachDecision(count int, visit func(s *movegen.State, moves []movegen.Step)) {
	rng := rand.New(rand.NewPCG(1, 1))
	for s := movegen.Start(movegen.Paranormal); count > 0; {
		if s.Phase() == movegen.Over {
			s = movegen.Start(movegen.Paranormal)
		}
		step := s.RandomStep(rng)
		if step.IsMove() {
			visit(&s, s.AppendSteps(nil))
			if count--; rng.IntN(4) != 0 {
				step = new(Survey).Likeliest(&s, s.AppendSteps(nil), 1)[0]
			}
		}
		s.Play(step)
	}
}

func TestTheFileHasAWeightForEachFeature(t *testing.T) {
	if len(weightsFile) != FeatureCount || kindFeatures > len(kindWeights{}) {
		t.Errorf("%d weights for %d features: run tuning/scripts/prior", len(weightsFile), FeatureCount)
	}
}

func TestSquareBitsTellTheSetsOfASquare(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		var (
			sets [8]movegen.Bitboard
			bits squareBits
		)
		for i := range sets {
			sets[i] = movegen.Bitboard(rng.Uint64())
		}
		bits.fill(sets[0], sets[1], sets[2], sets[3], sets[4], sets[5], sets[6], sets[7])
		for sq := range movegen.Square(64) {
			for i, set := range sets {
				if (bits[bitsIndex(sq)]>>i&1 != 0) != set.Has(sq) {
					t.Fatalf("set %d is wrong on %v", i, sq)
				}
			}
		}
	}
}

func TestTheLikeliestMovesAreThoseWithTheGreatestSumsOfWeights(t *testing.T) {
	var v Survey
	tableEnds := [len(Features{})]uint16{fromKingLines, fromPlace, fromKing, fromEnemyKing, urgency, toSafety, toPlace, toEnemyKing, capture, check, siege, defence, shadow, kindFeatures}
	forEachDecision(3000, func(s *movegen.State, moves []movegen.Step) {
		got := v.Likeliest(s, slices.Clone(moves), 5)
		if s.KingAttacked(s.Side().Other()) {
			if end := s.After(got...); len(got) != 1 || end.Result() != s.Side().Win() {
				t.Fatalf("%s: %v, though the king can be taken", s.FEN(), got)
			}
			return
		}
		scores := map[movegen.Step]int{}
		for i, features := range v.Features(s, moves) {
			for table, feature := range features {
				if own, _ := slices.BinarySearch(tableEnds[:], feature%kindFeatures+1); own != table {
					t.Fatalf("%s: %v picks from table %d in place of %d", s.FEN(), moves[i], own, table)
				}
				scores[moves[i]] += int(int8(weightsFile[feature]))
			}
		}
		slices.SortFunc(moves, func(a, b movegen.Step) int { return cmp.Or(scores[b]-scores[a], cmp.Compare(b, a)) })
		if want := moves[:min(5, len(moves))]; !slices.Equal(got, want) {
			t.Fatalf("%s: %v, want %v", s.FEN(), got, want)
		}
	})
}

// The weights fit only the features that they were learned for, so this fails if either changes alone.
func TestAFewLikelyMovesLoseLittleAgainstAllForEitherColour(t *testing.T) {
	var (
		v             Survey
		losses, turns [2]float64
	)
	e := eval.New(eval.Builtin(movegen.Paranormal, eval.Network))
	forEachDecision(4000, func(s *movegen.State, moves []movegen.Step) {
		best := func(moves []movegen.Step) float64 {
			value := eval.Loss
			for _, move := range moves {
				if next := s.After(move); next.Phase() == movegen.Over {
					value = max(value, eval.ResultValue(next.Result(), s.Side()))
				} else {
					value = max(value, -e.Evaluate(&next))
				}
			}
			return value.Score()
		}
		losses[s.Side()] += best(moves) - best(v.Likeliest(s, slices.Clone(moves), 4))
		turns[s.Side()]++
	})
	for colour, loss := range losses {
		if loss /= turns[colour]; loss > 0.003 {
			t.Errorf("%v loses %.4f a turn", movegen.Color(colour), loss)
		}
	}
}

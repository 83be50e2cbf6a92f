package eval

import "github.com/alea-chess/alea/movegen"

// Evaluator values positions of one variant. Each goroutine needs its own.
type Evaluator struct {
	classical *classical
	armies    armies
}

// New returns an evaluator with the variant's built-in weights.
func New(v movegen.Variant) *Evaluator { return &Evaluator{classical: builtinClassical(v)} }

// LastThrowLost is the chance, from 0 to Win, that in bad2-retract the throw
// after a king is taken shows no 6.
const LastThrowLost = Win / 36 * 25

// Evaluate returns the value, to the player, of a game that is not over, at the
// start of a turn: p + (1 - p) × the rest, where p is KingChance.
func (e *Evaluator) Evaluate(s *movegen.State) Value { return e.AtLeast(s, Win) }

// AtLeast is Evaluate for a caller to whom all values from a threshold on are
// alike: past that it may return a lower bound, and spare the costly KingChance.
func (e *Evaluator) AtLeast(s *movegen.State, threshold Value) Value {
	if s.Variant() == movegen.Bad2Retract && s.Pieces(s.Side(), movegen.King) == 0 {
		rescued, _ := s.Retracted()
		return blend(LastThrowLost, Loss, squash(e.classical.logit(&rescued, &e.armies)))
	}
	rest := squash(e.classical.logit(s, &e.armies))
	if rest >= threshold {
		return rest
	}
	return blend(winChance(s), Win, rest)
}

// winChance is the chance that this turn takes the king for good.
func winChance(s *movegen.State) Value {
	switch s.Variant() {
	case movegen.Bad2Retract:
		return blend(KingChance(s), LastThrowLost, 0)
	default:
		return KingChance(s)
	}
}

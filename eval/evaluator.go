package eval

import "github.com/alea-chess/alea/movegen"

// Evaluator values positions of one variant. Each goroutine needs its own.
type Evaluator struct {
	accumulator accumulator
	armies      armies
	classical   *classical
	network     *network // nil for classical weights
}

// New returns an evaluator for the weights' variant.
func New(w *Weights) *Evaluator {
	e := &Evaluator{classical: w.classical, network: w.network}
	if e.network != nil {
		e.accumulator.reset(e.network)
	}
	return e
}

// LastThrowLost is the chance, from 0 to Win, that in bad2-retract the throw
// after a king is taken shows no 6.
const LastThrowLost = Win / 36 * 25

// Evaluate returns the value, to the player, of a game that is not over, at the
// start of a turn: p + (1 - p) × the rest, where p is KingChance.
func (e *Evaluator) Evaluate(s *movegen.State) Value { return e.AtLeast(s, Win) }

// AtLeast is Evaluate for a caller to whom all values from a threshold on are
// alike: past that it may return a lower bound, and spare the costly KingChance.
func (e *Evaluator) AtLeast(s *movegen.State, threshold Value) Value {
	if kingless(s) {
		rescued, _ := s.Retracted()
		return blend(LastThrowLost, Loss, e.rest(&rescued, true))
	}
	rest := e.rest(s, false)
	if rest >= threshold {
		return rest
	}
	return blend(winChance(s), Win, rest)
}

func (e *Evaluator) rest(s *movegen.State, rescued bool) Value {
	logit := e.classical.logit(s, rescued, &e.armies)
	if e.network != nil {
		logit += e.network.logit(s, &e.armies, &e.accumulator)
	}
	return squash(logit)
}

func kingless(s *movegen.State) bool { return s.Pieces(s.Side(), movegen.King) == 0 }

// winChance is the chance that this turn takes the king for good.
func winChance(s *movegen.State) Value {
	if s.Variant() == movegen.Bad2Retract {
		return blend(KingChance(s), LastThrowLost, 0)
	}
	return KingChance(s)
}

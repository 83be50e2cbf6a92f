package eval

import (
	"github.com/alea-chess/alea/eval/endgame"
	"github.com/alea-chess/alea/eval/internal/layer"
	"github.com/alea-chess/alea/movegen"
)

// Evaluator values positions of one variant. Each goroutine needs its own.
type Evaluator struct {
	seesKings    bool
	alwaysPicks  bool // pickRows has rows for any position, and not only for a king that is attacked
	dice         dice
	classical    *classical
	network      *network       // nil for classical weights
	endgames     *endgame.Model // nil where the weights value three men as they do more
	retraction   bool
	family       movegen.Family
	info         evalInfo
	accumulators accumulators
	extracted    accumulator // Extract's own, since the others' sums must follow every change
	// cache spares the work for a position met before, as many are by another order of the turns.
	// A larger one would push the network out of the processor's cache.
	cache [1 << 13]cacheEntry
}

type cacheEntry struct {
	key uint64
	// rest leaves the king's chance aside, and whole is notYetKnown until that is needed.
	rest, whole Value
}

const notYetKnown = Loss - 1

// New returns an evaluator for the weights' variant.
func New(w *Weights) *Evaluator {
	rules := w.variant.Rules()
	e := &Evaluator{classical: w.classical, network: w.network, endgames: w.endgames, retraction: rules.Retract, dice: w.dice, family: rules.Family}
	if e.network != nil {
		e.seesKings = e.network.featureSet&(KingFeatures|TargetFeatures) != 0
		e.alwaysPicks = e.network.featureSet&(DangerFeatures|ProspectFeatures) != 0 || e.family == movegen.Anomalies
	}
	return e
}

// LastThrowLost is the chance, from 0 to Win, that with retraction the throw
// after a king is taken shows no 6.
const LastThrowLost = Win / 36 * 25

// Evaluate returns the value, to the player, of a game that is not over, at the
// start of a turn: p + (1 - p) × the rest, where p is KingChance.
func (e *Evaluator) Evaluate(s *movegen.State) Value { return e.AtLeast(s, Win) }

// AtLeast is Evaluate for a caller to whom all values from a threshold on are
// alike: past that it may return a lower bound, and spare the costly KingChance.
func (e *Evaluator) AtLeast(s *movegen.State, threshold Value) Value {
	if e.retraction && kingless(s) {
		return e.lastThrow(s)
	}
	key := s.Key()
	slot := &e.cache[key%uint64(len(e.cache))]
	if slot.key != key {
		// An endgame is never remembered, since its value depends on the clock and a key does not.
		if e.KnowsEndgame(s) {
			return e.endgameAtLeast(s, threshold)
		}
		slot.key, slot.rest, slot.whole = key, logistic(e.logit(s, false)), notYetKnown
		if e.family == movegen.OneMove && !e.info.attacksKing(player) {
			slot.whole = slot.rest
		}
	}
	if slot.whole == notYetKnown && slot.rest < threshold {
		slot.whole = blend(e.winChance(s), Win, slot.rest)
	}
	value := slot.whole
	if slot.rest >= threshold {
		value = slot.rest
	}
	return value
}

// lastThrow is for a player whose king has been taken, and who needs a 6 to retract that.
func (e *Evaluator) lastThrow(s *movegen.State) Value {
	rescued, _ := s.Retracted()
	return blend(LastThrowLost, Loss, logistic(e.logit(&rescued, true)))
}

// KnowsEndgame reports whether a state is valued by the model of the solved endgames.
func (e *Evaluator) KnowsEndgame(s *movegen.State) bool {
	return s.Occupied().Count() <= endgame.MostMen && e.endgames != nil
}

func (e *Evaluator) endgameAtLeast(s *movegen.State, threshold Value) Value {
	rest := Value(e.endgames.Value(s)) * (Win / endgame.One)
	if rest >= threshold {
		return rest
	}
	return blend(KingChance(s), Win, rest)
}

// logit is one function since it runs for every leaf, where each call counts.
func (e *Evaluator) logit(s *movegen.State, rescued bool) int32 {
	a, info := e.accumulatorFor(s), &e.info
	logit := int32(e.classical.weights[termTempo]) + info.update(e.classical, a, s)
	if e.retraction {
		logit += info.pickRetraction(e.classical, s, rescued)
	}
	if e.network == nil {
		return logit
	}
	if e.alwaysPicks || info.attacksKing(opponent) {
		e.pickRows(info, s)
	}
	var output int64
	for i := range e.network.banks {
		b := &e.network.banks[i]
		output += int64(layer.Forward(&a.sums[i], b.rows, (*layer.Picks)(&info.picks), b.output))
	}
	return logit + toLogit(output)
}

func kingless(s *movegen.State) bool { return s.Pieces(s.Side(), movegen.King) == 0 }

// winChance is the chance that this turn takes the king for good.
func (e *Evaluator) winChance(s *movegen.State) Value {
	if e.retraction {
		return blend(KingChance(s), LastThrowLost, 0)
	}
	return KingChance(s)
}

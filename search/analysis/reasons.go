package analysis

import (
	"fmt"
	"math"
	"slices"

	"github.com/alea-chess/alea/movegen"
)

// reason is one thing that is wrong with a choice.
type reason struct {
	kind ErrorKind
	// text says what the choice does, such as "misses exd6, which takes a queen".
	text string
	// stake is how many pawns it is about. Of several reasons, the greatest gives the error its kind.
	stake   float64
	reply   *danger // the one that the text names, if any
	exposed *Exposure
}

// decisive is the stake of a reason that is known to account for the cost.
const decisive = math.MaxFloat64

// causes are asked in turn what accounts for the cost, and return nil if they do not. The search
// says what matters, and the rules give the chances. A new kind of reason is a new row.
var causes = []func(*comparison) *reason{
	(*comparison).wrongOption,
	(*comparison).captureMissed,
	(*comparison).leftOpen,
	(*comparison).drawn,
}

// reasons returns the cause of the cost, after any capture that the choice offers.
func (c *comparison) reasons() []*reason {
	if r := c.kingNotTaken(); r != nil {
		return []*reason{r} // beside which nothing counts
	}
	offers, cause := c.offers(), c.cause()
	if cause == nil {
		cause = c.positional(len(offers) == 0)
	}
	isCause := func(o exposedPiece) bool {
		return cause.exposed != nil && cause.exposed.Square == o.here.square.String()
	}
	reasons := []*reason{cause}
	if len(offers) > 0 && !slices.ContainsFunc(offers, isCause) {
		reasons, offers = []*reason{c.exposure(offers[0]), cause}, offers[1:]
	}
	// Further pieces are left to the threats, but the king is always worth a sentence.
	if i := slices.IndexFunc(offers, func(o exposedPiece) bool { return o.here.kind == movegen.King && !isCause(o) }); i >= 0 {
		reasons = slices.Insert(reasons, 1, c.exposure(offers[i]))
	}
	return reasons
}

func (c *comparison) cause() *reason {
	for _, cause := range causes {
		if r := cause(c); r != nil {
			return r
		}
	}
	return nil
}

func (c *comparison) kingNotTaken() *reason {
	playedEnd, bestEnd := c.state.After(c.played.Actions...), c.state.After(c.best.Actions...)
	switch mover := c.state.Side(); {
	case !winsKing(&bestEnd, mover) || winsKing(&playedEnd, mover):
		return nil
	case bestEnd.Ending() == movegen.Checkmate:
		return &reason{kind: KingNotTaken, text: "misses the mate by " + called(c.best)}
	default:
		return &reason{kind: KingNotTaken, text: fmt.Sprintf("spares the king, which %s takes", called(c.best))}
	}
}

func (c *comparison) wrongOption() *reason {
	played, best := c.played, c.best
	rerolled, shouldReroll := endsInReroll(c.state, played.Actions), endsInReroll(c.state, best.Actions)
	if !rerolled && !endsInReroll(c.state, c.rival.Actions) && !differInOption(played.Actions, c.rival.Actions) {
		return nil
	}
	beating := func(reroll, plain *Line) odds {
		return totalOdds(slices.DeleteFunc(slices.Clone(c.replies(reroll)), func(r reply) bool { return r.score < plain.Score+noticeableCost }))
	}
	text, first, better := c.scores(), played.Actions[0], best.Actions[0]
	restored, restores := c.state.RetractableCapture()
	switch {
	case shouldReroll && !rerolled:
		text += ", which does better " + onRolls(beating(best, played))
	case rerolled && !shouldReroll:
		text += ", and does better than that " + onRolls(beating(played, best))
	case first.Type() == movegen.Shadow && c.state.KindAt(first.To()) != c.state.KindAt(better.To()):
		text += fmt.Sprintf(": its shadow takes a %v, where it could take a %v", c.state.KindAt(first.To()), c.state.KindAt(better.To()))
	case restores && better.Type() == movegen.Retract && first != better:
		text += fmt.Sprintf(", which brings back a %v", restored)
	}
	return &reason{kind: WrongOption, text: text, stake: decisive}
}

func (c *comparison) captureMissed() *reason {
	gained, less := capturesOf(c.state, c.played.Actions)
	missed, more := capturesOf(c.state, c.rival.Actions)
	if more <= less {
		return nil
	}
	if _, harm := c.worstExposed(); harm >= c.cost/2 {
		return nil
	}
	text := fmt.Sprintf("misses %s, which takes %s", called(c.rival), pieces(missed))
	if len(gained) > 0 {
		text = fmt.Sprintf("takes only %s, where %s takes %s", pieces(gained), called(c.rival), pieces(missed))
	}
	return &reason{kind: CaptureMissed, text: text, stake: float64(more - less)}
}

// leastHarm keeps the noise of a search from being blamed on a piece.
const leastHarm = 0.003

func (c *comparison) leftOpen() *reason {
	o, harm := c.worstExposed()
	if harm < max(c.cost/3, leastHarm) {
		return nil
	}
	r := c.exposure(o)
	r.stake = decisive
	return r
}

// exposure says how often a piece can be taken after each of two choices.
func (c *comparison) exposure(o exposedPiece) *reason {
	o = c.plainest(o)
	playedEnd, betterEnd := c.state.After(c.played.Actions...), c.state.After(o.better.Actions...)
	risk, least := c.risks(o)
	kind, target, takes := PieceLeftOpen, c.nameOf(o.here), "takes it"
	loses := "loses " + target + " to"
	if o.here.kind == movegen.King {
		kind = KingLeftOpen
		if playedEnd.Variant().Rules().Check {
			loses, takes = "loses the game to", "wins"
		}
	}
	if o.danger == nil {
		loses = "leaves " + target + " open"
	} else {
		loses += " " + c.example(o.danger)
	}
	var otherwise string
	faces := faceWords(&betterEnd, c.captureOdds(betterEnd, o.there).rolls)
	stillTaking, _ := c.capturing(o.there, o.better)
	switch {
	case least == never && kind == KingLeftOpen:
		otherwise = "the king is safe for a turn"
	case least == never:
		otherwise = "nothing can take it"
	case !risk.exceeds(least) && len(stillTaking) == 0:
		otherwise = "taking it does not pay"
	case !risk.exceeds(least):
		otherwise = "it can fall " + often(&betterEnd, least) + ", but that costs less"
	case faces != "":
		otherwise = fmt.Sprintf("only %s (%d in %d) %s", faces, least.ways, least.of, takes)
	default:
		otherwise = "it can fall " + often(&betterEnd, least)
	}
	return &reason{
		kind: kind, text: fmt.Sprintf("%s %s; after %s %s", loses, often(&playedEnd, risk), called(o.better), otherwise),
		stake: float64(worth[o.here.kind]) * risk.chance(), reply: o.danger,
		exposed: &Exposure{o.here.kind.String(), o.here.square.String(), risk.chance(), o.there.square.String(), least.chance()},
	}
}

func (c *comparison) drawn() *reason {
	if end := c.state.After(c.played.Actions...); end.Result() != movegen.Draw {
		return nil
	}
	return &reason{kind: Positional, text: fmt.Sprintf("draws the game, where %s scores %s", called(c.best), percent(c.best.Score))}
}

// clearThreat is the least difference between two threats to the king that is worth a word.
const clearThreat = 0.1

// positional is what can be said of any error. It leaves out the reply where another sentence has named one.
func (c *comparison) positional(namesReply bool) *reason {
	r := &reason{kind: Positional, text: c.scores()}
	end, rivalEnd := c.state.After(c.played.Actions...), c.state.After(c.rival.Actions...)
	threat := kingThreat(&rivalEnd)
	threatens := threat.chance() >= kingThreat(&end).chance()+clearThreat
	// A king that is no offer falls as often after the rival, if on other rolls.
	dangers := slices.DeleteFunc(c.dangers(c.played, c.rival), (*danger).isFatal)
	if namesReply && !threatens && len(dangers) > 0 && dangers[0].harm() >= noticeableCost {
		r.reply = dangers[0]
		r.text += ", and " + c.suffers(&end, r.reply)
	}
	if c.rival != c.best {
		r.text += ". Most of the difference is saved by " + called(c.rival)
	}
	if threatens {
		r.text += ", which threatens to take the king " + often(&rivalEnd, threat)
	}
	return r
}

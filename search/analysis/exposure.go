package analysis

import (
	"slices"

	"github.com/alea-chess/alea/movegen"
)

// opening is a piece that the choice played leaves open, beside a better choice.
type opening struct {
	better        *Line
	origin        origin
	here, there   piece   // after the one played, and after the better one
	danger        *danger // nil if the search would wait for something better than the capture
	isWorstDanger bool
}

// origin is a piece after the first actions, which two choices share. Those may bring it back by a retraction.
type origin struct {
	piece
	shared int
}

func (o origin) after(s movegen.State, choice movegen.Turn) (_ piece, stands bool) {
	p, stands, _ := o.through(play(s, choice[:o.shared]), choice[o.shared:])
	return p, stands
}

// openings returns the pieces that the best replies take, the worst first, and the king if it can be taken at all.
func (c *comparison) openings(better *Line) (found []opening) {
	mover, shared := c.state.Side(), 0
	for shared < min(len(c.played.Actions), len(better.Actions)) && c.played.Actions[shared] == better.Actions[shared] {
		shared++
	}
	fork := play(c.state, better.Actions[:shared])
	add := func(d *danger, here piece, isWorst bool) {
		for army := fork.Army(mover); army != 0; army &= army - 1 {
			from := origin{pieceAt(&fork, mover, army.First()), shared}
			if after, stands := from.after(c.state, c.played.Actions); !stands || after != here {
				continue
			}
			if there, remains := from.after(c.state, better.Actions); remains {
				found = append(found, opening{better, from, here, there, d, isWorst})
			}
		}
	}
	dangers := c.dangers(c.played, better)
	for i, d := range dangers {
		if d.isCapture {
			add(d, d.prey, i == 0)
		}
	}
	end := play(c.state, c.played.Actions)
	if !slices.ContainsFunc(dangers, (*danger).isFatal) && kingOdds(end, mover) != never {
		add(nil, kingOf(&end, mover), false)
	}
	return found
}

// hunt is newHunt, remembered.
func (e *explainer) hunt(s movegen.State, prey piece) *hunt {
	key := huntKey{s.Key(), prey}
	if e.hunts[key] == nil {
		e.hunts[key] = newHunt(s, prey)
	}
	return e.hunts[key]
}

// risk returns the chance that a piece can be taken after a choice. That of a re-roll is the mean over the best turns after it.
func (e *explainer) risk(from origin, choice *Line) odds {
	end := play(e.state, choice.Actions)
	p, stands := from.after(e.state, choice.Actions)
	switch {
	case endsInReroll(e.state, choice.Actions):
		mean := never
		for _, r := range e.replies(choice) {
			mean = mean.plus(r.odds.times(e.risk(from, &Line{Actions: slices.Concat(choice.Actions, r.steps())})))
		}
		return mean
	case !stands:
		return never
	case p.kind == movegen.King:
		return kingOdds(end, p.owner)
	default:
		return e.hunt(end, p).odds
	}
}

func (c *comparison) risks(o opening) (risk, least odds) {
	return c.risk(o.origin, c.played), c.risk(o.origin, o.better)
}

func isClearlyMore(a, b odds) bool { return a.chance() > 1.25*b.chance() }

// leastOffer is the share of the cost below which a capture is a detail. Where a turn has
// several moves, almost any choice lets some rare roll take some pawn.
const leastOffer = 0.1

// isOffer reports whether the best replies make a capture that the better choice would not have offered.
func (c *comparison) isOffer(o opening) bool {
	var harm float64
	if o.danger != nil {
		harm = o.danger.harm()
	}
	isWorst, isKing := o.isWorstDanger && harm >= noticeableCost, o.here.kind == movegen.King
	if !isKing && !isWorst && harm < leastOffer*c.cost {
		return false // and needs no count
	}
	risk, least := c.risks(o)
	switch {
	case risk.exceeds(least) && harm*(1-least.chance()/risk.chance()) >= leastOffer*c.cost:
		return true
	case isKing:
		return risk.exceeds(least) && (isWorst || least == never)
	case isWorst && isClearlyMore(risk, least):
		return true
	}
	// On another square the piece may be as easy to take, but not worth taking.
	stillTaking, _ := c.capturing(o.there, o.better)
	return o.here != o.there && len(stillTaking) == 0 && !endsInReroll(c.state, o.better.Actions)
}

// offers returns the openings that isOffer accepts, the worst first.
func (c *comparison) offers() []opening {
	against := func(better *Line) []opening {
		return slices.DeleteFunc(c.openings(better), func(o opening) bool { return !c.isOffer(o) })
	}
	found := against(c.rival)
	if c.rival == c.best {
		return found
	}
	for _, o := range against(c.best) {
		if !slices.ContainsFunc(found, func(other opening) bool { return other.here == o.here }) {
			found = append(found, o)
		}
	}
	return found
}

// plainest holds an opening against the best choice, if that makes the piece safe and the rival does not.
func (c *comparison) plainest(o opening) opening {
	if o.better == c.best || c.risk(o.origin, o.better) == never {
		return o
	}
	for _, other := range c.openings(c.best) {
		if other.here == o.here && c.risk(other.origin, c.best) == never {
			return other
		}
	}
	return o
}

// worstOpening returns the piece whose danger does most to set the choice apart from its rival, and how much of the cost that explains.
func (c *comparison) worstOpening() (worst opening, most float64) {
	for _, o := range c.openings(c.rival) {
		if harm := c.blame(o); harm > most {
			worst, most = o, harm
		}
	}
	return worst, most
}

func (c *comparison) blame(o opening) float64 {
	if o.here.kind == movegen.King {
		risk, least := c.risks(o)
		if !risk.exceeds(least) {
			return 0
		}
		return (risk.chance() - least.chance()) / (1 - least.chance()) * o.better.Score
	}
	// A piece that falls clearly more often is to blame for all that its fall costs; one that
	// only stands worse, for the difference; and one that falls where it would anyway, for nothing.
	harm, falls := c.harmTo(o.here, c.played, o.better)
	anyway, stillFalls := c.harmTo(o.there, o.better, o.better)
	switch {
	case isClearlyMore(falls, stillFalls):
		return harm
	case o.here == o.there:
		return 0
	default:
		return harm - anyway
	}
}

// capturing returns the best replies to a choice that take a piece, and those that do not.
func (e *explainer) capturing(p piece, choice *Line) (taking, sparing []reply) {
	end := play(e.state, choice.Actions)
	for _, r := range e.answers(choice) {
		steps := r.steps()
		_, _, fatal := p.through(end, steps)
		after := play(end, steps)
		switch {
		case p.kind != movegen.King && winsKing(&after, end.Side()): // whatever falls on the way
		case fatal == nil && after.Phase() == movegen.Rolling && after.Side() == end.Side(): // a re-roll may do either
		case fatal != nil:
			taking = append(taking, r)
		default:
			sparing = append(sparing, r)
		}
	}
	return taking, sparing
}

// harmTo returns how much the replies that take a piece lower the score of a choice, and their chance.
func (e *explainer) harmTo(p piece, choice, best *Line) (harm float64, falls odds) {
	taking, sparing := e.capturing(p, choice)
	calm := best.Score
	if len(sparing) > 0 {
		calm = meanScore(sparing) / totalOdds(sparing).chance()
	}
	decided := totalOdds(taking).plus(totalOdds(sparing)).chance()
	for _, r := range taking {
		// A choice that hangs a piece is mostly bad on the other rolls too, so the fall is measured from
		// the best choice. But a mere exchange is no fall, so at most twice as far as from the other rolls.
		fall := calm - r.score
		harm += r.odds.chance() / decided * max(fall, min(best.Score-r.score, 2*fall))
	}
	return max(harm, 0), totalOdds(taking)
}

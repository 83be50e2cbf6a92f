package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search"
)

// Threat is a reply that sets a choice apart, with the rolls on which it is the opponent's best.
type Threat struct {
	Rolls     []string `json:"rolls"` // none where the reply needs no roll
	Chance    float64  `json:"prob"`
	Turn      string   `json:"turn"`
	Algebraic string   `json:"san"`
	Score     float64  `json:"ev"` // after it, for the player who made the choice
}

// reply is what follows a choice on one roll.
type reply struct {
	roll  movegen.Step // 0 where none is thrown
	odds  odds
	turn  movegen.Turn
	score float64 // for the player who made the choice
}

func (r *reply) steps() []movegen.Step {
	if r.roll == 0 {
		return r.turn
	}
	return append([]movegen.Step{r.roll}, r.turn...)
}

// explainer compares the choices of one position. After a failure of the engine it
// goes on as if there were no replies, and keeps the error.
type explainer struct {
	ctx      context.Context
	engine   Engine
	position movegen.Position
	state    movegen.State
	limits   search.Limits // with the depth at which the choices were valued
	searched map[uint64][]reply
	err      error
}

func newExplainer(ctx context.Context, engine Engine, p movegen.Position, limits search.Limits, depth int) *explainer {
	e := &explainer{ctx: ctx, engine: engine, position: p, state: p.State(), limits: limits, searched: map[uint64][]reply{}}
	e.limits.Depth, e.limits.MultiPV = max(depth, 1), 1
	return e
}

func (e *explainer) search(p movegen.Position, depth int, only ...movegen.Turn) search.Report {
	if e.err != nil {
		return search.Report{}
	}
	ctx, limits := e.ctx, e.limits
	limits.Depth, limits.Only = depth, only
	if ctx.Err() != nil {
		ctx, limits.Depth, limits.MoveTime = context.WithoutCancel(ctx), 1, afterthought
	}
	if limits.Depth == 1 { // a first pass that is cut short would miss the very replies that are sought
		limits.Nodes, limits.MoveTime = 0, max(limits.MoveTime, firstPassTime)
	}
	report, err := e.engine(ctx, p, limits, nil)
	e.err = err
	return report
}

// replies returns the best turn on each roll after a choice: the opponent's, or after a re-roll the player's own.
func (e *explainer) replies(choice *Line) []reply {
	end, mover := play(e.state, choice.Actions), e.state.Side()
	found, isKnown := e.searched[end.Key()]
	if isKnown || end.Phase() == movegen.Over {
		return found
	}
	depth := e.limits.Depth
	if end.Side() != mover {
		depth = max(depth-1, 1)
	}
	return e.learn(choice, e.search(e.position.Then(choice.Actions...), depth))
}

// learn keeps the replies that a search after a choice has found.
func (e *explainer) learn(choice *Line, report search.Report) (found []reply) {
	end, mover := play(e.state, choice.Actions), e.state.Side()
	var total int64
	for _, roll := range report.Rolls {
		total += int64(roll.Roll.Ways())
	}
	for _, roll := range report.Rolls {
		found = append(found, reply{roll.Roll, newOdds(int64(roll.Roll.Ways()), total), roll.Turn, scoreFor(mover, end.Side(), roll.Value.Score())})
	}
	if end.Phase() == movegen.Acting && len(report.Lines) > 0 {
		found = []reply{{0, always, report.Lines[0].Turn, scoreFor(mover, end.Side(), report.Lines[0].Value.Score())}}
	}
	e.searched[end.Key()] = found
	return found
}

// answers is replies for a choice that hands the dice to the opponent, and otherwise none.
func (e *explainer) answers(choice *Line) []reply {
	end := play(e.state, choice.Actions)
	if end.Side() == e.state.Side() {
		return nil
	}
	return e.replies(choice)
}

func meanScore(replies []reply) (mean float64) {
	for _, r := range replies {
		mean += r.odds.chance() * r.score
	}
	return mean
}

// danger is a Threat with what the sentences need of it.
type danger struct {
	Threat
	first   reply
	odds    odds
	fatal   bool
	instead float64 // the score on the same rolls after the choice that it is compared with
}

func (d *danger) harm() float64 { return d.Chance * (d.instead - d.Score) }

// dangers gathers the rolls by their reply, and puts first those on which a choice
// falls furthest behind the best. The best itself is compared with its own mean.
func (e *explainer) dangers(choice, best *Line) (found []danger) {
	end, rivals := play(e.state, choice.Actions), e.answers(best)
	usual := best.Score
	if len(rivals) > 0 {
		usual = meanScore(rivals)
	}
	for _, r := range e.answers(choice) {
		if len(r.turn) == 0 {
			continue // the roll ends the game
		}
		steps, token := r.steps(), r.turn.String()
		rolled, after := play(end, steps[:len(steps)-len(r.turn)]), play(end, steps)
		fatal := winsKing(&after, end.Side())
		i := slices.IndexFunc(found, func(d danger) bool { return d.Turn == token && d.fatal == fatal })
		if i < 0 {
			threat := Threat{Rolls: []string{}, Turn: token, Algebraic: pgn.Line(rolled, r.turn)}
			i, found = len(found), append(found, danger{Threat: threat, first: r, odds: never, fatal: fatal})
		}
		d, instead := &found[i], usual
		same := slices.IndexFunc(rivals, func(rival reply) bool { return rival.roll == r.roll })
		if same >= 0 && choice != best {
			instead = rivals[same].score
		}
		if r.roll != 0 {
			d.Rolls = append(d.Rolls, pgn.Faces(r.roll))
		}
		d.odds, d.Score, d.instead = d.odds.plus(r.odds), d.Score+r.odds.chance()*r.score, d.instead+r.odds.chance()*instead
	}
	for i := range found {
		d := &found[i]
		d.Chance = d.odds.chance()
		d.Score, d.instead = min(d.Score/d.Chance, 1), d.instead/d.Chance
	}
	slices.SortStableFunc(found, func(a, b danger) int { return cmp.Compare(b.harm(), a.harm()) })
	return found
}

// mostThreats bounds a choice's threats, beside those to the king.
const mostThreats = 3

// threats returns the replies that win the king, and the worst of those that leave the
// player clearly below the choice's mean, or no higher and clearly below the best choice.
func (e *explainer) threats(choice, best *Line) []Threat {
	threats, others, mean := []Threat{}, 0, meanScore(e.answers(choice))
	for _, d := range e.dangers(choice, best) {
		hurts := d.Score <= mean+noticeableCost && d.Score <= max(mean, d.instead)-inaccuracyCost
		if !d.fatal && hurts {
			others++
		}
		if d.fatal || (hurts && others <= mostThreats) {
			threats = append(threats, d.Threat)
		}
	}
	return threats
}

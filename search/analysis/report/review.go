package report

import (
	"fmt"
	"math"
	"strings"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search/analysis"
)

var markStyles = map[analysis.Mark]string{
	analysis.Forced: faint, analysis.Best: green, analysis.Inaccuracy: yellow, analysis.Mistake: red, analysis.Blunder: bold + ";" + red,
}

// notableLuck is the least that is coloured.
const notableLuck = 0.05

// Review returns a game's turns, the players' totals and the account.
func (t Terminal) Review(r *analysis.Review) string {
	turns := newTable("rlrrlrl", "", "turn", "luck", "cost", "", "White", "better")
	for i := range r.Turns {
		turn := &r.Turns[i]
		luck := cell{text: points(turn.Luck)}
		if math.Abs(turn.Luck) >= notableLuck {
			luck.style = map[bool]string{true: green, false: red}[turn.Luck > 0]
		}
		turns.add(cell{fmt.Sprintf("%d%-3s", turn.Number, dots(turn)), faint}, cell{text: turn.Text}, luck, cell{text: unlessZero(turn.Cost, cost)},
			cell{string(turn.Mark), markStyles[turn.Mark]}, cell{text: percent(turn.WhiteScore())}, cell{text: better(turn)})
	}
	players := newTable("lrrrrl", "", "luck", "cost", "decisions", "error rate", "worst moments")
	for _, p := range []*analysis.Player{&r.White, &r.Black} {
		players.add(cell{Inert(p.Name), bold}, cell{text: points(p.Luck)}, cell{text: cost(p.Cost)}, cell{text: fmt.Sprint(p.Decisions)},
			cell{text: errorRate(p)}, cell{text: worstMoments(r, p)})
	}
	return fmt.Sprintf("%s\n\n%s\n%s\n%s\n", t.paint(bold, Inert(title(r))), t.table(turns), t.table(players), account(r))
}

func title(r *analysis.Review) string {
	return fmt.Sprintf("%s – %s, %s, %s", r.White.Name, r.Black.Name, r.Variant, r.Result)
}

func dots(t *analysis.Turn) string {
	return [2]string{movegen.White: ".", movegen.Black: "..."}[t.Mover]
}

func label(t *analysis.Turn) string { return fmt.Sprintf("%d%s %s", t.Number, dots(t), t.Text) }

func errorRate(p *analysis.Player) string { return fmt.Sprintf("%.2f", 100*p.ErrorRate) }

// better returns the choice that the player should have made, if that is worth telling.
func better(t *analysis.Turn) string {
	if t.Decision == nil || unlessZero(t.Cost, cost) == "" {
		return ""
	}
	return t.Decision.Best.Algebraic
}

func worstMoments(r *analysis.Review, p *analysis.Player) string {
	var moments []string
	for _, i := range p.Worst {
		t := &r.Turns[i]
		moments = append(moments, fmt.Sprintf("%d%s %s (%s)", t.Number, dots(t), t.Decision.Played.Algebraic, cost(t.Cost)))
	}
	return strings.Join(moments, ", ")
}

func account(r *analysis.Review) string {
	text := fmt.Sprintf("White's score: start %s, luck %s, errors %s, search depth %s", percent(r.Start),
		points(r.White.Luck-r.Black.Luck), points(r.Black.Cost-r.White.Cost), points(r.Remainder))
	if r.Conceded != 0 {
		text += ", conceded " + points(r.Conceded)
	}
	return text + ", end " + percent(r.End)
}

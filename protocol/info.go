package protocol

import (
	"fmt"
	"strings"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// infoForm is how the info lines of a search are written.
type infoForm uint8

const (
	withRolls infoForm = iota // the field ev, and every step in pv
	plain                     // standard UCI, with ev and the steps after "string"
	movesOnly                 // standard UCI, which leaves "string" to the dice
)

// reporter writes the info lines of one search.
type reporter struct {
	*session
	root  *movegen.State
	shown *movegen.State // on the caller's board, which a roll may have changed in the root
	form  infoForm
	// certainAt holds the depth at which each choice was first found to win or lose.
	certainAt map[string]int
}

func (e *session) newReporter(root *movegen.State, form infoForm) *reporter {
	return &reporter{e, root, root, form, map[string]int{}}
}

func (p *reporter) gameOver() {
	if p.form != withRolls && p.root.Result() == p.root.Side().Other().Win() {
		p.out.Line("info depth 0 score mate 0")
	} else {
		p.out.Line("info depth 0 score cp 0")
	}
}

func (p *reporter) pass(r search.Report) {
	nps := uint64(float64(r.Nodes) / max(r.Elapsed.Seconds(), 1e-6))
	effort := fmt.Sprintf("nodes %d nps %d time %d", r.Nodes, nps, r.Elapsed.Milliseconds())
	// A line of its own, since callers know the fields of the next.
	if r.Exact {
		p.out.Line("info string exact")
	} else if r.Filtered {
		p.out.Line("info string filtered")
	}
	if r.Games > 0 {
		p.out.Line("info string rollouts %d", r.Games)
	}
	for i, line := range r.Lines {
		head := fmt.Sprint("info depth ", r.Depth)
		if p.Settings.MultiPV > 1 {
			head += fmt.Sprint(" multipv ", i+1)
		}
		if p.form == withRolls {
			p.out.Line("%s score cp %d ev %.6f %s pv %s", head, line.Value.Centipawns(), line.Value.Score(), effort, movegen.Tokens(line.PV, " "))
			continue
		}
		text := fmt.Sprintf("%s score %s %s", head, p.score(line, r.Depth), effort)
		if moves := chessMoves(p.shown, line.PV); len(moves) > 0 {
			text += " pv " + movegen.Tokens(moves, " ")
		}
		if p.form == plain {
			text += " string " + valueAndSteps(line)
		}
		p.out.Line("%s", text)
	}
}

func valueAndSteps(line search.Line) string {
	return strings.TrimSpace(fmt.Sprintf("ev %.6f line %s", line.Value.Score(), movegen.Tokens(line.PV, " ")))
}

// finish writes what follows the last pass.
func (p *reporter) finish(r search.Report) {
	for _, roll := range r.Rolls {
		p.out.Line("info string roll %s prob %.6f %s", strings.TrimPrefix(roll.Roll.String(), "roll:"), roll.Chance, valueAndSteps(roll.Line))
	}
	if len(r.Rolls) > 0 || len(r.Lines) > 1 {
		// Tools take the last line before bestmove for its value.
		r.Lines = r.Lines[:1]
		p.pass(r)
	}
}

// score gives a mate only if it comes whatever is rolled. The line may follow lucky
// rolls, so the distance is the depth that it took to be sure.
func (p *reporter) score(line search.Line, depth int) string {
	centipawns := fmt.Sprint("cp ", line.Value.Centipawns())
	if line.Value != eval.Win && line.Value != eval.Loss {
		return centipawns
	}
	choice := line.Turn.String()
	if p.certainAt[choice] == 0 {
		p.certainAt[choice] = depth
	}
	end, turns := *p.root, 0
	for _, st := range line.PV {
		mover := end.Side()
		if end.Play(st); end.Side() != mover {
			turns++
		}
	}
	if turns > 1 || len(line.Turn) == 0 {
		turns = max(turns, p.certainAt[choice])
	}
	switch {
	case end.Ending() != movegen.Checkmate:
		return centipawns
	case line.Value == eval.Win:
		return fmt.Sprint("mate ", (turns+1)/2)
	default:
		return fmt.Sprint("mate ", -turns/2)
	}
}

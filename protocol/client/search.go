package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// Search asks for what search.Searcher.Search finds, in a game that is not over.
// When the context ends, the engine is stopped and its answer returned. Progress,
// unless nil, gets the choices after each pass; rolls come only at the end.
func (e *Engine) Search(ctx context.Context, p movegen.Position, limits Limits, progress func(search.Report)) (search.Report, error) {
	commands, err := e.request(ctx, p, &limits, nil)
	if err != nil {
		return search.Report{}, err
	}
	r := reading{state: p.State(), began: time.Now(), rolls: map[movegen.Step]search.Line{}}
	var refusal error
	err = e.process.search(ctx, commands, func(words []string) bool {
		r.remarks.read(words)
		if text, ok := complaint(words); ok {
			refusal = errors.New(text)
		} else if r.take(readInfo(words), max(1, limits.MultiPV)) && progress != nil {
			progress(r.report())
		}
		return words[0] == "bestmove"
	})
	if err := cmp.Or(err, refusal); err != nil {
		return search.Report{}, err
	}
	return r.finish()
}

// reading gathers a report from info lines.
type reading struct {
	search.Report
	state   movegen.State
	began   time.Time
	rolls   map[movegen.Step]search.Line
	remarks remarks
	// score is the latest that was given for the position as a whole.
	score *float64
}

// take reports whether the line ends a pass over the choices.
func (r *reading) take(i info, mostLines int) bool {
	if !i.hasScore {
		return false
	}
	if roll, err := r.state.ParseRoll(i.roll); i.roll != "" && err == nil {
		rolled := r.state
		rolled.Play(roll)
		r.rolls[roll] = readLine(rolled, i)
		return false
	}
	if i.rank == 1 {
		r.Depth, r.score = i.depth, &i.score
		r.Exact, r.Filtered, r.Games = r.remarks.take()
	}
	r.Nodes = max(r.Nodes, i.nodes)
	line := readLine(r.state, i)
	if len(line.Turn) == 0 || i.rank < 1 || i.rank > min(mostLines, len(r.Lines)+1) {
		return false
	}
	if i.rank > len(r.Lines) {
		r.Lines = append(r.Lines, line)
	}
	r.Lines[i.rank-1] = line
	return i.rank == len(r.Lines)
}

// readLine takes a line's steps as far as they are legal. Its Turn is empty unless they begin with a whole choice.
func readLine(s movegen.State, i info) search.Line {
	line, mover, choosing := search.Line{Value: eval.FromScore(i.score)}, s.Side(), s.Phase() == movegen.Acting
	for _, token := range i.steps {
		st, err := s.ParseStep(token)
		if err != nil {
			break
		}
		s.Play(st)
		line.PV = append(line.PV, st)
		if choosing && !s.IsToAct(mover) {
			line.Turn, choosing = slices.Clone(line.PV), false
		}
	}
	return line
}

func (r *reading) report() search.Report {
	report := r.Report
	report.Lines, report.Elapsed = slices.Clone(r.Lines), time.Since(r.began)
	return report
}

func (r *reading) finish() (search.Report, error) {
	if r.state.Phase() == movegen.Acting {
		if len(r.Lines) == 0 {
			return search.Report{}, errors.New("it gave no info line with a score and a whole legal choice")
		}
		return r.report(), nil
	}
	rolls, ways, mean := r.state.AppendSteps(nil), 0, 0.0
	for _, roll := range rolls {
		ways += roll.Ways()
	}
	for _, roll := range rolls {
		line, ok := r.rolls[roll]
		if !ok {
			return search.Report{}, fmt.Errorf("it gave no value for %v", roll)
		}
		chance := float64(roll.Ways()) / float64(ways)
		r.Rolls, mean = append(r.Rolls, search.RollLine{Roll: roll, Chance: chance, Line: line}), mean+chance*line.Value.Score()
	}
	r.Lines = []search.Line{{Value: eval.FromScore(*cmp.Or(r.score, &mean))}}
	return r.report(), nil
}

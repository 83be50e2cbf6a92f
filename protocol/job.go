package protocol

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// job is one go command, from its arrival to its bestmove.
type job struct {
	request  request
	err      error // of the request
	ctx      context.Context
	stop     context.CancelFunc
	hit      chan struct{} // closed unless the job ponders
	finished chan struct{}
	lastLine string // of the answer, once finished
}

func newJob(ctx context.Context, arguments string) *job {
	j := &job{hit: make(chan struct{}), finished: make(chan struct{})}
	j.ctx, j.stop = context.WithCancel(ctx)
	j.request, j.err = parseRequest(arguments)
	if !j.request.ponder {
		j.ponderHit()
	}
	return j
}

func (j *job) pondering() bool {
	select {
	case <-j.hit:
		return false
	default:
		return true
	}
}

func (j *job) ponderHit() {
	if j.pondering() {
		close(j.hit)
	}
}

func (j *job) endsByItself() bool { return j.request.bounded() && !j.pondering() }

// awaitRelease holds the answer of go infinite and go ponder back.
func (j *job) awaitRelease() {
	released := j.hit
	if j.request.infinite {
		released = nil
	}
	select {
	case <-released:
	case <-j.ctx.Done():
	}
}

// run answers a go command, and returns the answer's last line unwritten.
func (e *session) run(j *job) string {
	e.noteSkipped(strings.Join(j.request.skipped, " "))
	var best movegen.Turn
	state, err := e.stateToSearch()
	err = cmp.Or(j.err, err)
	if err == nil {
		if j.request.has("perft") {
			return e.perft(j.ctx, &state, int(j.request.numbers["perft"]))
		}
		best, err = e.search(j, state)
	}
	if err != nil {
		e.errorf("go: %v", err)
	}
	j.awaitRelease()
	return "bestmove " + best.String()
}

func (e *session) stateToSearch() (movegen.State, error) {
	state := e.State
	if e.Refused {
		return state, errRefused
	}
	if e.Settings.Dice != "" && state.FirstRollDue() {
		if err := playRoll(&state, e.Settings.Dice); err != nil {
			return state, fmt.Errorf("option Dice: %w", err)
		}
	}
	return state, nil
}

func (e *session) search(j *job, state movegen.State) (movegen.Turn, error) {
	limits, err := j.request.limits(&state, e.Settings)
	if err != nil {
		return nil, err
	}
	if state.Phase() == movegen.Over {
		e.out.Line("info depth 0 score cp 0")
		return nil, nil
	}
	if j.request.ponder {
		limits.Ponder = j.hit
	}
	report := e.SearchState(j.ctx, state, limits, e.inform)
	for _, r := range report.Rolls {
		line := strings.TrimSpace("line " + movegen.Tokens(r.PV, " "))
		e.out.Line("info string roll %s prob %.6f ev %.6f %s", strings.TrimPrefix(r.Roll.String(), "roll:"), r.Chance, r.Value.Score(), line)
	}
	if len(report.Rolls) > 0 || len(report.Lines) > 1 {
		// Tools take the last line before bestmove for its value.
		report.Lines = report.Lines[:1]
		e.inform(report)
	}
	return report.Lines[0].Turn, nil
}

func (e *session) inform(r search.Report) {
	nps := uint64(float64(r.Nodes) / max(r.Elapsed.Seconds(), 1e-6))
	// A line of its own, since callers know the fields of the next.
	if r.Exact {
		e.out.Line("info string exact")
	} else if r.Filtered {
		e.out.Line("info string filtered")
	}
	for i, line := range r.Lines {
		rank := ""
		if e.Settings.MultiPV > 1 {
			rank = fmt.Sprintf(" multipv %d", i+1)
		}
		e.out.Line("info depth %d%s score cp %d ev %.6f nodes %d nps %d time %d pv %s", r.Depth, rank,
			line.Value.Centipawns(), line.Value.Score(), r.Nodes, nps, r.Elapsed.Milliseconds(), movegen.Tokens(line.PV, " "))
	}
}

// yielding lets stop be heard in WebAssembly, during work that looks at nothing but its context.
type yielding struct{ context.Context }

func (y yielding) Err() error {
	search.Yield()
	return y.Context.Err()
}

func (e *session) perft(ctx context.Context, s *movegen.State, depth int) string {
	if depth == 0 {
		return "Nodes searched: 1"
	}
	var total uint64
	for _, st := range s.AppendSteps(nil) {
		next := *s
		next.Play(st)
		n, err := movegen.Perft(yielding{ctx}, next, depth-1)
		if err != nil {
			return errorPrefix + "go: perft was stopped before its end"
		}
		total += n
		e.out.Line("%v: %d", st, n)
	}
	return fmt.Sprintf("Nodes searched: %d", total)
}

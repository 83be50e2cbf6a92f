package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/client"
	"github.com/alea-chess/alea/search"
)

// Engine chooses the turns of one game at a time.
type Engine interface {
	NewGame(ctx context.Context) error
	// Choose returns a choice as bestmove writes it. After an error the engine is closed.
	Choose(ctx context.Context, q *Question) (string, client.Answer, error)
	Close()
}

// Question is a position after the roll, with the arguments of client.Engine.ChooseAmong.
type Question struct {
	Position movegen.Position
	Limits   client.Limits
	Turns    []string
	Only     []movegen.Turn
}

// setupTime is how long an engine may take to start, or to get ready for a game.
const setupTime = 15 * time.Second

// enginePool keeps engines between games, since one may be slow to start.
type enginePool struct {
	start func(context.Context) (Engine, error)
	idle  chan Engine
}

func withSetupTime(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, setupTime, fmt.Errorf("it was silent for %v", setupTime))
}

// fill starts all engines before any clock runs.
func (p *enginePool) fill(ctx context.Context) error {
	for len(p.idle) < cap(p.idle) {
		ctx, cancel := withSetupTime(ctx)
		e, err := p.start(ctx)
		cancel()
		if err != nil {
			return err
		}
		p.idle <- e
	}
	return nil
}

func (p *enginePool) take(ctx context.Context) (Engine, error) {
	ctx, cancel := withSetupTime(ctx)
	defer cancel()
	select {
	case e := <-p.idle:
		if e.NewGame(ctx) == nil {
			return e, nil
		}
		e.Close()
	default:
	}
	return p.start(ctx)
}

func (p *enginePool) give(e Engine) {
	select {
	case p.idle <- e:
	default:
		e.Close()
	}
}

func (p *enginePool) close() {
	for len(p.idle) > 0 {
		(<-p.idle).Close()
	}
}

type ownEngine struct{ searcher *search.Searcher }

// NewOwnEngine returns Alea's search, in this process.
func NewOwnEngine(hashMiB, threads int) (Engine, error) {
	searcher, err := search.New(hashMiB)
	if err != nil {
		return nil, err
	}
	searcher.SetThreads(threads)
	searcher.UseAuto()
	return ownEngine{searcher}, nil
}

func (e ownEngine) NewGame(context.Context) error {
	e.searcher.Clear()
	return nil
}

func (e ownEngine) Choose(ctx context.Context, q *Question) (string, client.Answer, error) {
	state := q.Position.State()
	limits := search.Limits{Depth: q.Limits.Depth, Nodes: q.Limits.Nodes, MoveTime: q.Limits.MoveTime, Only: q.Only}
	if q.Limits.Clocks != nil {
		clock := q.Limits.Clocks[state.Side()]
		limits.Clock = &search.Clock{Remaining: clock.Remaining, Increment: clock.Increment}
	}
	report := e.searcher.Search(ctx, state, limits, nil)
	best := report.Lines[0]
	return best.Turn.String(), client.Answer{HasScore: true, Score: best.Value.Score(), Depth: report.Depth}, nil
}

func (ownEngine) Close() {}

type program struct{ engine *client.Engine }

// StartProgram starts an engine that speaks the protocol, and sets options, each a name and a value.
func StartProgram(ctx context.Context, command client.Command, options [][2]string) (Engine, error) {
	engine, err := client.Start(ctx, command)
	if err != nil {
		return nil, err
	}
	p := program{engine}
	// The game comes first, since options such as a weights file depend on it.
	err = p.NewGame(ctx)
	for i := 0; i < len(options) && err == nil; i++ {
		err = engine.SetOption(ctx, options[i][0], options[i][1])
	}
	if err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p program) NewGame(ctx context.Context) error { return p.engine.NewGame(ctx, movegen.Triple) }

func (p program) Choose(ctx context.Context, q *Question) (string, client.Answer, error) {
	text, answer, err := p.engine.ChooseAmong(ctx, q.Position, q.Limits, q.Turns, q.Only)
	if stderr := p.engine.Stderr(); err != nil && stderr != "" && !errors.Is(err, context.Canceled) {
		err = fmt.Errorf("%w; its standard error ends with %q", err, stderr)
	}
	return text, answer, err
}

func (p program) Close() { p.engine.Close() }

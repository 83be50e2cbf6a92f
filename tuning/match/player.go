package match

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/client"
)

// player is an Engine at one board.
type player interface {
	// newGame also brings a player back after close. Built-in players draw from rng.
	newGame(ctx context.Context, v movegen.Variant, rng *rand.Rand) error
	choose(ctx context.Context, position movegen.Position, limits client.Limits) (client.Answer, error)
	name() string
	// close returns the end of the player's standard error.
	close() string
}

func newPlayer(e *Engine) (player, error) {
	if !e.isBuiltin() {
		return &program{engine: e}, nil
	}
	id := e.Command.Path[len(builtinPrefix):]
	pick, ok := builtins[id]
	if !ok {
		return nil, fmt.Errorf("there is no %s: use builtin:random or builtin:greedy", e.Command.Path)
	}
	if len(e.Options) > 0 {
		return nil, fmt.Errorf("it has no option %q", e.Options[0].Name)
	}
	return &builtin{id: id, pick: pick}, nil
}

// setupTime is how long an engine may take to start, or to get ready for a game.
const setupTime = 15 * time.Second

func withSetupTime(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, setupTime, fmt.Errorf("it was silent for %v", setupTime))
}

// program is a player in a child process.
type program struct {
	engine  *Engine
	process *client.Engine // nil while it is not running
}

func (p *program) newGame(ctx context.Context, v movegen.Variant, _ *rand.Rand) error {
	if p.process != nil {
		if p.prepare(ctx, v) == nil {
			return nil
		}
		p.close() // it failed between games, which costs it nothing but a restart
	}
	return p.prepare(ctx, v)
}

func (p *program) prepare(ctx context.Context, v movegen.Variant) (err error) {
	ctx, cancel := withSetupTime(ctx)
	defer cancel()
	if p.process != nil {
		return p.process.NewGame(ctx, v)
	}
	if p.process, err = client.Start(ctx, p.engine.Command); err != nil {
		return err
	}
	// The variant comes first, since options such as a weights file depend on it.
	if err := p.process.NewGame(ctx, v); err != nil {
		return err
	}
	for _, o := range p.engine.Options {
		if err := p.process.SetOption(ctx, o.Name, o.Value); err != nil {
			return err
		}
	}
	return p.process.NewGame(ctx, v)
}

func (p *program) choose(ctx context.Context, position movegen.Position, limits client.Limits) (client.Answer, error) {
	return p.process.Choose(ctx, position, limits)
}

func (p *program) name() string { return p.process.Name() }

func (p *program) close() (stderr string) {
	if p.process != nil {
		p.process.Close()
		stderr, p.process = p.process.Stderr(), nil
	}
	return stderr
}

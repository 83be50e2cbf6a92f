package match

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/client"
	"github.com/alea-chess/alea/protocol/engine"
)

// player is an Engine at one board.
type player interface {
	// newGame also brings a player back after close. Built-in players draw from rng.
	newGame(ctx context.Context, v movegen.Variant, rng *rand.Rand) error
	choose(ctx context.Context, position movegen.Position, limits client.Limits) (engine.Answer, error)
	name() string
	// note adds a line to the player's log.
	note(text string)
	// close returns the end of the player's standard error.
	close() string
}

func newPlayer(e *Engine, allowChanged bool) (player, error) {
	if !e.isBuiltin() {
		return &program{engine: e, allowChanged: allowChanged}, nil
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
	engine       *Engine
	allowChanged bool
	files        []programFile // as they were at its first start

	process *client.Engine // nil while it is not running
	trace   func(string)   // nil without a log
}

// processes numbers those that share a log.
var processes atomic.Int64

func (p *program) newGame(ctx context.Context, v movegen.Variant, _ *rand.Rand) error {
	if p.process != nil {
		preparing, cancel := withSetupTime(ctx)
		defer cancel()
		err := p.process.NewGame(preparing, v)
		if err == nil {
			return nil
		}
		p.note(err.Error())
		p.close() // it failed between games, which costs it nothing but a restart
	}
	if p.files != nil {
		i := slices.IndexFunc(p.files, programFile.changed)
		if i >= 0 && !p.allowChanged {
			return fmt.Errorf("it must be started again, but %s has changed since the match began; %s", p.files[i].name, allowChangedHint)
		}
		return p.start(ctx, v)
	}
	files := filesOf(p.engine)
	if err := p.start(ctx, v); err != nil {
		return err
	}
	p.files = slices.DeleteFunc(files, programFile.changed) // those are its own to write, such as a log
	return nil
}

func (p *program) start(ctx context.Context, v movegen.Variant) (err error) {
	ctx, cancel := withSetupTime(ctx)
	defer cancel()
	if e := p.engine; e.Log != nil {
		label := fmt.Sprintf("%s(%d)", cmp.Or(e.Name, filepath.Base(e.Command.Path)), processes.Add(1))
		p.trace = func(line string) { e.Log.Println(label, line) }
	}
	command := p.engine.Command
	command.Trace = p.trace
	p.process, err = client.Start(ctx, command)
	if err != nil {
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

func (p *program) note(text string) {
	if p.trace != nil {
		p.trace("# " + text)
	}
}

func (p *program) choose(ctx context.Context, position movegen.Position, limits client.Limits) (engine.Answer, error) {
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

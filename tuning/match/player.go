package match

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync/atomic"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/client"
	"github.com/alea-chess/alea/protocol/engine"
)

// player is an Engine at one board. Its pool of one restarts a program that has failed.
type player struct {
	engine.Engine // that of the latest game

	config       *Engine
	allowChanged bool
	pool         *engine.Pool
	loan         *engine.Loan  // nil while no engine runs
	files        []programFile // as they were at its first start
	trace        func(string)  // nil without a log
}

func newPlayer(c *Config, e *Engine) *player {
	p := &player{config: e, allowChanged: c.AllowChanged}
	p.pool = engine.NewPool(engine.Config{
		Size: 1, Start: p.start, Options: e.Options, Weights: c.Weights,
		Log: func(err error) { p.note(err.Error()) }, // it failed between games, which costs it nothing but a restart
	})
	return p
}

// newGame also brings a player back after close. Built-in players draw from rng.
func (p *player) newGame(ctx context.Context, v movegen.Variant, rng *rand.Rand) (err error) {
	if p.loan != nil {
		p.loan.Return()
	}
	isFirst := p.files == nil
	if p.loan, err = p.pool.NewGame(ctx, v); err != nil {
		return err
	}
	p.Engine = p.loan.Engine
	if isFirst {
		p.files = slices.DeleteFunc(p.files, programFile.changed) // those are its own to write, such as a log
	}
	if b, ok := p.Engine.(*builtin); ok {
		b.rng = rng
	}
	return nil
}

// processes numbers those that share a log.
var processes atomic.Int64

func (p *player) start(ctx context.Context) (engine.Engine, error) {
	e := p.config
	if e.isBuiltin() {
		return newBuiltin(e.Command.Path)
	}
	if p.files == nil {
		p.files = filesOf(e)
	} else if i := slices.IndexFunc(p.files, programFile.changed); i >= 0 && !p.allowChanged {
		return nil, fmt.Errorf("it must be started again, but %s has changed since the match began; %s", p.files[i].name, allowChangedHint)
	}
	command := e.Command
	if e.Log != nil {
		label := fmt.Sprintf("%s(%d)", cmp.Or(e.Name, filepath.Base(e.Command.Path)), processes.Add(1))
		p.trace = func(line string) { e.Log.Println(label, line) }
		command.Trace = p.trace
	}
	return client.Start(ctx, command)
}

// note adds a line to the player's log.
func (p *player) note(text string) {
	if p.trace != nil {
		p.trace("# " + text)
	}
}

// close ends the engine, and returns the end of its standard error.
func (p *player) close() (stderr string) {
	if p.loan != nil {
		p.loan.Discard()
		p.loan = nil
	}
	if program, ok := p.Engine.(*client.Engine); ok {
		return program.Stderr()
	}
	return ""
}

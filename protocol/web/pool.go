package web

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/client"
	"github.com/alea-chess/alea/search"
)

const (
	maxEngines = 64
	// setupTime is how long an engine may take to start, and a request may wait for a free one.
	setupTime = 15 * time.Second
	// lateness is how far an engine may overrun a search before it counts as hung.
	lateness = 5 * time.Second
)

// engineError is a failure that is not the request's fault.
type engineError struct{ error }

// pool lends engines, one for each search, so that no tab depends on a process.
type pool struct {
	command  client.Command
	name     string
	variants []movegen.Variant
	hasSkill bool
	seats    chan struct{} // holds a token for each engine on loan

	mutex sync.Mutex
	idle  []*engine
}

// engine is a process, with what it was last set up for.
type engine struct {
	*client.Engine
	setup *setup
}

type setup struct {
	variant     movegen.Variant
	level, seed int
}

func newPool(ctx context.Context, command client.Command, size int) (*pool, error) {
	if size < 1 || size > maxEngines {
		return nil, fmt.Errorf("the number of engines must be from 1 to %d, not %d", maxEngines, size)
	}
	ctx, cancel := withSetupTime(ctx)
	defer cancel()
	first, err := client.Start(ctx, command)
	if err != nil {
		return nil, fmt.Errorf("engine %q: %w", command.Path, err)
	}
	return &pool{
		command: command, name: first.Name(), hasSkill: first.HasOption(skillOption), seats: make(chan struct{}, size), idle: []*engine{{Engine: first}},
		variants: slices.DeleteFunc(movegen.Variants(), func(v movegen.Variant) bool { return !first.Plays(v) }),
	}, nil
}

func withSetupTime(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, setupTime, fmt.Errorf("it was silent for %v", setupTime))
}

// close waits for the engines on loan, and ends all.
func (p *pool) close() {
	for range cap(p.seats) {
		p.seats <- struct{}{}
	}
	for _, e := range p.idle {
		e.Close()
	}
}

// use lends an engine for a search of some length. If the engine fails, a new one gets a second try.
func (p *pool) use(ctx context.Context, want setup, length time.Duration, work func(context.Context, *client.Engine) error) error {
	if !slices.Contains(p.variants, want.variant) {
		return fmt.Errorf("%s does not play %v", p.name, want.variant)
	}
	select {
	case p.seats <- struct{}{}:
		defer func() { <-p.seats }()
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(setupTime):
		return engineError{fmt.Errorf("all %d engines are busy; alea serve --engines allows more", cap(p.seats))}
	}
	err := p.try(ctx, p.takeIdle(), want, length, work)
	if err != nil && ctx.Err() == nil {
		err = p.try(ctx, new(engine), want, length, work)
	}
	if err != nil {
		return engineError{fmt.Errorf("the engine failed, also after a restart: %w", err)}
	}
	return nil
}

// takeIdle prefers the engine that worked last, whose table may be of use.
func (p *pool) takeIdle() *engine {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return new(engine)
	}
	e := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return e
}

func (p *pool) try(ctx context.Context, e *engine, want setup, length time.Duration, work func(context.Context, *client.Engine) error) error {
	err := e.prepare(ctx, p.command, want)
	if err == nil {
		ctx, cancel := context.WithTimeoutCause(ctx, length+lateness, errors.New("it did not answer in time"))
		defer cancel()
		err = work(ctx, e.Engine)
	}
	if err != nil {
		if e.Engine != nil {
			e.Close()
		}
		return err
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.idle = append(p.idle, e)
	return nil
}

const skillOption = "Skill Level"

func (e *engine) prepare(ctx context.Context, command client.Command, want setup) (err error) {
	ctx, cancel := withSetupTime(ctx)
	defer cancel()
	if e.Engine == nil {
		if e.Engine, err = client.Start(ctx, command); err != nil {
			return err
		}
	}
	if e.setup == nil || e.setup.variant != want.variant {
		err = e.NewGame(ctx, want.variant)
	}
	if e.setup == nil || *e.setup != want {
		for name, value := range map[string]int{skillOption: want.level, "Seed": want.seed} {
			if err == nil && e.HasOption(name) {
				err = e.SetOption(ctx, name, strconv.Itoa(value))
			}
		}
	}
	e.setup = &want
	return err
}

// search is an analysis.Engine at full strength. The limits must have a MoveTime.
func (p *pool) search(ctx context.Context, position movegen.Position, limits search.Limits, progress func(search.Report)) (report search.Report, err error) {
	err = p.use(ctx, setup{variant: position.Start.Variant(), level: search.MaxSkill}, limits.MoveTime, func(ctx context.Context, e *client.Engine) error {
		report, err = e.Search(ctx, position, limits, progress)
		return err
	})
	return report, err
}

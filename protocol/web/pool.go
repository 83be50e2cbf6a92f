package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/client"
	"github.com/alea-chess/alea/protocol/web/internal/api"
	"github.com/alea-chess/alea/search"
)

const (
	maxEngines = 64
	// setupTime is how long an engine may take to start, and a request may wait for a free one.
	setupTime = 15 * time.Second
	// lateness is how far an engine may overrun a search before it counts as hung.
	lateness = 5 * time.Second
	// slowestNode is what a node may take, in a search that has no limit of time.
	slowestNode = 100 * time.Microsecond
)

// engineError is a failure that is not the request's fault.
type engineError struct{ error }

// pool lends engines, one for each search, so that no tab depends on a process.
type pool struct {
	command client.Command
	offer   api.Offer
	seats   chan struct{} // holds a token for each engine on loan

	mutex sync.Mutex
	idle  []*engine
}

// engine is a process, with what it was last set up for.
type engine struct {
	*client.Engine
	setup *setup
}

type setup struct {
	rules string // a Spec, since a house game's number may come to mean another
	skill api.Skill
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
	offer := api.Offer{
		Name: first.Name(), Levels: first.HasOption(skillOption), HouseRules: first.HasOption("VariantPath"),
		Variants: slices.DeleteFunc(movegen.Variants(), func(v movegen.Variant) bool { return !first.Plays(v) }),
	}
	return &pool{command: command, offer: offer, seats: make(chan struct{}, size), idle: []*engine{{Engine: first}}}, nil
}

func (p *pool) Offer() api.Offer { return p.offer }

// plays compares whole rules: an engine that knows one game of an id does not know another.
func (p *pool) plays(v movegen.Variant) bool {
	return slices.Contains(p.offer.Variants, v) || (p.offer.HouseRules && slices.Contains(p.offer.Variants, v.Base()))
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
func (p *pool) use(ctx context.Context, v movegen.Variant, skill api.Skill, length time.Duration, work func(context.Context, *client.Engine) error) error {
	if !p.plays(v) {
		return fmt.Errorf("%s does not play %s", p.offer.Name, v.Name())
	}
	select {
	case p.seats <- struct{}{}:
		defer func() { <-p.seats }()
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(setupTime):
		return engineError{fmt.Errorf("all %d engines are busy; alea serve --engines allows more", cap(p.seats))}
	}
	err := p.try(ctx, p.takeIdle(), v, skill, length, work)
	if err != nil && ctx.Err() == nil {
		err = p.try(ctx, new(engine), v, skill, length, work)
	}
	if err != nil {
		err = fmt.Errorf("the engine failed, also after a restart: %w", err)
		if ctx.Err() == nil {
			log.Print(err) // the page tells a player only that it does not answer
		}
		return engineError{err}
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

func (p *pool) try(ctx context.Context, e *engine, v movegen.Variant, skill api.Skill, length time.Duration, work func(context.Context, *client.Engine) error) error {
	err := e.prepare(ctx, p.command, v, skill)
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

func (e *engine) prepare(ctx context.Context, command client.Command, v movegen.Variant, skill api.Skill) (err error) {
	ctx, cancel := withSetupTime(ctx)
	defer cancel()
	if e.Engine == nil {
		e.Engine, err = client.Start(ctx, command)
		if err != nil {
			return err
		}
	}
	want := setup{v.Spec(), skill}
	if e.setup == nil || e.setup.rules != want.rules {
		err = e.NewGame(ctx, v)
	}
	if e.setup == nil || *e.setup != want {
		for name, value := range map[string]int{skillOption: skill.Level, "Seed": skill.Seed} {
			if err == nil && e.HasOption(name) {
				err = e.SetOption(ctx, name, strconv.Itoa(value))
			}
		}
	}
	e.setup = &want
	return err
}

func (p *pool) Choose(ctx context.Context, position movegen.Position, skill api.Skill, limits client.Limits) (answer client.Answer, err error) {
	err = p.use(ctx, position.Start.Variant(), skill, limits.MoveTime, func(ctx context.Context, e *client.Engine) error {
		answer, err = e.Choose(ctx, position, limits)
		return err
	})
	return answer, err
}

func (p *pool) Search(ctx context.Context, position movegen.Position, limits search.Limits, progress func(search.Report)) (report search.Report, err error) {
	err = p.use(ctx, position.Start.Variant(), api.Skill{Level: search.MaxSkill}, cmp.Or(limits.MoveTime, time.Duration(limits.Nodes)*slowestNode), func(ctx context.Context, e *client.Engine) error {
		report, err = e.Search(ctx, position, limits, progress)
		return err
	})
	return report, err
}

package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// SetupTime is how long an engine may take to start, or to get ready for a game.
const SetupTime = 15 * time.Second

// WithSetupTime returns a context that ends after SetupTime, with that as its cause.
func WithSetupTime(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, SetupTime, fmt.Errorf("it was silent for %v", SetupTime))
}

// Config describes a Pool. Only Size and Start are needed.
type Config struct {
	// Size is how many engines may be on loan at once.
	Size  int
	Start func(context.Context) (Engine, error)
	// Options are set in each engine once its first game is in force, since EvalFile depends on the game.
	Options []Option
	Weights *Weights
	// Wait is how long a caller waits for a free engine; 0 is for ever.
	Wait time.Duration
	// Timeout says when an engine counts as hung, in the Pool's Choose and Search.
	Timeout func(search.Limits) time.Duration
	// Log is told of failures that a restart hides, or does not mend.
	Log func(error)
}

// Pool lends engines, starts them when they are first needed, and replaces those that fail.
// Its methods may be called at the same time.
type Pool struct {
	Config
	free *semaphore.Weighted

	mutex sync.Mutex
	idle  []*Loan // the one that worked last, whose table may be of use, comes last
}

// NewPool returns a Pool that has started no engine yet.
func NewPool(c Config) *Pool { return &Pool{Config: c, free: semaphore.NewWeighted(int64(c.Size))} }

// UnavailableError is a failure of the engines, which is not the fault of what they were asked.
type UnavailableError struct{ error }

// Unwrap returns the failure.
func (e UnavailableError) Unwrap() error { return e.error }

// Setup is what an engine is made ready for.
type Setup struct {
	Variant movegen.Variant
	// Weights, unless nil, take the place of the Pool's.
	Weights *eval.Weights
	// Endgames is the option of that name.
	Endgames bool
}

// Loan is an engine that is the borrower's until Return or Discard.
type Loan struct {
	Engine
	pool  *Pool
	setup Setup // without a Variant before its first game
}

// Return gives back an engine that works.
func (l *Loan) Return() {
	l.pool.mutex.Lock()
	l.pool.idle = append(l.pool.idle, l)
	l.pool.mutex.Unlock()
	l.pool.free.Release(1)
}

// Discard closes an engine that has failed, and makes room for another.
func (l *Loan) Discard() {
	l.Close()
	l.pool.free.Release(1)
}

// NewGame lends an engine at the start of a game.
func (p *Pool) NewGame(ctx context.Context, v movegen.Variant) (*Loan, error) {
	return p.lend(ctx, func(ctx context.Context, l *Loan) error {
		if err := l.newGame(ctx, v); err != nil {
			return err
		}
		return l.prepare(ctx, Setup{Variant: v})
	})
}

// lend takes an idle engine, or starts one. An idle one that cannot be made ready is replaced.
func (p *Pool) lend(ctx context.Context, ready func(context.Context, *Loan) error) (*Loan, error) {
	if err := p.awaitRoom(ctx); err != nil {
		return nil, err
	}
	for {
		l := p.takeIdle()
		isNew := l.Engine == nil
		err := l.start(ctx, ready)
		if err == nil {
			return l, nil
		}
		if isNew || ctx.Err() != nil {
			p.free.Release(1)
			return nil, err
		}
		p.log(err)
	}
}

var errBusy = errors.New("all engines are busy; alea serve --engines allows more")

func (p *Pool) awaitRoom(ctx context.Context) error {
	// A search whose context has ended still gives an answer, if it need not wait.
	if p.free.TryAcquire(1) {
		return nil
	}
	if p.Wait > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, p.Wait, UnavailableError{errBusy})
		defer cancel()
	}
	if p.free.Acquire(ctx, 1) != nil {
		return context.Cause(ctx)
	}
	return nil
}

// takeIdle returns a Loan without an Engine if none is idle.
func (p *Pool) takeIdle() *Loan {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if len(p.idle) == 0 {
		return &Loan{pool: p}
	}
	l := p.idle[len(p.idle)-1]
	p.idle = p.idle[:len(p.idle)-1]
	return l
}

func (p *Pool) log(err error) {
	if p.Log != nil {
		p.Log(err)
	}
}

// start starts the engine unless it runs, and makes it ready. After an error it is closed.
func (l *Loan) start(ctx context.Context, ready func(context.Context, *Loan) error) (err error) {
	ctx, cancel := WithSetupTime(ctx)
	defer cancel()
	if l.Engine == nil {
		if l.Engine, err = l.pool.Start(ctx); err != nil {
			return err
		}
	}
	if err = ready(ctx, l); err != nil {
		l.Close()
	}
	return err
}

func (l *Loan) newGame(ctx context.Context, v movegen.Variant) error {
	isFirst := l.setup.Variant == movegen.Variant{}
	l.setup.Variant = v
	if err := l.NewGame(ctx, v); err != nil || !isFirst || len(l.pool.Options) == 0 {
		return err
	}
	for _, o := range l.pool.Options {
		if err := l.SetOption(ctx, o.Name, o.Value); err != nil {
			return err
		}
	}
	return l.NewGame(ctx, v)
}

// prepare changes only what differs from the last loan, so that the engine keeps its table.
func (l *Loan) prepare(ctx context.Context, want Setup) (err error) {
	if want.Weights == nil {
		want.Weights = l.pool.Weights.Given(want.Variant)
	}
	if want.Variant != l.setup.Variant {
		err = l.newGame(ctx, want.Variant)
	}
	if err == nil && want.Weights != l.setup.Weights {
		err = l.UseWeights(ctx, want.Weights)
	}
	if err == nil && want.Endgames != l.setup.Endgames {
		err = l.SetOption(ctx, "Endgames", strconv.FormatBool(want.Endgames))
	}
	l.setup = want
	return err
}

// Do lends an engine for some work, which returns only the engine's own errors.
// If the engine fails, the work is done once more with a new one.
func (p *Pool) Do(ctx context.Context, setup Setup, work func(Engine) error) error {
	l, err := p.lend(ctx, func(ctx context.Context, l *Loan) error { return l.prepare(ctx, setup) })
	if err == nil {
		err = l.workOrRestart(ctx, work)
	}
	if err == nil || ctx.Err() != nil || errors.Is(err, errBusy) {
		return err
	}
	err = UnavailableError{fmt.Errorf("the engine failed, also after a restart: %w", err)}
	p.log(err)
	return err
}

// workOrRestart ends the loan, also after a panic.
func (l *Loan) workOrRestart(ctx context.Context, work func(Engine) error) (err error) {
	works := false
	defer func() {
		if works {
			l.Return()
		} else {
			l.pool.free.Release(1)
		}
	}()
	if err = work(l.Engine); err != nil && ctx.Err() == nil {
		l.Close()
		setup := l.setup
		*l = Loan{pool: l.pool}
		if err := l.start(ctx, func(ctx context.Context, l *Loan) error { return l.prepare(ctx, setup) }); err != nil {
			return err
		}
		err = work(l.Engine)
	}
	if works = err == nil; !works {
		l.Close()
	}
	return err
}

// Choose is that of an Engine, on any that is free.
func (p *Pool) Choose(ctx context.Context, position movegen.Position, limits search.Limits) (answer Answer, err error) {
	err = p.Do(ctx, Setup{Variant: position.Start.Variant()}, func(e Engine) error {
		ctx, cancel := p.withTimeout(ctx, limits)
		defer cancel()
		answer, err = e.Choose(ctx, position, limits)
		return err
	})
	return answer, err
}

// Search is that of an Engine, on any that is free.
func (p *Pool) Search(ctx context.Context, position movegen.Position, limits search.Limits, progress func(search.Report)) (report search.Report, err error) {
	err = p.Do(ctx, Setup{Variant: position.Start.Variant()}, func(e Engine) error {
		ctx, cancel := p.withTimeout(ctx, limits)
		defer cancel()
		report, err = e.Search(ctx, position, limits, progress)
		return err
	})
	return report, err
}

func (p *Pool) withTimeout(ctx context.Context, limits search.Limits) (context.Context, context.CancelFunc) {
	if p.Timeout == nil {
		return ctx, func() {}
	}
	return context.WithTimeoutCause(ctx, p.Timeout(limits), errors.New("it did not answer in time"))
}

// Offer is what a Pool's engines can do.
type Offer struct {
	Name       string
	Variants   []movegen.Variant
	Levels     bool
	HouseRules bool // whether they take rules that they have not met
	EvalFile   bool // whether they take weights
	IsLocal    bool // so that their weights are known
}

// Offer asks an engine what it can do, and starts one if none is idle.
func (p *Pool) Offer(ctx context.Context) (Offer, error) {
	l, err := p.lend(ctx, func(context.Context, *Loan) error { return nil })
	if err != nil {
		return Offer{}, err
	}
	defer l.Return()
	_, isLocal := l.Engine.(*Local)
	return Offer{
		Name: l.Name(), Levels: l.HasOption("Skill Level"), HouseRules: l.HasOption("VariantPath"), EvalFile: l.HasOption("EvalFile"), IsLocal: isLocal,
		Variants: slices.DeleteFunc(movegen.Variants(), func(v movegen.Variant) bool { return !l.Plays(v) }),
	}, nil
}

// Plays compares whole rules: an engine that knows one game of an id does not know another.
func (o *Offer) Plays(v movegen.Variant) bool {
	return slices.Contains(o.Variants, v) || (o.HouseRules && slices.Contains(o.Variants, v.Base()))
}

// Close waits for the engines on loan, and ends all.
func (p *Pool) Close() {
	_ = p.free.Acquire(context.Background(), int64(p.Size)) // only a context's end fails it
	for _, l := range p.idle {
		l.Close()
	}
}

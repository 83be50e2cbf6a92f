// Package bot plays triple on a server that speaks Fortemate's Bot API, as docs/bot.md describes.
//
// It acts only on what the server says when asked. Events, polls and failures are all just
// reasons to ask again, so nothing depends on a message that may have been lost.
package bot

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"sync"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/search"
)

// MaxConcurrency is the most games that the server lets a bot play at once.
const MaxConcurrency = 32

const (
	// pollTime is the most that a silent stream costs a turn.
	pollTime = 2 * time.Second
	// startTime and leaveTime are how long a server that fails is tried at the start and at the end.
	startTime, leaveTime = time.Minute, 10 * time.Second
)

// Config says what a bot does.
type Config struct {
	Server *Server
	// Engines says how to start an engine, and its options and weights. Each game under way has its own.
	Engines engine.Config
	// Limits end a search before its share of the clock does.
	Limits search.Limits
	// Overhead is kept on the clock for the network and its faults.
	Overhead time.Duration
	// DrawBelow is the expected score under which a draw is accepted.
	DrawBelow float64

	Concurrency int
	Games       int // after which it leaves; 0 for no limit
	Filter      Filter
	Challenge   []string // bots, as team/name
	Seek        bool
	Ladder      bool
	// TimeControl and Rated are the terms of its own challenges and seeks.
	TimeControl TimeControl
	Rated       bool

	Folder string // for the games
	Log    func(line string)
}

// Bot is one run.
type Bot struct {
	Config
	me        identity
	archive   archive
	engines   *engine.Pool
	wakeLobby wakeup
	listing   chan struct{} // a lock, so that two lists neither cross nor miss each other's Retry-After
	tasks     sync.WaitGroup

	resigning context.Context
	resign    context.CancelFunc

	mutex     sync.Mutex
	games     map[string]*game // under way; nil once done
	active    int
	finishing bool
	failure   error
	tally     map[string]int

	logMutex   sync.Mutex
	troubledAt time.Time
	untold     int
}

// New returns a bot that has not yet met the server.
func New(c Config) *Bot {
	b := &Bot{Config: c, wakeLobby: newWakeup(), listing: make(chan struct{}, 1), games: map[string]*game{}, tally: map[string]int{}}
	c.Engines.Size = math.MaxInt32 // a restart may find more games under way than Concurrency
	b.engines = engine.NewPool(c.Engines)
	b.resigning, b.resign = context.WithCancel(context.Background())
	return b
}

// Finish makes Run take no more games, and return when those under way are over.
func (b *Bot) Finish() {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.finishing = true
	b.wakeLobby.send()
}

// Resign is Finish, but resigns the games.
func (b *Bot) Resign() {
	b.resign()
	b.Finish()
}

// fail is Finish for a fault that Run then returns.
func (b *Bot) fail(err error) {
	b.mutex.Lock()
	if b.failure == nil {
		b.failure = err
	}
	playing := b.active > 0
	b.mutex.Unlock()
	if playing {
		b.log("%v; no more games will be taken", err)
	}
	b.Finish()
}

// Run plays until it has finished. If the context ends first, the games are left as they stand, for the next run.
func (b *Bot) Run(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(b.resigning, func() {
		if sleep(ctx, leaveTime, nil) {
			cancel(errors.New("the server has not confirmed that the games are over"))
		}
	})()
	err := b.signIn(ctx)
	if err == nil {
		err = b.serve(ctx)
	}
	b.engines.Close()
	if err != nil {
		return errors.New(b.Server.conceal(err.Error()))
	}
	return nil
}

func (b *Bot) serve(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	l := newLobby(b)
	for id, seat := range b.archive.unfinished() {
		b.join(ctx, listedGame{GameID: id, Seat: seat})
	}
	b.tasks.Go(func() { b.follow(ctx, "/bot/stream/event", nil, b.wakeLobby.send, l.take) })
	b.tasks.Go(func() {
		for sleep(ctx, pollTime, nil) {
			b.trouble(ctx, b.listGames(ctx))
		}
	})
	err := l.run(ctx)
	cancel()
	b.tasks.Wait()
	b.log("won %d, drawn %d, lost %d", b.tally[won], b.tally[drawn], b.tally[lost])
	return errors.Join(b.failure, err)
}

// startEngines starts them all before any clock runs.
func (b *Bot) startEngines(ctx context.Context) error {
	for range b.Concurrency {
		e, err := b.engines.NewGame(ctx, movegen.Triple)
		if err != nil {
			return err
		}
		defer e.Return()
	}
	return nil
}

// signIn finds what is wrong with the engine, the token or the folder before any game depends on them.
func (b *Bot) signIn(ctx context.Context) error {
	if err := b.startEngines(ctx); err != nil {
		return fmt.Errorf("the engine: %w", err)
	}
	if b.Server.exposesToken() {
		b.log("warning: with http:// the token crosses the network unencrypted")
	}
	err := insist(ctx, startTime, func() error {
		err := b.Server.get(ctx, "/bot/account", &b.me)
		if mayPass(err) && b.isFinishing() {
			return nil
		}
		if mayPass(err) {
			b.trouble(ctx, err)
		}
		return err
	})
	switch {
	case statusOf(err) == http.StatusUnauthorized:
		return errBadToken
	case err != nil:
		return fmt.Errorf("%v does not answer as the Bot API does: %w", b.Server.address, err)
	case b.me.Name == "" && b.isFinishing():
		return errors.New("stopped before the server answered")
	case b.me.Name == "":
		return fmt.Errorf("%v does not answer as the Bot API does: the account has no name", b.Server.address)
	}
	b.archive = archive{b.Folder, b.Server.address.String() + " " + b.me.String()}
	b.log("playing as %v on %v; games go to %s", b.me, b.Server.address, b.Folder)
	return b.archive.prepare()
}

var errBadToken = errors.New("the server does not take the token: it is wrong, replaced or expired")

func (b *Bot) isFinishing() bool {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.finishing
}

// listGames joins the games that are new, and wakes those that have changed or gone.
func (b *Bot) listGames(ctx context.Context) error {
	b.listing <- struct{}{}
	defer func() { <-b.listing }()
	var list struct{ Games []listedGame }
	if err := b.Server.get(ctx, "/bot/games", &list); err != nil {
		if statusOf(err) == http.StatusUnauthorized {
			b.wakeLobby.send() // which then gives up
		}
		return err
	}
	versions := map[string]int64{}
	for _, listed := range list.Games {
		b.join(ctx, listed)
		versions[listed.GameID] = listed.Version
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	for id, g := range b.games {
		version, listed := versions[id]
		if g == nil {
			continue
		}
		g.unlisted.Store(!listed)
		if !listed || version != g.version.Load() {
			g.wake.send()
		}
	}
	return nil
}

// join plays a game, unless it is known.
func (b *Bot) join(ctx context.Context, listed listedGame) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if _, known := b.games[listed.GameID]; known {
		return
	}
	g := newGame(b, listed)
	b.games[g.id] = g
	b.active++
	b.wakeLobby.send()
	b.tasks.Go(func() {
		outcome := g.run(ctx)
		b.mutex.Lock()
		defer b.mutex.Unlock()
		b.games[g.id] = nil
		if outcome == "" {
			delete(b.games, g.id) // a server that restarts may bring it back
		}
		b.active--
		b.tally[outcome]++
		b.wakeLobby.send()
	})
}

func (b *Bot) log(format string, args ...any) {
	b.logMutex.Lock()
	defer b.logMutex.Unlock()
	b.Log(b.Server.conceal(fmt.Sprintf(format, args...)))
}

// trouble logs a fault that will be tried again, but no more than one in ten seconds.
func (b *Bot) trouble(ctx context.Context, err error) {
	if err == nil || ctx.Err() != nil {
		return
	}
	b.logMutex.Lock()
	untold, due := b.untold, time.Since(b.troubledAt) >= 10*time.Second
	b.untold++
	if due {
		b.untold, b.troubledAt = 0, time.Now()
	}
	b.logMutex.Unlock()
	switch {
	case due && untold > 0:
		b.log("%v; trying again (and %d other faults since the last told)", err, untold)
	case due:
		b.log("%v; trying again", err)
	}
}

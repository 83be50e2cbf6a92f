package match

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/client"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/playout"
)

// The values of the Termination tag, from PGN's standard.
const (
	normalEnd    = "normal"
	adjudication = "adjudication"
	timeForfeit  = "time forfeit"
	infraction   = "rules infraction"
	abandoned    = "abandoned"
)

// limitReason is the Reason tag of an adjudication.
const limitReason = "the limit of %d turns"

var errFlagFell = errors.New("its time ran out")

// The streams of random numbers in a pair; each has one for either side.
const (
	diceStream = iota
	playerStream
	openingStream // only pair 0's, for the order of the openings
)

// stream depends on the seed and the pair's number alone. Each colour has its own
// dice, so that a re-roll by one does not change what the other throws.
func stream(seed uint64, pairNumber, purpose int, side movegen.Color) *rand.Rand {
	var key [32]byte
	for i, n := range []uint64{seed, uint64(pairNumber), uint64(purpose), uint64(side)} {
		binary.LittleEndian.PutUint64(key[8*i:], n)
	}
	return rand.New(rand.NewChaCha8(key))
}

// game is one game under way.
type game struct {
	config  *Config
	players [2]*player // White and Black
	dice    playout.Dice
	clocks  *clocks
	judge   *search.Searcher // nil if there is none

	position movegen.Position
	state    movegen.State
	played
}

// played is a finished game.
type played struct {
	record      pgn.Game // without tags
	termination string
	reason      string
	choices     []choice
	fault       *fault
	luck        float64 // White's
	judgeTime   time.Duration
}

// fault is what is known of a forfeit.
type fault struct {
	Termination string `json:"termination"`
	Cause       string `json:"cause"`
	Stderr      string `json:"stderr"`
	fen         string
}

func (f *fault) Error() string { return f.Cause }

// newGame returns one of a pair's two games, without players or a judge.
func newGame(c *Config, seed uint64, p pair, number int) *game {
	seats := p.seats(number)
	return &game{
		config: c, clocks: newClocks(&c.Engines[seats[0]].Limit, &c.Engines[seats[1]].Limit),
		dice: playout.FairDice(stream(seed, p.number, diceStream, movegen.White), stream(seed, p.number, diceStream, movegen.Black)),
	}
}

// play plays the game to its end. Its only error is the context's.
func (g *game) play(ctx context.Context, opening movegen.Position) error {
	g.position, g.state = movegen.Position{Start: opening.Start, Steps: slices.Clone(opening.Steps)}, opening.State()
	g.record = *pgn.NewGame(opening)
	loop := playout.Game{Players: [2]playout.Player{g.choose, g.choose}, Dice: g.roll, MaxTurns: g.config.MaxTurns}
	if g.judge != nil {
		loop.Judge = g.judgeRoll
	}
	end, luck, err := loop.Play(ctx, g.state)
	g.luck = luck
	switch {
	case ctx.Err() != nil: // the game is dropped
	case err != nil:
		g.forfeit(err)
	case end.Phase() == movegen.Over:
		g.finish(end.Result(), normalEnd, end.Ending().String())
	default:
		g.finish(movegen.Draw, adjudication, fmt.Sprintf(limitReason, g.config.MaxTurns))
	}
	return ctx.Err()
}

func (g *game) add(st movegen.Step) *pgn.Entry {
	g.state.Play(st)
	g.position.Steps = append(g.position.Steps, st)
	g.record.Entries = append(g.record.Entries, pgn.Entry{Step: st})
	return &g.record.Entries[len(g.record.Entries)-1]
}

func (g *game) roll(s movegen.State) movegen.Step { return g.add(g.dice(s)).Step }

func (g *game) judgeRoll(s movegen.State, roll movegen.Step) playout.Throw {
	defer func(began time.Time) { g.judgeTime += time.Since(began) }(time.Now())
	return g.judge.Judge(judgeDepth(s.Variant()))(s, roll)
}

// choose asks the player whose turn it is, and records the answer.
func (g *game) choose(ctx context.Context, s movegen.State) (movegen.Turn, error) {
	side := s.Side()
	request := g.clocks.request(side)
	allowed := cmp.Or(g.config.Timeout, g.clocks.limits[side].patience())
	late := fmt.Errorf("it gave no answer within the timeout of %v", allowed)
	if request.Clock != nil {
		allowed, late = request.Clock.Remaining+g.config.TimeMargin, errFlagFell
	}
	ctx, cancel := context.WithTimeoutCause(ctx, allowed, late)
	defer cancel()

	began := time.Now()
	answer, err := g.players[side].Choose(ctx, g.position, request)
	if err != nil {
		return nil, err
	}
	elapsed := time.Since(began)
	g.clocks.spend(side, elapsed)
	var last *pgn.Entry
	for _, action := range answer.Turn {
		last = g.add(action)
	}
	last.HasScore, last.Score, last.Depth, last.Time = answer.HasScore, answer.Score, answer.Depth, elapsed
	made := choice{Turn: answer.Turn.String(), Depth: answer.Depth, Time: elapsed, entry: len(g.record.Entries) - 1}
	if answer.HasScore {
		made.Score = &answer.Score
	}
	g.choices = append(g.choices, made)
	if g.state.Side() != side {
		g.clocks.endTurn(side)
	}
	return answer.Turn, nil
}

func (g *game) forfeit(err error) {
	side := g.state.Side()
	g.players[side].note("fault: " + err.Error())
	f, reported := errors.AsType[*fault](err)
	if !reported {
		f = &fault{Termination: abandoned, Cause: err.Error(), Stderr: g.players[side].close()}
	}
	if errors.Is(err, errFlagFell) {
		f.Termination = timeForfeit
	} else if errors.Is(err, client.ErrIllegal) {
		f.Termination = infraction
	}
	g.fault, f.fen = f, g.state.FEN()
	g.finish(side.Other().Win(), f.Termination, fmt.Sprintf("%v loses: %s", side, f.Cause))
}

func (g *game) finish(result movegen.Result, termination, reason string) {
	g.record.Result, g.termination, g.reason = result, termination, reason
}

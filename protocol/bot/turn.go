package bot

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/search"
)

// turn is what has been found for one position and roll, so that a failed request costs no second search.
type turn struct {
	dfen   string
	tree   tree
	choice *choice
}

type choice struct {
	moves []string
	engine.Answer
	time time.Duration
}

// readDFEN reads the server's position, which is taken to go on even where our rules would end it.
func readDFEN(dfen string) (movegen.Position, error) {
	fields := strings.Fields(dfen)
	if len(fields) < 6 {
		return pgn.ParseSetup(movegen.Triple, dfen)
	}
	state, err := movegen.ParseFEN(movegen.Triple, strings.Join(fields[:6], " "))
	if err == nil && state.Ending() == movegen.FiftyMoves {
		fields[4] = "0"
	}
	return pgn.ParseSetup(movegen.Triple, strings.Join(fields, " "))
}

// freshTime is how long after a state was read a move is still sent without reading it again.
const freshTime = 100 * time.Millisecond

func (g *game) move(ctx, thinking context.Context, state *gameState) error {
	if g.turn == nil || g.turn.dfen != state.DFEN || len(g.turn.tree) == 0 {
		var answer struct {
			Version    int64
			DFEN       string
			LegalMoves tree
		}
		if err := g.Server.get(ctx, g.path("/games/{}/moves"), &answer); err != nil {
			return err
		}
		if answer.Version != state.Version || answer.DFEN != state.DFEN {
			return fmt.Errorf("game %s: the legal moves are of version %d, not %d", g.id, answer.Version, state.Version)
		}
		g.turn = &turn{dfen: state.DFEN, tree: answer.LegalMoves}
	}
	t := g.turn
	if len(t.tree) == 0 { // the server passes by itself
		return nil
	}
	if t.choice == nil {
		t.choice = g.choose(thinking, t, state)
		// Meanwhile the server may have played a move that it still held from before a restart.
		if t.choice.time > freshTime {
			g.wake.send()
			return nil
		}
	}
	if thinking.Err() != nil {
		return nil
	}
	err := g.send(ctx, state, "/bot/game/{}/move", map[string][]string{"moves": t.choice.moves})
	if r, ok := errors.AsType[*refusal](err); ok && r.status == http.StatusConflict && strings.Contains(r.reason, "illegal") {
		g.log("the server refused %s, which it had listed for %s", strings.Join(t.choice.moves, ","), t.dfen)
		t.tree.remove(t.choice.moves)
		t.choice = nil
	}
	return err
}

// choose returns a turn of the server's tree, whatever the engine does.
func (g *game) choose(ctx context.Context, t *turn, state *gameState) *choice {
	position, err := readDFEN(t.dfen)
	rolled := position.State()
	if err != nil || rolled.Phase() != movegen.Acting {
		g.log("%.200q is no position with dice, so the first legal turn is played", t.dfen)
		return &choice{moves: t.tree.complete(nil)}
	}
	turns := t.tree.turns()
	if moves := foreignWin(&rolled, turns); moves != nil {
		return &choice{moves: moves}
	}
	only, isAll := t.tree.shared(rolled, nil)
	if isAll {
		only = nil
	}
	began := time.Now()
	text, answer, err := g.ask(ctx, state, position, turns, only)
	followed, isWhole := t.tree.follow(text)
	c := &choice{t.tree.complete(followed), answer, time.Since(began)}
	switch {
	case ctx.Err() != nil:
	case err != nil:
		g.log("the engine failed, so %s is played: %v", strings.Join(c.moves, ","), err)
	case !isWhole:
		g.log("the engine's %.80q is not among the server's turns for %s, so %s is played", text, t.dfen, strings.Join(c.moves, ","))
	default:
		g.notes[keyOf(&rolled)] = *c
	}
	return c
}

// program is an engine behind a pipe. It may know no rules, or other ones than Alea's, so it gets
// the server's turns, and its answer is checked only against those.
type program interface {
	ChooseAmong(ctx context.Context, p movegen.Position, limits search.Limits, turns []string) (string, engine.Answer, error)
}

// ask has the engine choose in time. One that fails is closed, and the next turn starts another.
func (g *game) ask(ctx context.Context, state *gameState, p movegen.Position, turns []string, only []movegen.Turn) (text string, answer engine.Answer, err error) {
	_, patience := g.budget(state)
	ctx, cancel := context.WithTimeoutCause(ctx, patience, fmt.Errorf("it did not answer in %v", patience.Round(time.Millisecond)))
	defer cancel()
	if g.engine == nil {
		g.engine, err = g.engines.NewGame(ctx, movegen.Triple)
		if err != nil {
			return "", answer, err
		}
	}
	limits, _ := g.budget(state)
	limits.Only = only
	if e, ok := g.engine.Engine.(program); ok {
		text, answer, err = e.ChooseAmong(ctx, p, limits, turns)
	} else {
		answer, err = g.engine.Choose(ctx, p, limits)
		text = answer.Turn.String()
	}
	if err != nil {
		g.engine.Discard()
		g.engine = nil
		return "", engine.Answer{}, err
	}
	return text, answer, nil
}

// offerNodes values a position well enough for a draw offer, in a few hundredths of a second.
const offerNodes = 300_000

// answerOffer takes Alea's own value, since an engine need not know how to give one before the roll.
func (g *game) answerOffer(ctx, thinking context.Context, state *gameState) error {
	score, err := g.value(thinking, state)
	pattern, verb := "/bot/game/{}/draw/decline", "declined"
	if err != nil {
		g.log("the position cannot be valued: %v", err)
	} else if score < g.DrawBelow {
		pattern, verb = "/bot/game/{}/draw/accept", "accepted"
	}
	if err := g.send(ctx, state, pattern, nil); err != nil {
		return err
	}
	g.log("%s a draw at an expected score of %.2f", verb, score)
	return nil
}

func (g *game) value(ctx context.Context, state *gameState) (float64, error) {
	position, err := readDFEN(state.DFEN)
	if err != nil {
		return 0, err
	}
	searcher, err := search.New(1)
	if err != nil {
		return 0, err
	}
	searcher.UseWeights(g.Engines.Weights.Given(movegen.Triple))
	_, patience := g.budget(state)
	report := searcher.Search(ctx, position.Start, search.Limits{Nodes: offerNodes, MoveTime: max(patience/8, time.Millisecond)}, nil)
	return report.Lines[0].Value.Score(), nil
}

package api

import (
	"bytes"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/report"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/analysis"
)

const (
	gamesInAMessage = 500
	maxImported     = 50_000
)

type saveRequest struct {
	gameRequest
	// Review, unless nil, is written into the game. It may be about only its first steps.
	Review *analysis.Review `json:"review"`
}

func (*Service) save(_ *call, r *saveRequest) (any, error) {
	g, err := r.Game.game()
	if err != nil {
		return nil, err
	}
	if r.Review != nil {
		if !attach(r.Review, g) {
			return nil, errors.New("the review is about another game")
		}
		g = report.Annotate(r.Review)
	}
	return map[string]string{"pgn": g.String()}, nil
}

// attach gives a review what its JSON leaves out, and reports whether it fits the game.
func attach(review *analysis.Review, g *pgn.Game) bool {
	review.Game = g
	steps, at := tokens(g.Steps()), 0
	for i := range review.Turns {
		t := &review.Turns[i]
		end := at + len(t.Steps)
		if t.FirstStep != at || end == at || end > len(steps) || !slices.Equal(t.Steps, steps[at:end]) {
			return false
		}
		if t.Side == movegen.Black.String() {
			t.Mover = movegen.Black
		}
		at = end
	}
	return true
}

type exportRequest struct {
	Games []record `json:"games"`
}

// export writes what can be saved of many games: one that is damaged must not cost the others.
func (*Service) export(_ *call, r *exportRequest) (any, error) {
	var text strings.Builder
	damaged := 0
	for i := range r.Games {
		start, err := r.Games[i].start()
		if err == nil {
			var g *pgn.Game
			g, err = r.Games[i].salvage(start)
			text.WriteString(g.String())
		}
		if err != nil {
			damaged++
		}
		search.Yield()
	}
	return map[string]any{"pgn": text.String(), "damaged": damaged}, nil
}

type loadRequest struct {
	Variant string `json:"variant"` // of what does not name its own
	File    []byte `json:"file"`    // as bytes, since a file may have any encoding
}

// loaded is one of a file's games or positions, or why it cannot be read.
type loaded struct {
	Game     *record  `json:"game,omitempty"`
	Name     string   `json:"name,omitempty"` // of its rules
	Turns    int      `json:"turns,omitempty"`
	Result   string   `json:"result,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	Error    string   `json:"error,omitempty"`
	// Digest is the same whenever this game is read.
	Digest string `json:"digest,omitempty"`
	// VariantAssumed is whether the text left its rules to the request.
	VariantAssumed bool `json:"variant_assumed,omitempty"`
}

type loadAnswer struct {
	Games []loaded `json:"games"`
	More  bool     `json:"more"`
}

// load gives a file's first games.
func (*Service) load(_ *call, r *loadRequest) (any, error) {
	var answer loadAnswer
	err := r.read(func(game loaded) bool {
		answer.More = len(answer.Games) == gamesInAMessage
		if !answer.More {
			answer.Games = append(answer.Games, game)
		}
		return !answer.More
	})
	return answer, err
}

// importFile gives all of a file's games, in as many messages as that takes.
func (*Service) importFile(c *call, r *loadRequest) (any, error) {
	var batch []loaded
	count := 0
	err := r.read(func(game loaded) bool {
		if len(batch) == gamesInAMessage {
			c.send(loadAnswer{batch, true})
			batch = nil
		}
		batch, count = append(batch, game), count+1
		return count <= maxImported && c.Err() == nil
	})
	if count > maxImported {
		return nil, errors.New("a file may have 50,000 games at most")
	}
	return loadAnswer{Games: batch}, err
}

func (r *loadRequest) read(yield func(loaded) bool) error {
	v, err := ParseVariant(r.Variant)
	if err != nil {
		return err
	}
	games := pgn.NewReader(bytes.NewReader(r.File), v).All()
	if pgn.HoldsPositions(r.File) {
		games = positionsIn(r.File, v)
	}
	err = errors.New("there is no game or position in that text")
	for g, fault := range games {
		search.Yield()
		err = nil
		if !yield(newLoaded(g, fault)) {
			break
		}
	}
	return err
}

// positionsIn lists a file's positions as games.
func positionsIn(file []byte, v movegen.Variant) iter.Seq2[*pgn.Game, error] {
	return func(yield func(*pgn.Game, error) bool) {
		count := 0
		for line, err := range pgn.PositionLines(bytes.NewReader(file)) {
			count++
			var g *pgn.Game
			if err == nil {
				g, err = line.Game(v)
			}
			if err == nil && line.Warning != nil {
				g.Warnings = []*pgn.GameError{{Game: count, Line: line.Number, Err: line.Warning}}
			}
			if !yield(g, err) {
				return
			}
		}
	}
}

func newLoaded(g *pgn.Game, fault error) loaded {
	if fault != nil {
		return loaded{Error: fault.Error()}
	}
	game := loaded{Game: newRecord(g), Name: g.Start.Variant().Name(), VariantAssumed: g.VariantAssumed}
	if _, err := game.Game.checkSize(0, 0); err != nil {
		return loaded{Error: err.Error()}
	}
	game.Digest = digestOf(g)
	if g.Result != movegen.Unfinished {
		game.Result = g.Result.String()
	}
	s, mover := g.Start, g.Start.Side().Other()
	for _, st := range g.Steps() {
		if s.Side() != mover {
			game.Turns, mover = game.Turns+1, s.Side()
		}
		s.Play(st)
	}
	for _, warning := range g.Warnings {
		game.Warnings = append(game.Warnings, warning.Error())
	}
	return game
}

package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
)

// record is a game as the page holds it.
type record struct {
	Variant string      `json:"variant"`
	FEN     string      `json:"fen"` // empty for the start
	Steps   []string    `json:"steps"`
	Tags    [][2]string `json:"tags"`
	// Comments are by the number of steps before them.
	Comments map[int]string `json:"comments"`
	// Result is one that the board did not bring, or empty.
	Result string `json:"result"`
}

func (r *record) game() (*pgn.Game, error) {
	v, err := movegen.ParseVariant(r.Variant)
	if err != nil {
		return nil, err
	}
	if len(r.Steps) > maxSteps {
		return nil, fmt.Errorf("a game may have %d steps at most", maxSteps)
	}
	g := &pgn.Game{Start: movegen.Start(v), Comment: r.Comments[0]}
	if r.FEN != "" {
		if g.Start, err = movegen.ParseFEN(v, r.FEN); err != nil {
			return nil, err
		}
	}
	s := g.Start
	for i, token := range r.Steps {
		st, err := s.ParseStep(token)
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
		s.Play(st)
		g.Entries = append(g.Entries, pgn.Entry{Step: st, Comment: r.Comments[i+1]})
	}
	for _, tag := range r.Tags {
		g.Tags = append(g.Tags, pgn.Tag{Name: tag[0], Value: tag[1]})
	}
	if g.Result = s.Result(); g.Result == movegen.Unfinished {
		g.Result = pgn.ParseResult(r.Result)
	}
	return g, nil
}

func (r *record) position() (movegen.Position, error) {
	g, err := r.game()
	if err != nil {
		return movegen.Position{}, err
	}
	return g.Position(len(g.Entries)), nil
}

func newRecord(g *pgn.Game) *record {
	r := &record{Variant: g.Start.Variant().String(), FEN: g.Start.FEN(), Steps: tokens(g.Steps()), Tags: [][2]string{}, Comments: map[int]string{}}
	for _, tag := range g.Tags {
		r.Tags = append(r.Tags, [2]string{tag.Name, tag.Value})
	}
	if g.Comment != "" {
		r.Comments[0] = g.Comment
	}
	for i, entry := range g.Entries {
		if entry.Comment != "" {
			r.Comments[i+1] = entry.Comment
		}
	}
	if end := g.Position(len(g.Entries)).State(); g.Result != end.Result() {
		r.Result = g.Result.String()
	}
	return r
}

func tokens(steps []movegen.Step) []string {
	list := make([]string, len(steps))
	for i, st := range steps {
		list[i] = st.String()
	}
	return list
}

type gameRequest struct {
	Game record `json:"game"`
}

func (*server) save(_ context.Context, r *gameRequest, _ func(any)) (any, error) {
	g, err := r.Game.game()
	if err != nil {
		return nil, err
	}
	return map[string]string{"pgn": g.String()}, nil
}

type loadRequest struct {
	Variant string `json:"variant"` // of what does not name its own
	File    []byte `json:"file"`    // as bytes, since a file may have any encoding
}

// loaded is one of a file's games or positions, or why it cannot be read.
type loaded struct {
	Game  *record `json:"game,omitempty"`
	Error string  `json:"error,omitempty"`
}

func (*server) load(_ context.Context, r *loadRequest, _ func(any)) (any, error) {
	v, err := movegen.ParseVariant(r.Variant)
	if err != nil {
		return nil, err
	}
	var answer struct {
		Games []loaded `json:"games"`
		More  bool     `json:"more"`
	}
	add := func(g *pgn.Game, err error) bool {
		if err == nil && len(g.Entries) > maxSteps {
			err = fmt.Errorf("a game may have %d steps at most", maxSteps)
		}
		switch answer.More = len(answer.Games) == maxGamesInFile; {
		case answer.More:
		case err != nil:
			answer.Games = append(answer.Games, loaded{Error: err.Error()})
		default:
			answer.Games = append(answer.Games, loaded{Game: newRecord(g)})
		}
		return !answer.More
	}
	if pgn.HoldsPositions(r.File) {
		loadPositions(r.File, v, add)
	} else {
		loadGames(r.File, v, add)
	}
	if len(answer.Games) == 0 {
		return nil, errors.New("there is no game or position in that text")
	}
	return answer, nil
}

func loadGames(file []byte, v movegen.Variant, add func(*pgn.Game, error) bool) {
	for g, err := range pgn.NewReader(bytes.NewReader(file), v).All() {
		if !add(g, err) {
			return
		}
	}
}

func loadPositions(file []byte, v movegen.Variant, add func(*pgn.Game, error) bool) {
	for line, err := range pgn.PositionLines(bytes.NewReader(file)) {
		var p movegen.Position
		if err == nil {
			p, err = line.Position(v)
		}
		if !add(pgn.NewGame(p), err) {
			return
		}
	}
}

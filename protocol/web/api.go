package web

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/client"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/analysis"
	"github.com/alea-chess/alea/search/analysis/report"
)

func (s *server) about(context.Context, *struct{}, func(any)) (any, error) {
	return map[string]any{"engine": s.engines.name, "variants": movegen.VariantIDs(s.engines.variants), "levels": s.engines.hasSkill}, nil
}

func stepsAnswer(steps ...movegen.Step) any { return map[string][]string{"steps": tokens(steps)} }

// due returns a game's position, if it is in the phase.
func (r *record) due(phase movegen.Phase) (movegen.Position, error) {
	p, err := r.position()
	if s := p.State(); err == nil && s.Phase() != phase {
		err = errors.New([...]string{movegen.Rolling: "a roll is due", movegen.Acting: "an action is due", movegen.Over: "the game is over"}[s.Phase()])
	}
	return p, err
}

func (s *server) roll(_ context.Context, r *gameRequest, _ func(any)) (any, error) {
	p, err := r.Game.due(movegen.Rolling)
	if err != nil {
		return nil, err
	}
	s.diceMutex.Lock()
	defer s.diceMutex.Unlock()
	state := p.State()
	return stepsAnswer(state.RandomStep(s.dice)), nil
}

type readRequest struct {
	gameRequest
	Text string `json:"text"`
}

// read returns the roll or the actions that a person typed.
func (*server) read(_ context.Context, r *readRequest, _ func(any)) (any, error) {
	p, err := r.Game.position()
	if err != nil {
		return nil, err
	}
	state := p.State()
	if state.Phase() == movegen.Rolling {
		roll, err := state.ParseRoll(r.Text)
		return stepsAnswer(roll), err
	}
	choice, err := pgn.ParseChoice(state, r.Text)
	return stepsAnswer(choice...), err
}

type searchRequest struct {
	gameRequest
	MoveTime float64 `json:"movetime"` // in milliseconds, as all times are
}

func milliseconds(n float64) time.Duration {
	const longest = 1e12
	return time.Duration(max(0, min(n, longest)) * float64(time.Millisecond))
}

func (r *searchRequest) moveTime() (time.Duration, error) {
	if t := milliseconds(r.MoveTime); t >= time.Millisecond && t <= maxSearchTime {
		return t, nil
	}
	return 0, fmt.Errorf("movetime must be from 1 to %d", maxSearchTime.Milliseconds())
}

type chooseRequest struct {
	searchRequest
	Level int `json:"level"`
	Seed  int `json:"seed"`
	Clock *struct {
		Left      [2]float64 `json:"left"`
		Increment float64    `json:"increment"`
	} `json:"clock"`
}

func (s *server) choose(ctx context.Context, r *chooseRequest, _ func(any)) (any, error) {
	p, err := r.Game.due(movegen.Acting)
	if err != nil {
		return nil, err
	}
	if r.Level < 0 || r.Level > search.MaxSkill || r.Seed < 0 || r.Seed > math.MaxInt32 {
		return nil, fmt.Errorf("level must be from 0 to %d, and seed from 0 to %d", search.MaxSkill, math.MaxInt32)
	}
	var limits client.Limits
	if limits.MoveTime, err = r.moveTime(); err != nil {
		return nil, err
	}
	if c := r.Clock; c != nil {
		limits.Clocks = new([2]client.Clock)
		for side, left := range c.Left {
			limits.Clocks[side] = client.Clock{Remaining: milliseconds(left), Increment: milliseconds(c.Increment)}
		}
	}
	var answer client.Answer
	err = s.engines.use(ctx, setup{p.Start.Variant(), r.Level, r.Seed}, limits.MoveTime, func(ctx context.Context, e *client.Engine) error {
		answer, err = e.Choose(ctx, p, limits)
		return err
	})
	return stepsAnswer(answer.Turn...), err
}

type analyseRequest struct {
	searchRequest
	Choices int `json:"choices"`
}

// analyse sends the analysis after each pass.
func (s *server) analyse(ctx context.Context, r *analyseRequest, send func(any)) (any, error) {
	p, err := r.Game.position()
	if err != nil {
		return nil, err
	}
	request := analysis.Request{Progress: func(a *analysis.Analysis) { send(a) }}
	if request.Limits.MoveTime, err = r.moveTime(); err != nil {
		return nil, err
	}
	request.Limits.MultiPV = max(1, min(r.Choices, search.MaxMultiPV))
	if state := p.State(); state.Phase() == movegen.Rolling {
		// The protocol gives the rolls only when a search ends, so a short one comes first.
		glance := request
		glance.Limits.Depth = 1
		a, err := analysis.Analyse(ctx, s.engines.search, p, glance)
		if err != nil {
			return nil, err
		}
		send(a)
	}
	return analysis.Analyse(ctx, s.engines.search, p, request)
}

// review sends the share that is done after each turn.
func (s *server) review(ctx context.Context, r *gameRequest, send func(any)) (any, error) {
	g, err := r.Game.game()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, maxReviewTime)
	defer cancel()
	limits := search.Limits{Nodes: analysis.ReviewNodes, MoveTime: time.Second / 4}
	review, err := analysis.ReviewGame(ctx, s.engines.search, g, limits, func(steps int) {
		send(map[string]float64{"done": float64(steps) / float64(len(g.Entries))})
	})
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("a review may take %v at most; alea review has no limit", maxReviewTime)
	} else if err != nil {
		return nil, err
	}
	return map[string]any{"done": 1, "review": review, "chart": report.Chart(review), "pgn": report.Annotate(review).String()}, nil
}

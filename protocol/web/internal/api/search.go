package api

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/analysis"
)

const maxSearchTime = time.Minute

func stepsAnswer(steps ...movegen.Step) any { return map[string][]string{"steps": tokens(steps)} }

// due returns a game's position, if it is in the phase.
func (r *record) due(c *call, phase movegen.Phase) (movegen.Position, error) {
	p, err := r.position(c)
	if err != nil {
		return p, err
	}
	s := p.State()
	if s.Phase() != phase {
		err = errors.New([...]string{movegen.Rolling: "a roll is due", movegen.Acting: "an action is due", movegen.Over: "the game is over"}[s.Phase()])
	}
	return p, err
}

func (s *Service) roll(c *call, r *gameRequest) (any, error) {
	p, err := r.Game.due(c, movegen.Rolling)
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
func (*Service) read(c *call, r *readRequest) (any, error) {
	p, err := r.Game.position(c)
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

func (r *searchRequest) moveTime() (time.Duration, error) {
	if t := milliseconds(r.MoveTime); t >= time.Millisecond && t <= maxSearchTime {
		return t, nil
	}
	return 0, fmt.Errorf("movetime must be from 1 to %d", maxSearchTime.Milliseconds())
}

type chooseRequest struct {
	searchRequest
	Level *int `json:"level"` // nil for full strength
	Seed  int  `json:"seed"`
	Clock *struct {
		Left      []float64 `json:"left"`
		Increment float64   `json:"increment"`
	} `json:"clock"`
}

func (s *Service) choose(c *call, r *chooseRequest) (any, error) {
	p, err := r.Game.due(c, movegen.Acting)
	if err != nil {
		return nil, err
	}
	level := search.MaxSkill
	if r.Level != nil {
		level = *r.Level
	}
	if level < 0 || level > search.MaxSkill || r.Seed < 0 || r.Seed > math.MaxInt32 {
		return nil, fmt.Errorf("level must be from 0 to %d, and seed from 0 to %d", search.MaxSkill, math.MaxInt32)
	}
	limits := search.Limits{Handicap: search.MaxSkill - level, Seed: uint64(r.Seed)}
	limits.MoveTime, err = r.moveTime()
	if err != nil {
		return nil, err
	}
	if r.Clock != nil {
		if len(r.Clock.Left) != 2 {
			return nil, errors.New("clock.left must hold two times, White's and Black's")
		}
		state, increment := p.State(), milliseconds(r.Clock.Increment)
		limits.Clock = &search.Clock{
			Remaining: milliseconds(r.Clock.Left[state.Side()]), Increment: increment,
			Opponent: &search.Clock{Remaining: milliseconds(r.Clock.Left[state.Side().Other()]), Increment: increment},
		}
	}
	if err := s.checkGame(p.Start.Variant()); err != nil {
		return nil, err
	}
	choice, err := s.engines.Choose(c, p, limits)
	answer := map[string]any{"steps": tokens(choice.Turn)}
	if choice.HasScore {
		answer["ev"], answer["depth"] = choice.Score, choice.Depth
	}
	if choice.Exact {
		answer["exact"] = true
	}
	return answer, err
}

type analyseRequest struct {
	searchRequest
	Choices int `json:"choices"`
}

// analyse sends the analysis after each pass.
func (s *Service) analyse(c *call, r *analyseRequest) (any, error) {
	p, err := r.Game.position(c)
	if err != nil {
		return nil, err
	}
	request := analysis.Request{Explain: r.Choices > 1, Progress: func(a *analysis.Analysis) { c.send(a) }}
	request.Limits.MoveTime, err = r.moveTime()
	if err != nil {
		return nil, err
	}
	request.Limits.MultiPV = max(1, min(r.Choices, search.MaxMultiPV))
	if state := p.State(); state.Phase() == movegen.Rolling {
		// The protocol gives the rolls only when a search ends, so a short one comes first.
		glance := request
		glance.Limits.Depth = 1
		a, err := analysis.Analyse(c, s.search, p, glance)
		if err != nil {
			return nil, err
		}
		c.send(a)
	}
	return analysis.Analyse(c, s.search, p, request)
}

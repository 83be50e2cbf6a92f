//go:build js && hosted

package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/web/wasm/internal/host"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/analysis"
)

const (
	defaultMoveTime = time.Second
	defaultChoices  = 5
)

// options are nil where they are left out.
type options struct {
	MoveTime *float64 `json:"movetime"`
	Nodes    *uint64  `json:"nodes"`
	Depth    *uint8   `json:"depth"`
	Infinite bool     `json:"infinite"`
	Endgames bool     `json:"endgames"`
	Level    *uint8   `json:"level"`
	Seed     uint32   `json:"seed"`
	Choices  *uint16  `json:"choices"`
}

func valueOr[T any](option *T, otherwise T) T {
	if option == nil {
		return otherwise
	}
	return *option
}

func (o *options) limits() (search.Limits, error) {
	switch {
	case valueOr(o.MoveTime, 1) <= 0 || valueOr(o.Nodes, 1) == 0 || valueOr(o.Depth, 1) == 0 || valueOr(o.Choices, 1) == 0:
		return search.Limits{}, errors.New("movetime, nodes, depth and choices must be above 0")
	case valueOr(o.Level, 0) > search.MaxSkill:
		return search.Limits{}, fmt.Errorf("level must be from 0 to %d", search.MaxSkill)
	}
	limits := search.Limits{Nodes: valueOr(o.Nodes, 0), Depth: int(valueOr(o.Depth, 0))}
	if o.MoveTime != nil {
		const longest = 1e12 // that a Duration holds, roughly
		limits.MoveTime = time.Duration(max(1, min(*o.MoveTime, longest)) * float64(time.Millisecond))
	} else if o.Nodes == nil && o.Depth == nil && !o.Infinite {
		limits.MoveTime = defaultMoveTime
	}
	return limits, nil
}

// search lends a Searcher that has forgotten all, so that no answer depends on earlier calls.
func (o *options) search(v movegen.Variant, work func(*search.Searcher, search.Limits) error) error {
	limits, err := o.limits()
	if err != nil {
		return err
	}
	weights := eval.Builtin(v, eval.Network)
	if weights.Kind() != eval.Network {
		return fmt.Errorf("the network for %s cannot be fetched", v.Base())
	}
	return host.WithSearcher(weights, func(s *search.Searcher) error {
		s.Clear()
		s.SolveEndgames(o.Endgames)
		return work(s, limits)
	})
}

type choice struct {
	Steps     []string `json:"steps"`
	Algebraic string   `json:"san"`
	Score     float64  `json:"ev"`
	PV        []string `json:"pv"`
	Depth     int      `json:"depth"`
	Exact     bool     `json:"exact"`
	Filtered  bool     `json:"filtered"`
	Nodes     uint64   `json:"nodes"`
}

func choose(ctx context.Context, state movegen.State, o *options) (c choice, err error) {
	if state.Phase() != movegen.Acting {
		return c, notDue(&state)
	}
	err = o.search(state.Variant(), func(s *search.Searcher, limits search.Limits) error {
		limits.Handicap, limits.Seed = search.MaxSkill-int(valueOr(o.Level, search.MaxSkill)), uint64(o.Seed)
		report := s.Search(ctx, state, limits, nil)
		best := report.Lines[0]
		c = choice{tokens(best.Turn), pgn.Line(state, best.Turn), best.Value.Score(), tokens(best.PV), report.Depth, report.Exact, report.Filtered, report.Nodes}
		return nil
	})
	return c, err
}

func analyse(ctx context.Context, p movegen.Position, o *options, send func(any)) (a *analysis.Analysis, err error) {
	err = o.search(p.Start.Variant(), func(s *search.Searcher, limits search.Limits) error {
		limits.MultiPV = int(valueOr(o.Choices, defaultChoices))
		a, err = analysis.Analyse(ctx, analysis.Local(s), p, analysis.Request{Limits: limits, Progress: func(so *analysis.Analysis) { send(so) }})
		return err
	})
	return a, err
}

//go:build js && hosted

// Site is what alea serve is to the page, for a static site: the same API, with the engine in the same program.
package main

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/client"
	"github.com/alea-chess/alea/protocol/web/internal/api"
	"github.com/alea-chess/alea/protocol/web/wasm/internal/host"
	"github.com/alea-chess/alea/search"
)

// overhead is what an answer may take to reach the page's clock.
const overhead = 50 * time.Millisecond

func main() {
	service := api.New(engine{}, rand.Uint64())
	host.Serve(func(ctx context.Context, route string, body []byte, send func(any)) (any, error) {
		if route == "prepare" {
			return nil, prepare(body)
		}
		return service.Call(ctx, route, body, send)
	})
}

// prepare fetches a game's network ahead of its first search.
func prepare(body []byte) error {
	var request struct{ Variant string }
	err := json.Unmarshal(body, &request)
	if err != nil {
		return err
	}
	v, err := movegen.ParseVariant(request.Variant)
	if err != nil {
		return err
	}
	api.BuiltinWeights(v)
	return nil
}

// engine solves no endgames: they would take the one thread for many seconds, and more memory than a phone grants a page.
type engine struct{}

func (engine) Offer() api.Offer {
	return api.Offer{Name: "Alea " + host.Version, Variants: movegen.Variants(), Levels: true, HouseRules: true, Weights: api.BuiltinWeights}
}

func (e engine) Choose(ctx context.Context, p movegen.Position, skill api.Skill, l client.Limits) (client.Answer, error) {
	limits := search.Limits{Depth: l.Depth, Nodes: l.Nodes, MoveTime: l.MoveTime, Handicap: search.MaxSkill - skill.Level, Seed: uint64(skill.Seed)}
	if l.Clocks != nil {
		state := p.State()
		clock := l.Clocks[state.Side()]
		limits.Clock = &search.Clock{Remaining: clock.Remaining, Increment: clock.Increment, TurnsToGo: l.TurnsToGo, Overhead: overhead}
	}
	report, err := e.Search(ctx, p, limits, nil)
	if err != nil {
		return client.Answer{}, err
	}
	return client.Answer{Turn: report.Lines[0].Turn, HasScore: true, Score: report.Lines[0].Value.Score(), Depth: report.Depth, Exact: report.Exact}, nil
}

func (engine) Search(ctx context.Context, p movegen.Position, limits search.Limits, progress func(search.Report)) (report search.Report, err error) {
	err = host.WithSearcher(api.BuiltinWeights(p.Start.Variant()), func(s *search.Searcher) error {
		// A request is only ever stopped by a page that has no use for its answer.
		if ctx.Err() == nil {
			report = s.Search(ctx, p.State(), limits, progress)
		}
		return ctx.Err()
	})
	return report, err
}

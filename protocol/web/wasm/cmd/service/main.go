//go:build js && hosted

// Service is the engine of the static site and of the npm package: the API of alea serve, without HTTP.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"sync"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/protocol/web/internal/api"
)

// version is set by build.js.
var version string

// mostEngines bounds the memory of searches that share the thread. Any more wait.
const mostEngines = 4

type program struct {
	service *api.Service
	weights *engine.Weights
	// loading is held while weights are read, which may wait for a download. Later requests must not overtake that.
	loading sync.Mutex
}

func main() {
	weights := &engine.Weights{Notify: warn}
	engines := engine.NewPool(engine.Config{
		Size: mostEngines, Start: engine.StartLocal(version), Weights: weights,
		Options: []engine.Option{{Name: "Move Overhead", Value: "50"}}, // what an answer may take to reach the page's clock
	})
	service, err := api.New(context.Background(), engines, rand.Uint64())
	if err != nil {
		panic(err)
	}
	service.Private = true
	serve((&program{service: service, weights: weights}).answer)
}

// answer adds two routes, which only make sense for a service that has one client.
func (p *program) answer(ctx context.Context, route string, body []byte, send func(any)) (any, error) {
	p.loading.Lock()
	if route == "weights" {
		defer p.loading.Unlock()
		return nil, p.useWeights(body)
	}
	p.loading.Unlock()
	switch route {
	case "prepare":
		return nil, p.prepare(body)
	case "choose", "analyse":
		if err := p.prepare(body); err != nil {
			return nil, err
		}
	}
	return p.service.Call(ctx, route, body, send)
}

// prepare fetches a game's network. Without it the site plays on and says so, but the package asks for an error.
func (p *program) prepare(body []byte) error {
	var request struct {
		Game         struct{ Variant string }
		NeedsNetwork bool `json:"needs_network"`
	}
	if err := json.Unmarshal(body, &request); err != nil {
		return err
	}
	v, err := api.ParseVariant(request.Game.Variant)
	if err != nil {
		return err
	}
	if p.weights.Given(v) == nil && eval.Builtin(v, eval.Network).Kind() != eval.Network && request.NeedsNetwork {
		return api.Unavailable.Mark(fmt.Errorf("the network for %s cannot be fetched", v.Base()))
	}
	return nil
}

func (p *program) useWeights(body []byte) error {
	var request struct {
		Variant string
		File    []byte
	}
	if err := json.Unmarshal(body, &request); err != nil {
		return err
	}
	v, err := api.ParseVariant(request.Variant)
	if err != nil {
		return err
	}
	w, err := eval.Parse(request.File, v)
	if err != nil {
		return fmt.Errorf("the weights for %v: %w", v, err)
	}
	p.weights.Set(v, w)
	return nil
}

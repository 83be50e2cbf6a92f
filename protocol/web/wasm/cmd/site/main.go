//go:build js && hosted

// Site is what alea serve is to the page, for a static site: the same API, with the engine in the same program.
package main

import (
	"context"
	"encoding/json"
	"math/rand/v2"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/protocol/web/internal/api"
	"github.com/alea-chess/alea/protocol/web/wasm/internal/host"
)

// mostEngines bounds the memory of searches that share the thread. Any more wait.
const mostEngines = 4

func main() {
	// The engines solve no endgames: that would take the one thread for many seconds, and more memory than a phone grants a page.
	engines := engine.NewPool(engine.Config{
		Size: mostEngines, Start: engine.StartLocal(host.Version),
		Options: []engine.Option{{Name: "Move Overhead", Value: "50"}}, // what an answer may take to reach the page's clock
	})
	service, err := api.New(context.Background(), engines, rand.Uint64())
	if err != nil {
		panic(err)
	}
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
	eval.Builtin(v, eval.Auto)
	return nil
}

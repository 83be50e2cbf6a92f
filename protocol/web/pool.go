package web

import (
	"cmp"
	"fmt"
	"log"
	"time"

	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/protocol/web/internal/api"
	"github.com/alea-chess/alea/search"
)

const (
	maxEngines = 64
	// lateness is how far an engine may overrun a search before it counts as hung.
	lateness = 5 * time.Second
	// slowestNode is what a node may take, in a search that has no limit of time.
	slowestNode = 100 * time.Microsecond
)

// newPool returns engines that are lent for one search each, so that no tab depends on any of them.
func newPool(c *Config) (*engine.Pool, error) {
	if c.Engines < 1 || c.Engines > maxEngines {
		return nil, fmt.Errorf("the number of engines must be from 1 to %d, not %d", maxEngines, c.Engines)
	}
	start := engine.StartLocal(c.Version)
	if c.Engine.Path != "" {
		start = c.Engine.Starter()
	}
	return engine.NewPool(engine.Config{
		Size: c.Engines, Start: start, Weights: c.Weights, Wait: engine.SetupTime,
		Timeout: func(l search.Limits) time.Duration {
			const mostNodes = uint64(api.MaxSearchTime / slowestNode)
			return cmp.Or(l.MoveTime, time.Duration(min(l.Nodes, mostNodes))*slowestNode, api.MaxSearchTime) + lateness
		},
		Log: func(err error) { log.Print(err) }, // the page tells a player only that the engine does not answer
	}), nil
}

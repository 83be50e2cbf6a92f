// Package engine is the one way in which Alea's programs ask for a search: an Engine in this
// process or behind a pipe, and a Pool of them. It is public for cmd and tuning, and may change
// between releases. It imports neither os/exec nor net, since WebAssembly builds use it too.
package engine

import (
	"context"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// Engine answers one call at a time. Local is the one in this process, and client.Engine one behind a pipe.
// After any error but one from SetOption, all that is left to do is Close.
type Engine interface {
	Name() string
	Plays(v movegen.Variant) bool
	HasOption(name string) bool
	// SetOption sets one of the options of docs/protocol.md.
	SetOption(ctx context.Context, name, value string) error
	// NewGame puts a game in force, and forgets earlier searches.
	NewGame(ctx context.Context, v movegen.Variant) error
	// UseWeights gives Alea weights for the game in force, or with nil takes them back.
	// They yield to the option EvalFile. Another program ignores them.
	UseWeights(ctx context.Context, w *eval.Weights) error
	// Choose returns a whole legal choice, in a position where the player is to act.
	Choose(ctx context.Context, p movegen.Position, limits search.Limits) (Answer, error)
	// Search is an analysis.Engine.
	Search(ctx context.Context, p movegen.Position, limits search.Limits, progress func(search.Report)) (search.Report, error)
	Close()
}

// Answer is an engine's choice, with what it last said of it.
type Answer struct {
	Turn     movegen.Turn
	HasScore bool
	Score    float64 // the expected score of the player who chose
	Depth    int
	Exact    bool // as in a search.Report
}

// Option is a setting for SetOption.
type Option struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

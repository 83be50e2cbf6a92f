package match

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/playout"
)

// builtin is a fixed opponent inside the runner. It ignores limits and weights.
type builtin struct {
	id  string
	rng *rand.Rand
}

func newBuiltin(path string) (engine.Engine, error) {
	id := path[len(builtinPrefix):]
	if id != "random" && id != "greedy" {
		return nil, fmt.Errorf("there is no %s: use builtin:random or builtin:greedy", path)
	}
	return &builtin{id: id}, nil
}

func (b *builtin) Choose(_ context.Context, position movegen.Position, _ search.Limits) (engine.Answer, error) {
	if b.id == "random" {
		return engine.Answer{Turn: playout.Random(position.State(), b.rng)}, nil
	}
	return pickGreedy(position.State(), b.rng), nil
}

func pickGreedy(s movegen.State, rng *rand.Rand) engine.Answer {
	turn, score := playout.Greedy(s, rng)
	return engine.Answer{Turn: turn, HasScore: true, Score: score, Depth: 1}
}

func (*builtin) Search(context.Context, movegen.Position, search.Limits, func(search.Report)) (search.Report, error) {
	return search.Report{}, errors.ErrUnsupported
}

func (*builtin) SetOption(_ context.Context, name, _ string) error {
	return fmt.Errorf("it has no option %q", name)
}

func (b *builtin) Name() string                                  { return b.id }
func (*builtin) Plays(movegen.Variant) bool                      { return true }
func (*builtin) HasOption(string) bool                           { return false }
func (*builtin) NewGame(context.Context, movegen.Variant) error  { return nil }
func (*builtin) UseWeights(context.Context, *eval.Weights) error { return nil }
func (*builtin) Close()                                          {}

package match

import (
	"context"
	"math/rand/v2"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/engine"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/playout"
)

// builtin is a fixed opponent inside the runner. It ignores limits.
type builtin struct {
	id   string
	pick func(s movegen.State, rng *rand.Rand) engine.Answer
	rng  *rand.Rand
}

var builtins = map[string]func(movegen.State, *rand.Rand) engine.Answer{"random": pickRandom, "greedy": pickGreedy}

func (b *builtin) newGame(_ context.Context, _ movegen.Variant, rng *rand.Rand) error {
	b.rng = rng
	return nil
}

func (b *builtin) choose(_ context.Context, position movegen.Position, _ search.Limits) (engine.Answer, error) {
	return b.pick(position.State(), b.rng), nil
}

func (b *builtin) name() string  { return b.id }
func (b *builtin) note(string)   {}
func (b *builtin) close() string { return "" }

func pickRandom(s movegen.State, rng *rand.Rand) engine.Answer {
	return engine.Answer{Turn: playout.Random(s, rng)}
}

func pickGreedy(s movegen.State, rng *rand.Rand) engine.Answer {
	turn, score := playout.Greedy(s, rng)
	return engine.Answer{Turn: turn, HasScore: true, Score: score, Depth: 1}
}

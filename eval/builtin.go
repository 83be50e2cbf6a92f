package eval

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/alea-chess/alea/eval/endgame"
	"github.com/alea-chess/alea/movegen"
)

// Kind is a kind of evaluation.
type Kind uint8

// The kinds. Auto stands for whichever is stronger at equal time.
const (
	Auto Kind = iota
	Classical
	Network
)

var kindNames = [...]string{"auto", "classical", "network"}

// String returns the kind as the option Evaluator names it.
func (k Kind) String() string { return kindNames[k] }

// ParseKind returns the kind with a name, in any letter case.
func ParseKind(name string) (Kind, error) {
	for k, known := range kindNames {
		if strings.EqualFold(name, known) {
			return Kind(k), nil
		}
	}
	return 0, fmt.Errorf("unknown evaluator %.40q: choose auto, classical or network", name)
}

// loaded holds what has been read. That happens when it is first needed, to keep start-up short.
var loaded struct {
	builtin  sync.Map // *Weights by weightsKey
	endgames sync.Map // *endgame.Model by movegen.Variant
	// borrowed is like builtin, for the house games. It is emptied when it has had mostBorrowed, lest it keep them all.
	borrowed  sync.Map
	borrowers atomic.Int64
}

const mostBorrowed = 256

type weightsKey struct {
	variant movegen.Variant
	kind    Kind
}

// Builtin returns the weights that come with the engine. A house game borrows those of its base.
func Builtin(v movegen.Variant, kind Kind) *Weights {
	if kind == Auto {
		kind = Network // in every variant, and without AVX2 too, since speed is worth little in these games
	}
	key, cache := weightsKey{v, kind}, &loaded.builtin
	if !v.IsBuiltin() {
		cache = &loaded.borrowed
	}
	if w, ok := cache.Load(key); ok {
		return w.(*Weights)
	}
	fresh := readBuiltin(v, kind)
	if fresh == nil {
		return Builtin(v, Classical)
	}
	if !v.IsBuiltin() && loaded.borrowers.Add(1)%mostBorrowed == 0 {
		cache.Clear()
	}
	w, _ := cache.LoadOrStore(key, fresh)
	return w.(*Weights)
}

// readBuiltin returns nil for a network if a hosted build cannot fetch it now, or the endgames that go with it.
func readBuiltin(v movegen.Variant, kind Kind) *Weights {
	if !v.IsBuiltin() {
		base := Builtin(v.Base(), kind)
		if base.Kind() != kind {
			return nil
		}
		return newWeights(v, &base.classical.weights, base.network)
	}
	name := v.String() + "." + kind.String()
	data := builtinFile(name)
	if kind == Network && (data == nil || (endgame.Covers(v.Rules()) && builtinEndgames(v) == nil)) {
		return nil
	}
	w, err := Parse(data, v)
	if err != nil {
		panic(fmt.Errorf("%s: %w", name, err))
	}
	return w
}

// builtinEndgames returns nil if a built-in game has no endgames, or a hosted build cannot fetch them now.
func builtinEndgames(v movegen.Variant) *endgame.Model {
	if model, ok := loaded.endgames.Load(v); ok {
		return model.(*endgame.Model)
	}
	if !endgame.Covers(v.Rules()) {
		return nil
	}
	name := v.String() + ".endgames"
	data := builtinFile(name)
	if data == nil {
		return nil
	}
	model, err := endgame.Parse(data, v.Rules())
	if err != nil {
		panic(fmt.Errorf("%s: %w", name, err))
	}
	loaded.endgames.Store(v, model)
	return model
}

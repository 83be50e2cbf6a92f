package eval

import (
	"fmt"
	"math"
	"strings"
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

// builtins holds the weights of each kind by variant. They are read when first needed, to keep start-up short.
var builtins [Network + 1][math.MaxUint8 + 1]atomic.Pointer[Weights]

// Builtin returns the weights that come with the engine. A house game borrows those of its base.
func Builtin(v movegen.Variant, kind Kind) *Weights {
	if kind == Auto {
		kind = Network // in every variant, and without AVX2 too, since speed is worth little in these games
	}
	slot := &builtins[kind][v]
	// A house game's number may have been released and given to another.
	if old := slot.Load(); old == nil || old.spec != v.Spec() {
		w := readBuiltin(v, kind)
		if w == nil {
			return Builtin(v, Classical)
		}
		slot.CompareAndSwap(old, w)
	}
	return slot.Load()
}

// readBuiltin returns nil for a network if a hosted build cannot fetch it now, or the endgames that go with it.
func readBuiltin(v movegen.Variant, kind Kind) *Weights {
	if v != v.Base() {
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

var endgameModels [math.MaxUint8 + 1]atomic.Pointer[endgame.Model]

// builtinEndgames returns nil if a built-in game has no endgames, or a hosted build cannot fetch them now.
func builtinEndgames(v movegen.Variant) *endgame.Model {
	slot, name := &endgameModels[v], v.String()+".endgames"
	if slot.Load() != nil || !endgame.Covers(v.Rules()) {
		return slot.Load()
	}
	data := builtinFile(name)
	if data == nil {
		return nil
	}
	model, err := endgame.Parse(data, v.Rules())
	if err != nil {
		panic(fmt.Errorf("%s: %w", name, err))
	}
	slot.CompareAndSwap(nil, model)
	return slot.Load()
}

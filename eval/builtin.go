package eval

import (
	"embed"
	"fmt"
	"strings"
	"sync"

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

//go:embed weights
var builtinFiles embed.FS

// builtins holds the weights by file name. They are read when first needed, to keep start-up short.
var builtins sync.Map

// Builtin returns the weights that come with the engine.
func Builtin(v movegen.Variant, kind Kind) *Weights {
	if kind == Auto {
		kind = Network // in every variant, and without AVX2 too, since speed is worth little in these games
	}
	name := "weights/" + v.String() + "." + kind.String()
	w, ok := builtins.Load(name)
	if !ok {
		w, _ = builtins.LoadOrStore(name, mustRead(name, v))
	}
	return w.(*Weights)
}

func mustRead(name string, v movegen.Variant) *Weights {
	data, err := builtinFiles.ReadFile(name)
	if err != nil {
		panic(err)
	}
	w, err := parseWeights(data, v)
	if err != nil {
		panic(fmt.Errorf("%s: %w", name, err))
	}
	return w
}

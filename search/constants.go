package search

import (
	"fmt"
	"slices"

	"github.com/alea-chess/alea/eval"
)

// Constant is a number in the search that matches can tune. Which constants there
// are changes with the search, from release to release.
type Constant struct {
	Name              string
	Default, Min, Max int
}

// Those that are values count thousandths of a point.
const (
	// filterMargin is how far below the best a choice still gets an exact value in
	// a filtered pass, since the next pass picks its choices by these values.
	filterMargin = iota
	// exploration is what a prior of 1 adds to a value in MCTS, before any visit.
	exploration
	// priorWidth is how far below the best a turn evaluates that has half its prior.
	priorWidth
	// firstTurns is how many of a branch's turns get an edge in the tree at first.
	firstTurns
	// futilityMargin is how much more than ever before a quiet move is hoped to gain.
	futilityMargin
)

var constantTable = [...]Constant{
	filterMargin:   {"FilterMargin", 10, 0, 50},
	exploration:    {"Exploration", 28, 1, 100},
	priorWidth:     {"PriorWidth", 44, 1, 100},
	firstTurns:     {"FirstTurns", 3, 1, 24},
	futilityMargin: {"FutilityMargin", 3, 0, 50},
}

// Constants returns the constants that SetConstant takes.
func Constants() []Constant { return slices.Clone(constantTable[:]) }

type constants [len(constantTable)]int

func defaultConstants() (c constants) {
	for i := range c {
		c[i] = constantTable[i].Default
	}
	return c
}

func (c *constants) value(which int) eval.Value { return eval.Value(c[which]) * (eval.Win / 500) }

// SetConstant changes one of Constants for this Searcher.
func (s *Searcher) SetConstant(name string, value int) error {
	for i, c := range constantTable {
		if c.Name == name && value >= c.Min && value <= c.Max {
			s.constants[i] = value
			return nil
		}
	}
	return fmt.Errorf("there is no constant %q that can be %d", name, value)
}

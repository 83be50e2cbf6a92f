// Package pgn writes and reads games as PGN, in the form that docs/pgn.md
// describes, and moves in algebraic notation.
package pgn

import (
	"strings"
	"time"

	"github.com/alea-chess/alea/movegen"
)

// The version of the format, and the tag that holds it.
const (
	formatVersion = 1
	formatTag     = "AleaFormat"
)

// Game is a record of a game.
type Game struct {
	// Tags holds the tags other than Result, Variant, SetUp, FEN and AleaFormat,
	// which follow from the other fields.
	Tags    []Tag
	Start   movegen.State
	Comment string // before the first step
	Entries []Entry
	// Result may be known before the rules end the game, as after a forfeit.
	Result movegen.Result
}

// Tag is a name and its value.
type Tag struct{ Name, Value string }

// Entry is a step, with what was noted of it. An engine's notes stand on the
// last action of its choice.
type Entry struct {
	Step     movegen.Step
	HasScore bool
	Score    float64 // the expected score of the player who chose
	Depth    int
	Time     time.Duration
	Comment  string
	// Glyph, unless 0, is a numeric annotation glyph to write after a move. None is read.
	Glyph int
}

// NewGame returns the game that has a position's steps and nothing else.
func NewGame(p movegen.Position) *Game {
	end := p.State()
	g := &Game{Start: p.Start, Result: end.Result()}
	for _, st := range p.Steps {
		g.Entries = append(g.Entries, Entry{Step: st})
	}
	return g
}

// Tag returns the value of a tag, named in any letter case, or "".
func (g *Game) Tag(name string) string {
	for _, tag := range g.Tags {
		if strings.EqualFold(tag.Name, name) {
			return tag.Value
		}
	}
	return ""
}

// Steps returns the entries' steps.
func (g *Game) Steps() []movegen.Step {
	steps := make([]movegen.Step, len(g.Entries))
	for i, entry := range g.Entries {
		steps[i] = entry.Step
	}
	return steps
}

// Position returns the position after the first n entries.
func (g *Game) Position(n int) movegen.Position {
	return movegen.Position{Start: g.Start, Steps: g.Steps()[:n]}
}

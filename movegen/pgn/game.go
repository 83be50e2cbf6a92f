// Package pgn writes and reads games as PGN, in the form that docs/pgn.md
// describes, and moves in algebraic notation.
package pgn

import (
	"slices"
	"strings"
	"time"

	"github.com/alea-chess/alea/movegen"
)

const (
	// formatVersion is the one that is written. Version 1 had neither house rules nor turns without their rolls.
	formatVersion = 2
	formatTag     = "AleaFormat"
	rulesTag      = "AleaRules"
)

// Game is a record of a game. It is a tree: Entries is the main line, and any
// entry may have variations.
type Game struct {
	// Tags holds the tags other than Result, Variant, AleaRules, SetUp, FEN and
	// AleaFormat, which follow from the other fields.
	Tags    []Tag
	Start   movegen.State
	Comment string // before the first step
	Entries []Entry
	// Result may be known before the rules end the game, as after a forfeit.
	Result movegen.Result
	// VariantAssumed says that the text did not settle the rules, so that they are those which the reader was given.
	VariantAssumed bool
	// Warnings are what a Reader found doubtful, though it could read the game. One about the encoding comes first.
	Warnings []*GameError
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
	// Glyphs are numeric annotation glyphs, such as 2 for "?". Repeats, and any outside 1 to 255, are not written.
	Glyphs []int
	// RollUnknown marks a roll that the record does not give. Step then stands in
	// for it, as one of the rolls that allow the turn, and is not to be shown.
	RollUnknown bool
	// Variations are the alternatives to the entry.
	Variations []Variation
}

// Variation is a line that could have been played in place of an entry and all
// after it. In place of a roll it begins with another roll.
type Variation struct {
	Comment string // before the first step
	Entries []Entry
	// After is the part of a step's Comment that stands after this variation. The step is the
	// one that the variation follows in the text. Words that its Comment no longer has are not written.
	After string

	order int // in the text that it was read from
}

// maxGlyph is the highest glyph that PGN has.
const maxGlyph = 255

func isNewGlyph(earlier []int, glyph int) bool {
	return glyph >= 1 && glyph <= maxGlyph && !slices.Contains(earlier, glyph)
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

// Steps returns the steps of the main line.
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

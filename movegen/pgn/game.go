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
	// formatVersion is the latest. Version 2 adds house rules and turns without their
	// rolls; a game that has neither is written as version 1, which older releases read.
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
	// Glyph, unless 0, is the first of the step's numeric annotation glyphs.
	Glyph int
	// RollUnknown marks a roll that the record does not give. Step then stands in
	// for it, as one of the rolls that allow the turn, and is not to be shown.
	RollUnknown bool

	// These are no slices, so that entries can be compared.
	moreGlyphs string // a byte for each
	variations *[]Variation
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

// Variations returns the alternatives to the entry.
func (e *Entry) Variations() []Variation {
	if e.variations == nil {
		return nil
	}
	return slices.Clip(*e.variations)
}

// SetVariations replaces the alternatives to the entry. Copies of the entry keep theirs.
func (e *Entry) SetVariations(variations ...Variation) {
	e.variations = nil
	if len(variations) > 0 {
		e.variations = &variations
	}
}

// maxGlyph is the highest glyph that PGN has.
const maxGlyph = 255

// Glyphs returns all of the step's numeric annotation glyphs, such as 2 for "?".
func (e *Entry) Glyphs() (glyphs []int) {
	if e.Glyph != 0 {
		glyphs = append(glyphs, e.Glyph)
	}
	for _, glyph := range []byte(e.moreGlyphs) {
		glyphs = append(glyphs, int(glyph))
	}
	return glyphs
}

// SetGlyphs replaces the step's glyphs. It leaves out repeats, and any outside 1 to 255.
func (e *Entry) SetGlyphs(glyphs ...int) {
	e.Glyph, e.moreGlyphs = 0, ""
	for _, glyph := range glyphs {
		e.addGlyph(glyph)
	}
}

func (e *Entry) addGlyph(glyph int) {
	switch {
	case glyph < 1 || glyph > maxGlyph || glyph == e.Glyph || strings.IndexByte(e.moreGlyphs, byte(glyph)) >= 0:
	case e.Glyph == 0:
		e.Glyph = glyph
	default:
		e.moreGlyphs += string([]byte{byte(glyph)})
	}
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

package pgn

import (
	"slices"

	"github.com/alea-chess/alea/movegen"
)

func (r *Reader) parse(tokens []token) (*Game, *GameError) {
	h, tokens, fault := readHeader(tokens)
	if fault != nil {
		return nil, fault
	}
	tokens, fault = nest(tokens)
	if fault != nil {
		return nil, fault
	}
	house, carried, fault := h.carriedRules()
	if fault != nil {
		return nil, fault
	}
	var main *replay
	if carried {
		main, fault = h.replay(house, tokens)
	} else {
		main, fault = r.replayNamed(h, tokens)
	}
	g := new(Game)
	if fault == nil {
		fault = h.fill(g, main)
	}
	if fault != nil {
		return nil, fault
	}
	return g, nil
}

// replay plays the main line under some rules. After a fault it has what came before.
func (h *header) replay(v movegen.Variant, tokens []token) (*replay, *GameError) {
	start := movegen.Position{Start: movegen.Start(v)}
	if h.fen.value != "" {
		var err error
		start, err = ParseSetup(v, h.fen.value)
		if err != nil {
			return new(replay), &GameError{Line: h.fen.line, Err: err}
		}
	}
	main := newReplay(start.Start, tokens)
	if h.numbersEveryTurn {
		main.habits = [2]habit{alwaysNumbered, alwaysNumbered}
	}
	for _, roll := range start.Steps {
		main.add(Entry{Step: roll})
		main.rollOfFEN, main.rollWritten = true, true
	}
	return main, main.run()
}

// fill makes a game of the tags and of a main line that has been played.
func (h *header) fill(g *Game, main *replay) *GameError {
	main.placeBranches(nil)
	line := main.line()
	g.Tags, g.Start, g.Comment, g.Entries = h.others, main.start, line.Comment, line.Entries
	g.Warnings = slices.Concat(h.warnings, main.warnings)
	return h.settleResult(g, main)
}

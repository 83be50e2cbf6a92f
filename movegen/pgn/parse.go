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
	isAssumed := false
	if carried {
		main, fault = h.replay(house, tokens)
	} else {
		main, isAssumed, fault = r.replayNamed(h, tokens)
	}
	if fault != nil {
		return nil, fault
	}
	main.placeBranches(nil)
	line := main.line()
	g := &Game{
		Tags: h.others, Start: main.start, Comment: line.Comment, Entries: line.Entries,
		VariantAssumed: isAssumed, Warnings: slices.Concat(h.warnings, main.warnings),
	}
	return g, h.settleResult(g, main)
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

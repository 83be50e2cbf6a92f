package coach

import (
	"math"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// fewestChoices keeps a puzzle from being a guess between two or three.
const fewestChoices = 4

// isObvious reports whether a choice takes the king, or is one of at most two that a
// beginner's rule leaves: to win the most material, or to do so with the king out of attack.
// A beginner who can win nothing re-rolls.
func isObvious(s movegen.State, choice movegen.Turn) bool {
	mover, chosen := s.Side(), s.After(choice...)
	if chosen.Pieces(mover.Other(), movegen.King) == 0 {
		return true
	}
	ends := distinctEnds(&s)
	if len(ends) < fewestChoices {
		return true
	}
	isReroll := chosen.Side() == mover && chosen.Phase() == movegen.Rolling
	greedy := func(end *movegen.State) int { return materialLead(end, mover) }
	careful := func(end *movegen.State) int {
		if end.Pieces(mover, movegen.King) == 0 || end.KingAttacked(mover) {
			return math.MinInt
		}
		return materialLead(end, mover)
	}
	for _, appeal := range []func(*movegen.State) int{greedy, careful} {
		equal, better := 0, 0
		for _, end := range ends {
			if appeal(&end) > appeal(&chosen) {
				better++
			} else if appeal(&end) == appeal(&chosen) {
				equal++
			}
		}
		if better == 0 && (equal <= 2 || isReroll) {
			return true
		}
	}
	return false
}

// distinctEnds returns the states that the player's choices lead to.
func distinctEnds(s *movegen.State) (ends []movegen.State) {
	seen := map[uint64]bool{}
	walker := movegen.Walker{Enter: func(_ movegen.Turn, next *movegen.State) bool {
		search.Yield()
		isNew := !seen[next.Key()]
		seen[next.Key()] = true
		return isNew
	}}
	for _, end := range walker.Choices(s) {
		ends = append(ends, *end)
	}
	return ends
}

func materialLead(s *movegen.State, player movegen.Color) (pawns int) {
	for k, worth := range [...]int{1, 3, 3, 5, 9} {
		pawns += worth * (s.Pieces(player, movegen.Kind(k)).Count() - s.Pieces(player.Other(), movegen.Kind(k)).Count())
	}
	return pawns
}

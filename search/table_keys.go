package search

import (
	"github.com/alea-chess/alea/eval/endgame"
	"github.com/alea-chess/alea/movegen"
)

// spreadBits is odd and about 2^64 over the golden ratio, so a product with it depends on every bit of the other factor.
const spreadBits = 0x9e3779b97f4a7c15

// mostTicksPerTurn is how far a turn can advance the half-move clock.
const mostTicksPerTurn = 3

// ClockMatters reports whether the half-move clock, which no key covers, can change what a search
// of some depth finds: if the draw is within reach, or in an endgame, whose value depends on it.
// From more men an endgame is reached only by a capture, which winds the clock back.
func ClockMatters(s *movegen.State, depth int) bool {
	return s.Clock()+mostTicksPerTurn*depth >= movegen.DrawClock || s.Occupied().Count() <= endgame.MostMen
}

// Where each part of a salt lies, above the depth.
const (
	treeWidthShift = 8
	horizonBit     = 1 << 16
	clockShift     = 17
	likelyShift    = 25
	futilityBit    = 1 << 29
	tablebaseBit   = 1 << 31
	weightsShift   = 32
)

// boundsKey returns a chance node's key in the table.
func (w *worker) boundsKey(s *movegen.State, depth int) uint64 {
	return s.Key() ^ w.boundsSalt(s, depth)
}

// boundsSalt covers all but the state that the value of a chance node depends on. The depth is
// part of it, so that a search finds the same values whatever the table held.
func (w *worker) boundsSalt(s *movegen.State, depth int) uint64 {
	salt := uint64(depth) | uint64(w.weights.Checksum())<<weightsShift
	if depth > 1 {
		salt |= uint64(w.treeWidth) << treeWidthShift
	}
	if w.drawAtHorizon {
		salt |= horizonBit
	}
	salt |= uint64(w.likelyMoves) << likelyShift
	if w.futility.on {
		salt |= futilityBit
	}
	if w.tablebase != nil {
		salt |= tablebaseBit
	}
	if ClockMatters(s, depth) {
		salt |= uint64(s.Clock()+1) << clockShift
	}
	return salt * spreadBits
}

// Package coach sums up a player's reviewed games, and finds positions to practise.
// It is public for the other packages of this module, and may change in any release.
package coach

import (
	"math"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search/analysis"
	"github.com/alea-chess/alea/search/playout"
)

// Record is what a summary needs of one reviewed game. It is small enough to keep for every game.
type Record struct {
	Base  string `json:"base"` // the id of the built-in game, or of the one that a house game descends from
	House bool   `json:"house,omitempty"`
	Date  string `json:"date,omitempty"` // as 2026-01-31, or as much of it as is known
	Time  string `json:"time,omitempty"` // as 21:05:00
	// Sides has the player's side, or both if the player had both.
	Sides []Side `json:"sides"`
}

// Side is how one side fared in a game.
type Side struct {
	// Score is nil for a game without a result.
	Score *float64 `json:"score,omitempty"`
	// Luck is the side's own less the opponent's.
	Luck         float64 `json:"luck"`
	UnknownRolls int     `json:"unknown_rolls,omitempty"`
	Turns        []Cost  `json:"turns"` // those that were not forced
}

// Cost is what a turn's decisions cost.
type Cost struct {
	Decisions int                `json:"decisions"`
	Cost      float64            `json:"cost"`
	Error     bool               `json:"error,omitempty"` // an inaccuracy or worse
	Kind      analysis.ErrorKind `json:"kind,omitempty"`
	Phase     string             `json:"phase"`
}

// The phases of a game, in order.
const (
	opening    = "opening"
	middlegame = "middlegame"
	endgame    = "endgame"
)

// openingMoves is short, as these games are.
const openingMoves = 5

func phaseOf(s *movegen.State) string {
	start := movegen.Start(s.Variant())
	switch {
	case 2*s.Occupied().Count() <= start.Occupied().Count():
		return endgame
	case s.MoveNumber() <= openingMoves:
		return opening
	default:
		return middlegame
	}
}

// NewRecord returns the record of some sides of a game, whose review has been explained.
func NewRecord(r *analysis.Review, sides ...movegen.Color) Record {
	v := r.Game.Start.Variant()
	record := Record{Base: v.Base().String(), House: !v.IsBuiltin()}
	record.Date, record.Time = playedAt(r.Game)
	for _, side := range sides {
		record.Sides = append(record.Sides, newSide(r, side))
	}
	return record
}

// IsSound reports whether a record from elsewhere could be one of NewRecord's.
func (r *Record) IsSound() bool {
	for _, side := range r.Sides {
		for _, t := range side.Turns {
			if t.Decisions < 1 || t.Decisions > mostDecisions || t.Cost < 0 || t.Cost > float64(t.Decisions) {
				return false
			}
		}
		if math.Abs(side.Luck) > mostLuck || (side.Score != nil && (*side.Score < 0 || *side.Score > 1)) {
			return false
		}
	}
	_, isKnown := levelRates()[r.Base]
	return isKnown
}

// Bounds far above what a turn and a game can have.
const mostDecisions, mostLuck = 10, 1e6

func newSide(r *analysis.Review, player movegen.Color) Side {
	side := Side{Luck: playout.LuckOf(player, r.White.Luck-r.Black.Luck), Turns: []Cost{}}
	if r.Game.Result != movegen.Unfinished {
		side.Score = new(eval.ResultValue(r.Game.Result, player).Score())
	}
	s := r.Game.Start
	for _, t := range r.Turns {
		if t.RollUnknown {
			side.UnknownRolls++
		}
		if t.Mover == player && t.Decisions > 0 {
			side.Turns = append(side.Turns, Cost{t.Decisions, t.Cost, t.Mark.IsError(), t.Kind, phaseOf(&s)})
		}
		for _, entry := range r.Game.Entries[t.FirstStep : t.FirstStep+len(t.Steps)] {
			s.Play(entry.Step)
		}
	}
	return side
}

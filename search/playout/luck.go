package playout

import "github.com/alea-chess/alea/movegen"

// Throw is what a roll did to the expected score of its player.
type Throw struct {
	Before float64 // the mean over all rolls
	After  float64
}

// Luck is what the roll added. If the values were found without knowing which roll
// would come, its mean is zero however wrong they are.
func (t Throw) Luck() float64 { return t.After - t.Before }

// LuckOf turns White's luck into a player's, and a player's into White's.
func LuckOf(player movegen.Color, luck float64) float64 {
	if player == movegen.Black {
		return -luck
	}
	return luck
}

// Judge values a roll in the state where it was due.
type Judge func(s movegen.State, roll movegen.Step) Throw

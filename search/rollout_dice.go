package search

import (
	"math/rand/v2"
	"slices"

	"github.com/alea-chess/alea/movegen"
)

const (
	// blockGames share out the outcomes of the first throw of each of their first stratifiedTurns evenly.
	blockGames      = 36
	stratifiedTurns = 12
)

// commonDice throw the same in a game of a rollout whichever choice it follows, so that the choices differ
// by less luck. A throw depends on its turn, so a re-roll after one choice does not shift the later ones.
// Within a block they form a Latin hypercube, in which each game alone has fair dice.
type commonDice struct {
	seed   uint64
	first  int // the number of the block's first game
	games  int
	strata [stratifiedTurns][blockGames]uint8

	game, turn int // within the block and the game
	throws     int // so far in the turn
	mover      movegen.Color
	source     rand.PCG
	rolls      []movegen.Step
}

func (d *commonDice) beginBlock(seed uint64, first, games int) {
	d.seed, d.first, d.games = seed, first, games
	rng := rand.New(rand.NewPCG(seed, ^uint64(first)*spreadBits))
	for turn := range d.strata {
		for game, stratum := range rng.Perm(games) {
			d.strata[turn][game] = uint8(stratum)
		}
	}
}

// beginGame takes the player who made the choice. That turn has the number 0.
func (d *commonDice) beginGame(game int, chooser movegen.Color) {
	d.game, d.turn, d.throws, d.mover = game, 0, 0, chooser
}

// follow must be told of every turn, also of one without a roll.
func (d *commonDice) follow(s *movegen.State) {
	if s.Side() != d.mover {
		d.turn, d.throws, d.mover = d.turn+1, 0, s.Side()
	}
}

// throw first throws as if the board ruled out no roll, so that two boards get the same one where both allow it.
func (d *commonDice) throw(s *movegen.State, anywhere []movegen.Step) movegen.Step {
	d.follow(s)
	place := uint64(d.first+d.game)<<32 | uint64(d.turn)<<8 | uint64(d.throws)
	d.source.Seed(d.seed*spreadBits, place*spreadBits)
	d.rolls = s.AppendSteps(d.rolls[:0])
	point := d.source.Uint64() >> 32
	if d.turn < stratifiedTurns && d.throws == 0 {
		point = (uint64(d.strata[d.turn][d.game])<<32 + point) / uint64(d.games)
	}
	d.throws++
	if !s.FirstRollDue() || len(d.rolls) == len(anywhere) {
		return rollAt(d.rolls, point)
	}
	if roll := rollAt(anywhere, point); slices.Contains(d.rolls, roll) {
		return roll
	}
	return rollAt(d.rolls, d.source.Uint64()>>32)
}

// rollAt returns the roll at a point of 32 bits, where each has a share by its ways.
func rollAt(rolls []movegen.Step, point uint64) movegen.Step {
	total := 0
	for _, roll := range rolls {
		total += roll.Ways()
	}
	way := int(point * uint64(total) >> 32)
	for _, roll := range rolls {
		if way -= roll.Ways(); way < 0 {
			return roll
		}
	}
	return rolls[len(rolls)-1]
}

package movegen

import "math/rand/v2"

// RandomStep returns a roll, drawn by its chance, or one of the legal actions,
// all alike. The game must not be over.
func (s *State) RandomStep(rng *rand.Rand) Step {
	var buffer [lookaheadMoves]Step
	steps := s.AppendSteps(buffer[:0])
	if s.phase == Acting {
		return steps[rng.IntN(len(steps))]
	}
	total := 0
	for _, roll := range steps {
		total += roll.Ways()
	}
	i := 0
	for way := rng.IntN(total); way >= steps[i].Ways(); i++ {
		way -= steps[i].Ways()
	}
	return steps[i]
}

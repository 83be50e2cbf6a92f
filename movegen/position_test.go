package movegen

import (
	"math/rand/v2"
	"testing"
)

func TestAPositionThatIsShortenedAtEveryStepStaysShortAndTheSame(t *testing.T) {
	for _, v := range Variants() {
		for seed := range uint64(3) {
			s, rng := Start(v), rand.New(rand.NewPCG(seed, v.Fingerprint()))
			for p := (Position{Start: s}); s.Phase() != Over; {
				st := s.RandomStep(rng)
				s.Play(st)
				p = p.Then(st).Shorten()
				if got := p.State(); got.Key() != s.Key() || got.FEN() != s.FEN() || len(p.Steps) > 40 {
					t.Fatalf("%v, seed %d: %v leads to %s, want %s", v, seed, p, got.FEN(), s.FEN())
				}
			}
		}
	}
}

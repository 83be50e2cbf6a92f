package match

import (
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
)

func TestScoreByColourAndLength(t *testing.T) {
	// The first engine wins as White in 5 turns and as Black in 4, then draws in 2 and loses in 1.
	const text = `1. e4 f6 2. Qh5 a6 3. Qxe8 1-0

1. f3 e5 2. a3 Qh4 0-1

[Variant "triple"]

1. (PPP) e4 d4 c4 (NNN) Nf6 Ng8 Nf6 1/2-1/2

1. e4 1-0
`
	var games []*pgn.Game
	for g, err := range pgn.NewReader(strings.NewReader(text), movegen.Dice).All() {
		if err != nil {
			t.Fatal(err)
		}
		games = append(games, g)
	}
	s, _ := newStandings([]string{"a", "b"}, []movegen.Variant{movegen.Dice, movegen.Triple}, false, nil, "")
	for i := 0; i < len(games); i += 2 {
		o, err := outcomeOf([2]int{0, 1}, [2]*pgn.Game(games[i:]), false)
		if err != nil {
			t.Fatal(err)
		}
		s.add(o)
	}
	first, second := s.engines[0].standing(false), s.engines[1].standing(false)
	if first.AsWhite != (ColorStanding{Wins: 1, Draws: 1, Losses: 0, Score: 0.75}) || first.AsBlack != (ColorStanding{Wins: 1, Draws: 0, Losses: 1, Score: 0.5}) || second.AsBlack != (ColorStanding{Wins: 0, Draws: 1, Losses: 1, Score: 0.25}) {
		t.Errorf("%+v\n%+v", first, second)
	}
	if first.WhiteScore != 0.625 || second.WhiteScore != 0.625 || first.Turns != (GameLength{Median: 3, Mean: 3, Shortest: 1, Longest: 5}) {
		t.Errorf("White scores %v and %v in %+v", first.WhiteScore, second.WhiteScore, first.Turns)
	}
}

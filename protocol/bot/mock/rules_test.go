package mock

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

func countTurns(s movegen.State) (n int) {
	for _, action := range s.AppendSteps(nil) {
		next := s
		next.Play(action)
		switch {
		case next.IsToAct(s.Side()):
			n += countTurns(next)
		case next.Ending() == movegen.KingCapture && action.Promotion() != movegen.Pawn && action.Promotion() != movegen.Queen:
			// The server has one such capture, without a letter.
		case action.IsMove():
			n++
		}
	}
	return n
}

// So whatever differs in a test was meant to.
func TestWithoutDifferencesTheRulesAreAleas(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for game := range 30 {
		fen := []string{startFEN, "r3k2r/pPpp1ppp/8/1p2P3/1P1p4/8/PpPPPP1P/R3K2R w KQkq - 0 1"}[game%2]
		p := parseFEN(fen)
		state, err := movegen.ParseFEN(movegen.Triple, fen)
		for err == nil && state.Phase() != movegen.Over {
			if p.dfen(nil) != state.FEN() {
				t.Fatalf("%s, want %s", p.dfen(nil), state.FEN())
			}
			roll := state.RandomStep(rng)
			state.Play(roll)
			turns, text := p.turns(Rules{}, roll.Faces()), "pass"
			if len(turns) != countTurns(state) {
				t.Fatalf("%s has %d turns, want %d", p.dfen(roll.Faces()), len(turns), countTurns(state))
			}
			if len(turns) > 0 {
				moves := turns[rng.IntN(len(turns))].moves
				for _, move := range moves {
					p.play(move)
				}
				text = strings.Join(moves, ",")
			}
			p.endTurn()
			var turn movegen.Turn
			turn, _, err = state.ParseTurn(text)
			state = movegen.Position{Start: state, Steps: turn}.State()
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

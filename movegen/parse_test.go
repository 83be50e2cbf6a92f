package movegen

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestFENIsReadAsPeopleWriteIt(t *testing.T) {
	for _, c := range []struct{ variant, fen, want string }{
		{"dice", "4k2b/8/8/4P3/8/8/8/R3K3 w Qk d6 0 15", "4k2b/8/8/4P3/8/8/8/R3K3 w Q - 0 15"},
		{"dice", "\ufeff 4k3/8/8/3pP3/8/8/8/4K3\tW  - D6\r\n", "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"},
		{"dice", "4k3/8/8/8/8/8/8/4K3 b", "4k3/8/8/8/8/8/8/4K3 b - - 0 1"},
		{"dice", "4k3/8/8/8/8/8/8/4K3 b - - 3 0", "4k3/8/8/8/8/8/8/4K3 b - - 3 1"},
		{"triple", "4k3/8/8/8/P1P5/2N5/8/4K3 b - c3h3a3 0 1", "4k3/8/8/8/P1P5/2N5/8/4K3 b - a3c3 0 1"},
		{"superperm", "4k3/8/8/3pP3/8/8/8/P3K2R w K d6 0 1", "4k3/8/8/3pP3/8/8/8/P3K2R w - - 0 1"},
		{"paranormal", "4k3/8/8/8/8/8/8/4K3 w - - D7E8", "4k3/8/8/8/8/8/8/4K3 w - - 0 1 d7e8"},
		{"paranormal", "4k3/8/8/8/8/8/8/4K3 w - - 4 9 -", "4k3/8/8/8/8/8/8/4K3 w - - 4 9"},
	} {
		if s := position(t, c.variant, c.fen, ""); s.FEN() != c.want {
			t.Errorf("%q read as %s, want %s", c.fen, s.FEN(), c.want)
		}
	}
}

func TestBadFENNamesItsFault(t *testing.T) {
	for _, c := range []struct {
		variant   Variant
		fen, want string
	}{
		{Dice, "", "needs at least a board"},
		{Dice, "8/8/8/8/8/8/8/4K3 w", "black king is missing"},
		{Dice, "4k3/8/8/8/8/8/8/3KK3 w", "white has 2 kings"},
		{Dice, "4k3/8/8/8/8/8/4K3 w", "7 ranks"},
		{Dice, "4k3/8/8/8/8/8/8/4K3PPPP w", "rank 1 has 12 squares"},
		{Dice, "4k3/8/8/8/8/8/8/4K2X w", "'X' on rank 1"},
		{Dice, "4k3/8/8/N7/NNNNNNNN/NNNNNNNN/NNNNNNNN/NNNNKNNN w", "white has 33 pieces"},
		{Dice, "4k3/8/8/8/8/8/8/P3K3 w", "pawn cannot stand on a1"},
		{Superperm, "P3k3/8/8/8/8/8/8/4K3 w", "pawn cannot stand on a8"},
		{Superperm, "R3k3/8/8/8/8/8/8/4K3 w", "black in check"},
		{Dice, "4k3/8/8/8/8/8/8/4K3 x", "side to move"},
		{Dice, "4k3/8/8/8/8/8/8/4K3 w KXq", "castling"},
		{Dice, "4k3/8/8/8/8/8/8/4K3 w - a6c6", "en passant"},
		{Dice, "4k3/8/8/8/8/8/8/4K3 w - - -1 1", "half-move clock"},
		{Dice, "4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999", "move number"},
		{Dice, "4k3/8/8/8/8/8/8/4K3 w - - 0 1 d7e8", "a field too many"},
		{Paranormal, "4k3/8/8/8/8/8/8/4K3 w - - 0 1 e1e8", "e1, is not empty"},
		{Paranormal, "4k3/8/8/8/8/8/8/4K3 w - - 0 1 e2e1", "holds no black piece"},
		{Paranormal, "4k3/8/8/8/8/8/8/4K3 w - - 0 1 a1e8", "no piece moves that way"},
	} {
		if _, err := ParseFEN(c.variant, c.fen); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: error %v, want one with %q", c.fen, err, c.want)
		}
	}
}

func TestTokens(t *testing.T) {
	const promotion = "7k/P7/8/8/8/8/8/KN3R1R w - - 0 1"
	for _, c := range []struct{ variant, fen, steps, token, want string }{
		{"bad3", "startpos", "", "ROLL:621", "roll:126"},
		{"bad3", "startpos", "roll:345", "0000", "pass"},
		{"bad3", "startpos", "", "0000", "roll:333 pass"},
		{"bad3", promotion, "roll:111", "A7A8", "a7a8q"},
		{"dice", promotion, "roll:2", "a7a8", "a7a8n"},
		{"dice", promotion, "", "a7a8", "roll:1 a7a8q"},
		{"dice", "startpos", "", "g1f3", "roll:2 g1f3"},
		{"paranormal", promotion, "roll:4", "swap:b1h1", "swap:h1b1"},
		{"dice", "startpos", "", "roll:3", "no white bishop can move"},
		{"dice", "startpos", "", "roll:7", "the faces are 1 to 6"},
		{"dice", "startpos", "", "0000", "no roll allows it"},
		{"dice", "startpos", "roll:2", "e2e4", "the roll 2 moves a knight"},
		{"dice", "startpos", "roll:2", "e7e5", "white has no piece on e7"},
		{"dice", "startpos", "roll:2", "roll:2", "must act"},
		{"dice", "startpos", "roll:1", "e2e4q", "cannot become a queen"},
		{"bad2", "startpos", "", "e2e4", "white must roll first"},
		{"bad2", "startpos", "", "roll:123", "two dice are to be thrown"},
		{"bad2", "startpos", "roll:14", "e2e4", "2 of the dice 14 must be spent"},
		{"bad2", "startpos", "roll:14", "pass", "the legal actions are a2a4"},
		{"superperm", "startpos", "roll:3", "e2e4", "names the c-file"},
		{"superperm", "k6r/8/8/8/8/8/8/K6N w - - 0 1", "roll:8", "a1h1", "leaves the king attacked"},
		{"dice", "startpos", "", "e2", "is no step"},
	} {
		s := position(t, c.variant, c.fen, c.steps)
		before := s
		steps, err := s.PlayToken(c.token)
		if err != nil && (!strings.Contains(err.Error(), c.want) || s != before) {
			t.Errorf("%s %s: %v, want %s and no change", c.variant, c.token, err, c.want)
		} else if err == nil && Tokens(steps, " ") != c.want {
			t.Errorf("%s %s: played %v, want %s", c.variant, c.token, steps, c.want)
		}
	}
}

func TestDiceStalemateComesBeforeTheClock(t *testing.T) {
	if s := position(t, "dice", "KBBBBBBB/PPPPPPPP/8/8/8/8/8/7k w - - 100 90", ""); s.Ending() != Stalemate {
		t.Errorf("the game is %v by %q", s.Result(), s.Ending())
	}
}

func FuzzParseFEN(f *testing.F) {
	for i, fen := range startFENs {
		f.Add(uint8(i), fen)
	}
	f.Add(uint8(slices.Index(Variants(), Paranormal)), "4k3/8/8/8/8/8/8/4K3 w - - d7e8")
	f.Add(uint8(slices.Index(Variants(), Triple)), "4k3/8/8/8/P1P5/2N5/8/4K3 b - a3c3 0 1")
	f.Fuzz(func(t *testing.T, variant uint8, fen string) {
		s, err := ParseFEN(Variants()[int(variant)%len(Variants())], fen)
		if err != nil {
			return
		}
		if again, err := ParseFEN(s.variant, s.FEN()); err != nil || again != s {
			t.Fatalf("%q wrote %s, which read back as %s, %v", fen, s.FEN(), again.FEN(), err)
		}
		if _, err := Perft(t.Context(), s, 3); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzPlayToken(f *testing.F) {
	f.Add(uint8(slices.Index(Variants(), Bad2Retract)), "roll:11 e2e4 d2d4 roll:66 retract reroll:sixes roll:6 0000")
	f.Add(uint8(slices.Index(Variants(), Paranormal)), "roll:1 e3e4 roll:6 shadow:e4 swap:b1c1")
	f.Add(uint8(slices.Index(Variants(), Superperm)), "roll:3 e1c1 roll:8 a7a8q")
	f.Fuzz(func(t *testing.T, variant uint8, tokens string) {
		s := Start(Variants()[int(variant)%len(Variants())])
		for token := range strings.FieldsSeq(tokens) {
			before := s
			if _, err := s.PlayToken(token); (err != nil) != (s == before) {
				t.Fatalf("%q gave %v, and %s became %s", token, err, before.FEN(), s.FEN())
			}
		}
	})
}

func ExampleState() {
	s := Start(Bad2)
	roll, _ := s.ParseStep("roll:41")
	s.Play(roll)
	fmt.Println(s.AppendSteps(nil))
	// Output: [a2a4 h2h4 a2a3 h2h3]
}

func TestTheKingsMoveToItsRookCastles(t *testing.T) {
	const fen = "r3k2r/8/8/8/8/8/8/R3K2R "
	for _, c := range []struct{ variant, fen, roll, token, want string }{
		{"dice", fen + "w KQkq", "roll:6", "e1h1", "e1g1"},
		{"triple", fen + "w KQkq", "roll:146", "E1A1", "e1c1"},
		{"classic", fen + "b KQkq", "roll:14", "e8h8", "e8g8"},
		{"superperm", "r3k3/8/8/8/8/8/8/4K2R w", "roll:8", "e1h1", "e1h1"},
		{"dice", fen + "w Qkq", "roll:6", "e1h1", "the king on e1 cannot move to g1"},
		{"classic", "4kr2/8/8/8/8/8/8/4K2R w K", "roll:14", "e1h1", "may not castle out of, through or into an attack"},
	} {
		s := position(t, c.variant, c.fen, c.roll)
		st, err := s.ParseStep(c.token)
		if (err == nil && st.String() != c.want) || (err != nil && (len(c.want) == 4 || !strings.Contains(err.Error(), c.want))) {
			t.Errorf("%+v: %v, %v", c, st, err)
		}
	}
}

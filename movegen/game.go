package movegen

import (
	"math/bits"
	"slices"
	"strings"
)

// game is a definition, and what the fast paths derive from it.
// It never changes once it is registered.
type game struct {
	definition
	spec        string
	fingerprint uint64
	start       State

	rolls []Step // the first rolls of a turn
	// kindsShown holds the kinds that each set of faces names.
	kindsShown [1 << 6]KindSet
	// payers masks the faces that name each kind.
	payers [8]hand
	// nameable is the kinds that some roll lets move.
	nameable KindSet
	// castlingKinds is the kinds of which a die for any will do for castling.
	castlingKinds KindSet
	safeCastling  bool
	enPassantMask uint8 // of files: all or none
	// faceForEachKind is whether one die is thrown, and its faces name the kinds in their order.
	faceForEachKind bool
	// movesCommute is whether the order of a turn's moves decides neither what is retracted nor which dice they spend.
	movesCommute bool

	odds odds
}

func (s *State) game() *game { return s.variant.game }

func newGame(d definition) *game {
	g := &game{definition: d, rolls: sixSidedRolls[d.Dice]}
	if d.Family == Cascades {
		g.rolls = eightSidedRolls
	}
	for i, letters := range d.Faces {
		for _, letter := range letters {
			k := Kind(strings.IndexRune(pieceLetters, letter))
			g.payers[k] |= 3 * die(i+1)
			g.kindsShown[1<<i] |= 1 << k
		}
	}
	for faces := 1; faces < len(g.kindsShown); faces++ {
		g.kindsShown[faces] = g.kindsShown[faces&-faces] | g.kindsShown[faces&(faces-1)]
	}
	for _, roll := range g.rolls {
		g.nameable |= g.allowed(roll.hand())
	}
	g.castlingKinds = 1 << King
	if d.Castling == CastlingKingOrRook {
		g.castlingKinds |= 1 << Rook
	}
	if d.EnPassant {
		g.enPassantMask = 0xff
	}
	g.safeCastling = d.SafeCastling || d.Check
	g.faceForEachKind = d.Dice == 1 && d.Faces == pieceFaces
	g.movesCommute = d.Family == Spending && !d.Retract
	for _, a := range g.payers {
		g.movesCommute = g.movesCommute && !slices.ContainsFunc(g.payers[:], func(b hand) bool { return a != b && a&b != 0 })
	}
	g.odds = newOdds(g)
	return g
}

// kindsOf returns the kinds that some dice name.
func (g *game) kindsOf(dice hand) KindSet { return g.kindsShown[dice.shown()&63] }

// allowed returns the kinds that a whole hand lets move.
func (g *game) allowed(dice hand) KindSet {
	shown := dice.shown()
	if g.isFreeDouble(shown) {
		return allKinds
	}
	return g.kindsShown[shown&63]
}

func (g *game) isFreeDouble(shown uint8) bool {
	return g.FreeDoubles && bits.OnesCount8(shown) == 1 && g.kindsShown[shown&63] != 0
}

package eval

import (
	"math/bits"

	"golang.org/x/sys/cpu"

	"github.com/alea-chess/alea/eval/internal/layer"
	"github.com/alea-chess/alea/movegen"
)

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// update is updatePortable, as fast as the processor allows.
func (info *evalInfo) update(e *classical, pieces *accumulator, s *movegen.State) int32 {
	if hasAVX2 {
		return updateAVX2(info, e, pieces, s, uint64(s.Side()))
	}
	return info.updatePortable(e, pieces, s)
}

// list is declared anew here so that the assembly learns its layout.
type list layer.List //nolint:unused

//go:noescape
func updateAVX2(info *evalInfo, e *classical, pieces *accumulator, s *movegen.State, side uint64) int32

// vectors holds the constants of updateAVX2.
type vectors struct {
	kings   [64]kingLines
	against [2]leaps // by the opponent's colour
	// steps are those of kingLines, then twice and four times as long.
	steps [3][4]uint64
	// toTop shifts a square into the sign bit of a board, and toTopOfHalf into that of its half.
	toTop, toTopOfHalf [64][2]uint64
	// A piece's rows are the sum of three. The first goes by the player, and a bit for the piece's kind and one for
	// its colour. The others go by a role, and the squares of its king and of the piece as that side sees them.
	pieceRows  [2][256]pieceRows
	squareRows [2][64][64]pieceRows
	// tableRows are those of the first entry of each side's tables.
	tableRows [2 * sideTerms]layer.Pair
	// changedTerms lists, by a bit for each term that is as it was, the places of the others.
	changedTerms       [1 << (2 * sideTerms)][2 * sideTerms]uint8
	notFileA, notFileH movegen.Bitboard
}

type kingLines struct {
	up, down [4]movegen.Bitboard // in steps of 9, 8, 7 and 1
	near     [4]movegen.Bitboard // a knight's and a king's moves
}

// leaps has a lane for the pawns and one for the knights of the player, and then of the opponent.
type leaps struct {
	upBy, downBy     [4]uint64 // after a step aside
	goesUp, goesDown [4]uint64 // all ones or none
}

var updateVectors vectors

func init() {
	const fileA, all = movegen.Bitboard(0x0101010101010101), ^uint64(0)
	t := &updateVectors
	t.notFileA, t.notFileH = ^fileA, ^(fileA << 7)
	t.steps = [3][4]uint64{{9, 8, 7, 1}, {18, 16, 14, 2}, {36, 32, 28, 4}}
	t.against[movegen.Black] = leaps{[4]uint64{8, 16, 64, 16}, [4]uint64{64, 16, 8, 16}, [4]uint64{all, all, 0, all}, [4]uint64{0, all, all, all}}
	white := &t.against[movegen.Black]
	t.against[movegen.White] = leaps{white.downBy, white.upBy, white.goesDown, white.goesUp}
	for sq := range movegen.Square(64) {
		below, file, west := sq.Bit()-1, fileA<<sq.File(), fileA*(1<<sq.File()-1)
		diagonal, straight := movegen.Reach(movegen.Bishop, sq), movegen.Reach(movegen.Rook, sq)
		t.kings[sq] = kingLines{
			up:   [4]movegen.Bitboard{diagonal &^ below &^ west, straight &^ below & file, diagonal &^ below & west, straight &^ below &^ file},
			down: [4]movegen.Bitboard{diagonal & below & west, straight & below & file, diagonal & below &^ west, straight & below &^ file},
			near: [4]movegen.Bitboard{movegen.Reach(movegen.Knight, sq), movegen.Reach(movegen.King, sq)},
		}
		t.toTop[sq][0], t.toTopOfHalf[sq][0] = uint64(63-sq), uint64(31-sq%32)
		for king := range movegen.Square(64) {
			for role := range t.squareRows {
				rows := &t.squareRows[role][king][sq]
				rows.placed[role], rows.nearKing[role] = uint16(sq), uint16(offsetsFromKing[king][sq])
			}
		}
	}
	for c := movegen.White; c <= movegen.Black; c++ {
		for k := movegen.Pawn; k <= movegen.King; k++ {
			rows := pieceRows{layer.Pair{pieceRow(c, k, 0), pieceRow(c^1, k, 0)}, layer.Pair{firstNearKingRow(c, k), firstNearKingRow(c^1, k)}}
			t.pieceRows[movegen.White][1<<k|64<<c], t.pieceRows[movegen.Black][1<<k|64<<(c^1)] = rows, rows
		}
	}
	for place := range t.tableRows {
		role := place / sideTerms
		t.tableRows[place] = termRows(role, sideTables(role)[place%sideTerms])
	}
	for same := range t.changedTerms {
		for n, changed := 0, ^uint8(same); changed != 0; n, changed = n+1, changed&(changed-1) {
			t.changedTerms[same][n] = uint8(bits.TrailingZeros8(changed))
		}
	}
}

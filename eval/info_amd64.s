#include "go_asm.h"
#include "textflag.h"

// The lower half of a vector is the player's and the upper half the opponent's.
// A State begins with its six boards of kinds and its two of colours.
#define COLORS 48

// The frame holds the sets whose squares are counted.
#define KNIGHTS_BISHOPS 0
#define ROOKS_QUEENS 32
#define ZONE_ROOM 64

// It also holds five vectors of a siege, the result of EMPTY_SETS, and the squares that changed.
#define SIEGE 96
#define MASKS 256
#define CHANGES 264

#define ADDED evalInfo_picks+picks_Added
#define REMOVED evalInfo_picks+picks_Removed
#define PASSING evalInfo_picks+picks_Passing

#define SWAP_HALVES(from, to) VPERM2I128 $1, from, from, to

// SLIDE adds to out the attacks of a set of sliders in one direction, by doubling
// steps (Kogge and Stone). Y15 holds the empty squares, and edge keeps a step on the board.
#define SLIDE(SHIFT, step, edge, sliders, out) \
	VPAND edge, Y15, Y13      \
	SHIFT $step, sliders, Y12 \
	VPAND Y13, Y12, Y12       \
	VPOR  sliders, Y12, Y12   \
	SHIFT $step, Y13, Y11     \
	VPAND Y11, Y13, Y13       \
	SHIFT $(2*step), Y12, Y11 \
	VPAND Y13, Y11, Y11       \
	VPOR  Y11, Y12, Y12       \
	SHIFT $(2*step), Y13, Y11 \
	VPAND Y11, Y13, Y13       \
	SHIFT $(4*step), Y12, Y11 \
	VPAND Y13, Y11, Y11       \
	VPOR  Y11, Y12, Y12       \
	SHIFT $step, Y12, Y12     \
	VPAND edge, Y12, Y12      \
	VPOR  Y12, out, out

// KING_RAYS leaves in out what is seen from a king, diagonally and straight, in two
// parts each. Y10 holds all ones.
#define KING_RAYS(lines, out) \
	VPANDN  kingLines_up(lines), Y15, out   \
	VPADDQ  Y10, out, Y11                   \
	VPXOR   Y11, out, out                   \
	VPAND   kingLines_up(lines), out, out   \
	VPANDN  kingLines_down(lines), Y15, Y12 \
	VPSRLVQ vectors_steps(R8), Y12, Y11     \
	VPOR    Y11, Y12, Y12                   \
	VPSRLVQ vectors_steps+32(R8), Y12, Y11  \
	VPOR    Y11, Y12, Y12                   \
	VPSRLVQ vectors_steps+64(R8), Y12, Y11  \
	VPOR    Y11, Y12, Y12                   \
	VPSRLVQ vectors_steps(R8), Y12, Y12     \
	VPANDN  kingLines_down(lines), Y12, Y12 \
	VPOR    Y12, out, out

// FIND_KING notes the square of a side's king, and points lines to what runs from it.
#define FIND_KING(side, own, lines) \
	MOVQ   own, evalInfo_sides+side+sideInfo_own(DI)    \
	MOVQ   own, lines                                   \
	ANDQ   40(SI), lines                                \
	TZCNTQ lines, lines                                 \
	ANDL   $63, lines                                   \
	MOVB   lines, evalInfo_sides+side+sideInfo_king(DI) \
	IMUL3Q $kingLines__size, lines, lines               \
	LEAQ   vectors_kings(R8)(lines*1), lines

// KINDS loads two boards apart, since a wider load would wait for the stores that made them.
#define KINDS(at, Y) \
	VPBROADCASTQ at(SI), Y       \
	VPBROADCASTQ at+8(SI), Y3    \
	VPBLENDD     $0xcc, Y3, Y, Y \
	VPAND        Y14, Y, Y

#define STORE_HALVES(Y, X, field) \
	VMOVDQU      X, evalInfo_sides+field(DI) \
	VEXTRACTI128 $1, Y, evalInfo_sides+sideInfo__size+field(DI)

#define MOBILITY(OP, role, kind, at) \
	POPCNTQ at+role*16(SP), AX \
	OP      classical_mobility+(role*4+kind)*256(DX)(AX*4), R13

// PICK makes AX, which holds two rows counted from the given ones, a pair in the passing list.
#define PICK(place, players, opponents) \
	ADDL $((players)+((opponents)<<16)), AX \
	MOVL AX, PASSING+list_Pairs+(place)*4(DI)

// TERM adds to R13, or subtracts, the weight that AX picks from a table. It rotates AX into the top byte of R9.
#define TERM(OP, table) \
	MOVWLSX classical_weights+(table)*2(DX)(AX*2), BX \
	OP      BX, R13                                   \
	ORQ     AX, R9                                    \
	RORQ    $8, R9

// EMPTY_SETS gives out 16 bits for each side: six for the sets of kinds in A, B and C that are empty,
// and from the ninth on four for those in D and E. Y15 is zero.
#define EMPTY_SETS(A, B, C, D, E, out) \
	VPCMPEQQ  Y15, A, A      \
	VPCMPEQQ  Y15, B, B      \
	VPCMPEQQ  Y15, C, C      \
	VPCMPEQQ  Y15, D, D      \
	VPCMPEQQ  Y15, E, E      \
	VSHUFPS   $0x88, B, A, A \
	VSHUFPS   $0x88, C, C, C \
	VSHUFPS   $0x88, E, D, D \
	VPACKSSDW C, A, A        \
	VPACKSSDW D, D, D        \
	VPACKSSWB D, A, A        \
	VPMOVMSKB A, out

// TERMS takes a side's 16 bits of R12: the kinds that can move, then those that can give check.
#define TERMS(OP, role) \
	MOBILITY(OP, role, 0, KNIGHTS_BISHOPS)                                  \
	MOBILITY(OP, role, 1, KNIGHTS_BISHOPS+8)                                \
	MOBILITY(OP, role, 2, ROOKS_QUEENS)                                     \
	MOBILITY(OP, role, 3, ROOKS_QUEENS+8)                                   \
	RORXL   $(role*16+8), R12, AX                                           \
	ANDL    $15, AX                                                         \
	TERM(OP, const_termChecks+role*16)                                      \
	RORXL   $(role*16), R12, AX                                             \
	ANDL    $63, AX                                                         \
	MOVL    classical_threatScales(DX)(AX*4), BX                            \
	MOVL    BX, evalInfo_sides+role*sideInfo__size+sideInfo_threatScale(DI) \
	TERM(OP, const_termMovable+role*64)                                     \
	POPCNTQ ZONE_ROOM+role*16(SP), AX                                       \
	TERM(OP, const_termKingZone+role*9)                                     \
	POPCNTQ ZONE_ROOM+role*16+8(SP), AX                                     \
	TERM(OP, const_termKingRoom+role*9)

// func updateAVX2(info *evalInfo, e *classical, pieces *accumulator, s *movegen.State, side uint64) int32
TEXT ·updateAVX2(SB), NOSPLIT, $272-44
	MOVQ info+0(FP), DI
	MOVQ e+8(FP), DX
	MOVQ s+24(FP), SI
	MOVQ side+32(FP), CX
	MOVQ pieces+16(FP), R15
	LEAQ ·updateVectors(SB), R8

	// 1. The pieces of each side, two kinds to a vector: Y0, Y1 and Y2. Y14 has all of them.
	MOVQ         COLORS(SI)(CX*8), R10
	VPBROADCASTQ COLORS(SI)(CX*8), Y14
	XORL         $1, CX
	MOVQ         COLORS(SI)(CX*8), R11
	VPBROADCASTQ COLORS(SI)(CX*8), Y3
	FIND_KING(0, R10, AX)
	FIND_KING(sideInfo__size, R11, BX)
	ORQ          R11, R10
	VPCMPEQQ     Y10, Y10, Y10
	VPOR         Y14, Y3, Y15
	VPXOR        Y10, Y15, Y15
	VPBLENDD     $0xf0, Y3, Y14, Y14
	KINDS(0, Y0)
	KINDS(16, Y1)
	KINDS(32, Y2)

	// 2. The sliders' attacks. Y1 gets the bishops' and rooks', and Y2 the queens' and king's.
	VPUNPCKLQDQ  Y2, Y1, Y3
	VPALIGNR     $8, Y1, Y2, Y4
	VPBROADCASTQ vectors_notFileA(R8), Y8
	VPBROADCASTQ vectors_notFileH(R8), Y9
	VPXOR        Y10, Y15, Y11                  // eastward a subtraction carries within each rank
	VPXOR        Y4, Y11, Y6
	VPSUBB       Y4, Y6, Y6
	VPXOR        Y11, Y6, Y6
	VPXOR        Y5, Y5, Y5
	SLIDE(VPSLLQ, 9, Y8, Y3, Y5)
	SLIDE(VPSLLQ, 8, Y10, Y4, Y6)
	SLIDE(VPSLLQ, 7, Y9, Y3, Y5)
	SLIDE(VPSRLQ, 8, Y10, Y4, Y6)
	SLIDE(VPSRLQ, 7, Y8, Y3, Y5)
	SLIDE(VPSRLQ, 1, Y9, Y4, Y6)
	SLIDE(VPSRLQ, 9, Y9, Y3, Y5)
	VMOVDQU      kingLines_near(AX), X7
	VINSERTI128  $1, kingLines_near(BX), Y7, Y7
	VPUNPCKLQDQ  Y6, Y5, Y1
	VPOR         Y6, Y5, Y2
	VPUNPCKHQDQ  Y7, Y2, Y2
	SWAP_HALVES(Y7, Y7)                         // a knight's and a king's leaps from the enemy king

	// 3. What the enemy king sees, diagonally and straight: Y6.
	KING_RAYS(AX, Y5)
	KING_RAYS(BX, Y6)
	VPBLENDD   $0x0f, Y6, Y5, Y11
	VPERM2I128 $0x21, Y5, Y6, Y6
	VPOR       Y11, Y6, Y6

	// 4. The pawns' and knights' attacks go to Y0, and the pawns' steps to Y5. A shift by 64 leaves nothing.
	SHLL     $7, CX
	LEAQ     vectors_against(R8)(CX*1), CX
	VPAND    Y8, Y0, Y3
	VPSRLQ   $1, Y3, Y3
	VPADDB   Y0, Y0, Y4
	VPOR     Y3, Y4, Y11                   // one file aside
	VPAND    Y8, Y3, Y3
	VPSRLQ   $1, Y3, Y3
	VPADDB   Y4, Y4, Y4
	VPOR     Y3, Y4, Y3                    // two files aside
	VPSLLVQ  leaps_upBy(CX), Y11, Y12
	VPSRLVQ  leaps_downBy(CX), Y11, Y11
	VPOR     Y11, Y12, Y12
	VPBLENDD $0xcc, Y3, Y0, Y0
	VPSLLQ   $8, Y0, Y3
	VPSRLQ   $8, Y0, Y4
	VPAND    leaps_goesUp(CX), Y3, Y3
	VPAND    leaps_goesDown(CX), Y4, Y4
	VPOR     Y3, Y4, Y5
	VPOR     Y5, Y12, Y0
	VPBLENDD $0xcc, Y0, Y12, Y0
	VPAND    Y15, Y5, Y5
	STORE_HALVES(Y0, X0, sideInfo_attacks)
	STORE_HALVES(Y1, X1, sideInfo_attacks+16)
	STORE_HALVES(Y2, X2, sideInfo_attacks+32)

	// 5. All attacks go to Y8, the enemy's pieces to Y9, and the moves to Y3, Y4 and Y10.
	VPOR        Y0, Y1, Y8
	VPOR        Y2, Y8, Y8
	VPSHUFD     $0x4e, Y8, Y3
	VPOR        Y3, Y8, Y8
	SWAP_HALVES(Y14, Y9)
	VPANDN      Y0, Y14, Y3
	VPANDN      Y1, Y14, Y4
	VPANDN      Y2, Y14, Y10
	VPALIGNR    $8, Y3, Y4, Y12
	VPALIGNR    $8, Y4, Y10, Y13
	VMOVDQU     Y12, KNIGHTS_BISHOPS(SP)
	VMOVDQU     Y13, ROOKS_QUEENS(SP)
	SWAP_HALVES(Y8, Y15)
	VPANDN      Y10, Y15, Y15
	VPAND       Y7, Y8, Y11
	VPUNPCKHQDQ Y15, Y11, Y11
	VMOVDQU     Y11, ZONE_ROOM(SP)

	// 6. R12 gets a bit for each kind that cannot move, and each that cannot give check. A siege's sets are put by.
	VPSHUFD     $0xee, Y7, Y11
	VPAND       Y11, Y0, Y15
	VMOVDQU     Y15, SIEGE(SP)
	VPAND       Y11, Y1, Y15
	VMOVDQU     Y15, SIEGE+32(SP)
	VPAND       Y11, Y2, Y15
	VMOVDQU     Y15, SIEGE+64(SP)
	VPUNPCKLQDQ Y6, Y7, Y7
	VPAND       Y7, Y12, Y12
	VPSHUFD     $0x4e, Y6, Y7
	VPOR        Y7, Y6, Y6
	VPBLENDD    $0xcc, Y6, Y7, Y7
	VPAND       Y7, Y13, Y13
	SWAP_HALVES(Y8, Y11)
	VPANDN      Y12, Y11, Y15
	VMOVDQU     Y15, SIEGE+96(SP)
	VPANDN      Y13, Y11, Y15
	VMOVDQU     Y15, SIEGE+128(SP)
	VPAND       Y9, Y0, Y0           // from here on, only the attacks on pieces
	VPOR        Y0, Y5, Y5
	VPBLENDD    $0xcc, Y3, Y5, Y3
	VPXOR       Y15, Y15, Y15
	EMPTY_SETS(Y3, Y4, Y10, Y12, Y13, R12)
	MOVL        R12, MASKS(SP)

	// 7. No piece is attacked by both sides, so eight boards tell all threats. They are kept in halves.
	VPAND        Y9, Y1, Y1
	VPAND        Y9, Y2, Y2
	VPBLENDD     $0xf0, Y2, Y0, Y4
	VPERM2I128   $0x21, Y2, Y0, Y0
	VPOR         Y0, Y4, Y4
	VPAND        Y14, Y8, Y3
	VPBLENDD     $0x0c, Y14, Y3, Y3
	VPBLENDD     $0xc0, Y15, Y3, Y3
	VPBLENDD     $0xf0, Y3, Y1, Y5
	VPERM2I128   $0x21, Y3, Y1, Y1
	VPOR         Y1, Y5, Y5
	VSHUFPS      $0x88, Y5, Y4, Y0
	VSHUFPS      $0xdd, Y5, Y4, Y1
	VEXTRACTI128 $1, Y8, X9
	VMOVQ        X8, evalInfo_sides+sideInfo_all(DI)
	VMOVQ        X9, evalInfo_sides+sideInfo__size+sideInfo_all(DI)

	// 8. X10 gets the squares on which any of those boards has changed.
	VPXOR        accumulator_contests(R15), Y0, Y2
	VPXOR        accumulator_contests+32(R15), Y1, Y3
	VMOVDQU      Y0, accumulator_contests(R15)
	VMOVDQU      Y1, accumulator_contests+32(R15)
	VPUNPCKLDQ   Y3, Y2, Y0
	VPUNPCKHDQ   Y3, Y2, Y1
	VPOR         Y0, Y1, Y0
	VEXTRACTI128 $1, Y0, X1
	VPOR         X0, X1, X0
	VPSHUFD      $0x4e, X0, X1
	VPOR         X0, X1, X10

	// 9. The pieces that changed. This waits for none of the above, so its wrong guesses cost little.
	MOVQ accumulator_boards+COLORS(R15), R11
	ORQ  accumulator_boards+COLORS+8(R15), R11
	MOVQ R10, R9
	XORQ R11, R9
	MOVQ COLORS(SI), AX
	XORQ accumulator_boards+COLORS(R15), AX
	ORQ  AX, R9

#define CHANGED(at) MOVQ at(SI), AX; XORQ accumulator_boards+at(R15), AX; ORQ AX, R9
	CHANGED(8)
	CHANGED(16)
	CHANGED(24)
	CHANGED(32)
	CHANGED(40)
	MOVQ    R9, CHANGES(SP)
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU Y0, accumulator_boards(R15)
	VMOVDQU Y1, accumulator_boards+32(R15)
	MOVL    accumulator_placement(R15), R13
	MOVQ    side+32(FP), R12
	SHLL    $8, R12
	XORL    SI, SI
	XORL    R14, R14
	TESTQ   R9, R9
	JZ      followed

	// SI and R14 count the pieces that came and left. The rows of a square without a piece go on no list, and are worth nothing.
follow:
	TZCNTQ    R9, AX
	MOVQ      accumulator_pieces(R15)(AX*8), BX
	MOVQ      BX, REMOVED+list_Pairs(DI)(R14*8)
	MOVWLZX   BX, BX
	BTQ       AX, R11
	ADCL      $0, R14
	SUBL      classical_pieces(DX)(BX*4), R13
	LEAQ      (AX)(AX*1), BX
	VPSLLQ    vectors_toTop(R8)(BX*8), Y0, Y2
	VPSLLQ    vectors_toTop(R8)(BX*8), Y1, Y3
	VMOVMSKPD Y2, BX
	VMOVMSKPD Y3, CX
	SHLL      $4, CX
	ORL       R12, BX
	ORL       CX, BX                                   // a bit for each board that holds the square, below the player
	MOVQ      vectors_pieceRows(R8)(BX*8), CX
	ORL       $32, BX                                  // an empty square counts as a king
	TZCNTL    BX, BX
	MOVB      BX, accumulator_kinds(R15)(AX*1)
	MOVWLZX   accumulator_squareViews(R15), BX
	XORL      AX, BX
	ADDQ      vectors_squareRows(R8)(BX*8), CX
	MOVWLZX   accumulator_squareViews+2(R15), BX
	XORL      AX, BX
	ADDQ      vectors_squareRows+64*64*8(R8)(BX*8), CX
	MOVQ      CX, accumulator_pieces(R15)(AX*8)
	MOVQ      CX, ADDED+list_Pairs(DI)(SI*8)
	MOVWLZX   CX, BX
	ADDL      classical_pieces(DX)(BX*4), R13
	BTQ       AX, R10
	ADCL      $0, SI
	BLSRQ     R9, R9
	JNZ       follow

followed:
	MOVL R13, accumulator_placement(R15)

	// 10. The terms that every position has, which go to X9, and a network's rows for the sieges.
	MOVL    MASKS(SP), R12
	NOTL    R12
	TERMS(ADDL, 0)
	TERMS(SUBL, 1)
	VMOVQ   R9, X9
	MOVL    $0, PASSING+list_Count(DI)
	CMPB    classical_underNetwork(DX), $0
	JEQ     threats
	VMOVDQU SIEGE(SP), Y0
	VMOVDQU SIEGE+32(SP), Y1
	VMOVDQU SIEGE+64(SP), Y2
	VMOVDQU SIEGE+96(SP), Y3
	VMOVDQU SIEGE+128(SP), Y4
	EMPTY_SETS(Y0, Y1, Y2, Y3, Y4, BX)
	NOTL    BX
	MOVL    BX, AX
	ANDL    $0x3f003f, AX
	PICK(0, const_rowBesiegers, const_rowBesiegers+const_kindSets)
	RORXL   $8, BX, AX
	ANDL    $0xf000f, AX
	PICK(1, const_rowSafeChecks, const_rowSafeChecks+const_officerSets)
	MOVL    $2, PASSING+list_Count(DI)

	// 11. The threats that changed. R11 has the victims of before, and R12 those of now.
threats:
	MOVL  R13, ret+40(FP)
	MOVQ  evalInfo_sides+sideInfo_all(DI), R12
	ANDQ  evalInfo_sides+sideInfo__size+sideInfo_own(DI), R12
	MOVQ  evalInfo_sides+sideInfo__size+sideInfo_all(DI), AX
	ANDQ  evalInfo_sides+sideInfo_own(DI), AX
	ORQ   AX, R12
	MOVQ  accumulator_victims(R15), R11
	MOVQ  R12, accumulator_victims(R15)
	MOVQ  accumulator_threatSum(R15), R10
	VMOVQ X10, R9
	ORQ   CHANGES(SP), R9
	MOVQ  R11, AX
	ORQ   R12, AX
	ANDQ  AX, R9
	JZ    terms

	// SI and R14 count on. A square without a victim has no attacking kinds, so it weighs nothing.
threat:
	TZCNTQ    R9, AX
	LEAL      (AX)(AX*1), CX
	MOVQ      accumulator_threats+threatRows_merged(R15)(CX*8), BX
	MOVQ      BX, REMOVED+list_Pairs(DI)(R14*8)
	SUBQ      accumulator_threats+threatRows_weight(R15)(CX*8), R10
	BTQ       AX, R11
	ADCL      $0, R14
	MOVL      AX, BX
	ANDL      $32, BX
	VMOVDQU   accumulator_contests(R15)(BX*1), Y2
	VPSLLD    vectors_toTopOfHalf(R8)(CX*8), Y2, Y2
	VMOVMSKPS Y2, R13
	MOVBLZX   accumulator_kinds(R15)(AX*1), BX
	SHLL      $const_victimShift, BX
	ORL       R13, BX                                               // the threat
	MOVQ      classical_threats(DX)(BX*8), R13
	MOVQ      R13, accumulator_threats+threatRows_weight(R15)(CX*8)
	ADDQ      R13, R10
	IMUL3L    $0x20002, BX, R13
	ADDL      $(const_rowMerged*0x10001+0x10000), R13
	SHRL      $const_attackerShift, BX
	MOVWLZX   accumulator_targets(R15)(BX*2), BX
	XORL      AX, BX
	ADDL      $(const_rowTargets+(const_rowNothing<<16)), BX
	SHLQ      $32, BX
	ORQ       R13, BX
	MOVQ      BX, accumulator_threats+threatRows_merged(R15)(CX*8)
	MOVQ      BX, ADDED+list_Pairs(DI)(SI*8)
	BTQ       AX, R12
	ADCL      $0, SI
	BLSRQ     R9, R9
	JNZ       threat

	// 12. The terms that changed. All eight are written to the lists, with those in front.
terms:
	VPMOVZXBD X9, Y0
	VPSLLD    $16, Y0, Y1
	VPOR      Y1, Y0, Y0
	VPADDW    vectors_tableRows(R8), Y0, Y0
	VMOVDQU   accumulator_terms(R15), Y1
	VMOVDQU   Y0, accumulator_terms(R15)
	VPCMPEQD  Y0, Y1, Y2
	VMOVMSKPS Y2, AX
	VPMOVZXBD vectors_changedTerms(R8)(AX*8), Y2
	VPERMD    Y0, Y2, Y0
	VPERMD    Y1, Y2, Y1
	VMOVDQU   Y0, ADDED+list_Pairs(DI)(SI*8)
	VMOVDQU   Y1, REMOVED+list_Pairs(DI)(R14*8)
	XORL      $255, AX
	POPCNTL   AX, AX
	LEAL      (AX)(SI*2), SI
	LEAL      (AX)(R14*2), R14
	MOVL      SI, ADDED+list_Count(DI)
	MOVL      R14, REMOVED+list_Count(DI)

	// 13. What the threats weigh.
	MOVQ    R10, accumulator_threatSum(R15)
	MOVLQSX R10, AX
	SUBQ    AX, R10
	SARQ    $32, R10
	IMULL   evalInfo_sides+sideInfo_threatScale(DI), AX
	IMULL   evalInfo_sides+sideInfo__size+sideInfo_threatScale(DI), R10
	SUBL    R10, AX
	ADDL    AX, ret+40(FP)
	VZEROUPPER
	RET

#include "go_asm.h"
#include "textflag.h"

// The player's neurons live in Y0 to Y3 or in Z0 and Z1, and the opponent's in as many more. A and B address a row for each.
#define EACH_Y(M, A, B) M(0 A, Y0); M(32 A, Y1); M(64 A, Y2); M(96 A, Y3); M(0 B, Y4); M(32 B, Y5); M(64 B, Y6); M(96 B, Y7)
#define EACH_Z(M, A, B) M(0 A, Z0); M(64 A, Z1); M(0 B, Z2); M(64 B, Z3)

// BOTH takes two rows that follow each other.
#define BOTH(EACH, M, at) EACH(M, (at), +2*const_Width(at))

#define LOAD_Y(at, Y) VMOVDQU at, Y
#define LOAD_Z(at, Z) VMOVDQU64 at, Z
#define STORE_Y(at, Y) VMOVDQU Y, at
#define STORE_Z(at, Z) VMOVDQU64 Z, at
#define ADD(at, V) VPADDW at, V, V
#define SUBTRACT(at, V) VPSUBW at, V, V

#define WEIGH(at, V, zero, saturation, total, product) \
	VPMAXSW  zero, V, V       \
	VPMINSW  saturation, V, V \
	VPMULLW  at, V, product   \
	VPMADDWD product, V, V    \
	VPADDD   V, total, total

#define WEIGH_Y(at, Y) WEIGH(at, Y, Y8, Y9, Y10, Y11)
#define WEIGH_Z(at, Z) WEIGH(at, Z, Z8, Z9, Z10, Z11)

// APPLY does OP with the rows of a list in the picks that DX points to.
#define APPLY(EACH, OP, list, loop, done) \
	MOVL    list+List_Count(DX), CX         \
	TESTL   CX, CX                          \
	JZ      done                            \
loop:                                       \
	MOVWLZX list+List_Pairs-4(DX)(CX*4), AX \
	MOVWLZX list+List_Pairs-2(DX)(CX*4), BX \
	SHLL    $7, AX                          \
	SHLL    $7, BX                          \
	EACH(OP, (SI)(AX*1), (SI)(BX*1))        \
	DECL    CX                              \
	JNZ     loop                            \
done:

// SUM keeps the sums, and leaves the whole in the neurons' registers. The removed rows go first, since
// they are still in the cache. It clears registers 8 and 10, and points AX to the output weights.
#define SUM(EACH, LOAD, STORE) \
	MOVQ  sums+0(FP), DI                                    \
	MOVQ  rows+8(FP), SI                                    \
	MOVQ  picks+16(FP), DX                                  \
	BOTH(EACH, LOAD, DI)                                    \
	APPLY(EACH, SUBTRACT, Picks_Removed, removing, removed) \
	APPLY(EACH, ADD, Picks_Added, adding, added)            \
	BOTH(EACH, STORE, DI)                                   \
	APPLY(EACH, ADD, Picks_Passing, passing, passed)        \
	MOVQ  output+24(FP), AX                                 \
	VPXOR Y8, Y8, Y8                                        \
	VPXOR Y10, Y10, Y10

// TOTAL adds up the lanes of Y10 in AX.
#define TOTAL \
	VEXTRACTI128 $1, Y10, X0   \
	VPADDD       X0, X10, X0   \
	VPSHUFD      $0x4e, X0, X1 \
	VPADDD       X1, X0, X0    \
	VPSHUFD      $0xb1, X0, X1 \
	VPADDD       X1, X0, X0    \
	VMOVD        X0, AX        \
	VZEROUPPER

// func forwardAVX2(sums *[2]Row, rows *Row, picks *Picks, output *[2]Row) int32
TEXT ·forwardAVX2(SB), NOSPLIT, $0-36
	SUM(EACH_Y, LOAD_Y, STORE_Y)
	VPCMPEQW Y9, Y9, Y9
	VPSRLW   $8, Y9, Y9
	BOTH(EACH_Y, WEIGH_Y, AX)
	TOTAL
	MOVL     AX, ret+32(FP)
	RET

// func forwardAVX512(sums *[2]Row, rows *Row, picks *Picks, output *[2]Row) int32
TEXT ·forwardAVX512(SB), NOSPLIT, $0-36
	SUM(EACH_Z, LOAD_Z, STORE_Z)
	MOVL          $255, CX
	VPBROADCASTW  CX, Z9
	BOTH(EACH_Z, WEIGH_Z, AX)
	VEXTRACTI64X4 $1, Z10, Y0
	VPADDD        Y0, Y10, Y10
	TOTAL
	MOVL          AX, ret+32(FP)
	RET

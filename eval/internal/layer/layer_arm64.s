#include "go_asm.h"
#include "textflag.h"

// Go's assembler has no names for these. Each takes register numbers: two sources, then the result.
#define VECTOR(code, m, n, d) WORD $((code) | ((m)<<16) | ((n)<<5) | (d))
#define SMAX_8H(m, n, d) VECTOR(0x4e606400, m, n, d)
#define SMIN_8H(m, n, d) VECTOR(0x4e606c00, m, n, d)
#define MUL_8H(m, n, d) VECTOR(0x4e609c00, m, n, d)
#define SMLAL_4H(m, n, d) VECTOR(0x0e608000, m, n, d)
#define SMLAL2_8H(m, n, d) VECTOR(0x4e608000, m, n, d)

// The player's neurons live in V0 to V7 and the opponent's in V8 to V15. R4 and R5 run along a row for each.
#define EACH(M) M(R4, V0, V1, V2, V3); M(R4, V4, V5, V6, V7); M(R5, V8, V9, V10, V11); M(R5, V12, V13, V14, V15)

#define LOAD(at, A, B, C, D) VLD1.P 64(at), [A.H8, B.H8, C.H8, D.H8]
#define STORE(at, A, B, C, D) VST1.P [A.H8, B.H8, C.H8, D.H8], 64(at)

#define COMBINE(OP, at, A, B, C, D) \
	LOAD(at, V16, V17, V18, V19) \
	OP V16.H8, A.H8, A.H8        \
	OP V17.H8, B.H8, B.H8        \
	OP V18.H8, C.H8, C.H8        \
	OP V19.H8, D.H8, D.H8

#define PLUS(at, A, B, C, D) COMBINE(VADD, at, A, B, C, D)
#define MINUS(at, A, B, C, D) COMBINE(VSUB, at, A, B, C, D)

// APPLY does OP with the rows of a list in the picks that R0 points to.
#define APPLY(OP, list, loop, done) \
	ADD     $(list+List_Pairs), R0, R2 \
	MOVWU   (list+List_Count)(R0), R3  \
	CBZ     R3, done                   \
loop:                                  \
	MOVWU.P 4(R2), R5                  \
	AND     $0xffff, R5, R4            \
	LSR     $16, R5                    \
	ADD     R4<<7, R1, R4              \
	ADD     R5<<7, R1, R5              \
	EACH(OP)                           \
	SUB     $1, R3                     \
	CBNZ    R3, loop                   \
done:

#define POINT_TO_SUMS MOVD sums+0(FP), R4; ADD $(2*const_Width), R4, R5

// V20 is zero, V21 the saturation, V22 and V23 the total.
#define WEIGH(a, w) \
	SMAX_8H(20, a, a)  \
	SMIN_8H(21, a, a)  \
	MUL_8H(a, w, w)    \
	SMLAL_4H(a, w, 22) \
	SMLAL2_8H(a, w, 23)

#define WEIGH4(at, a, b, c, d) \
	LOAD(at, V16, V17, V18, V19) \
	WEIGH(a, 16)                 \
	WEIGH(b, 17)                 \
	WEIGH(c, 18)                 \
	WEIGH(d, 19)

// func forwardNEON(sums *[2]Row, rows *Row, picks *Picks, output *[2]Row) int32
TEXT ·forwardNEON(SB), NOSPLIT, $0-36
	MOVD rows+8(FP), R1
	MOVD picks+16(FP), R0
	POINT_TO_SUMS
	EACH(LOAD)
	APPLY(PLUS, Picks_Added, adding, added)
	APPLY(MINUS, Picks_Removed, removing, removed)
	POINT_TO_SUMS
	EACH(STORE)
	APPLY(PLUS, Picks_Passing, passing, passed)

	MOVD $255, R4
	VDUP R4, V21.H8
	MOVD output+24(FP), R4
	ADD  $(2*const_Width), R4, R5
	VEOR V20.B16, V20.B16, V20.B16
	VEOR V22.B16, V22.B16, V22.B16
	VEOR V23.B16, V23.B16, V23.B16
	WEIGH4(R4, 0, 1, 2, 3)
	WEIGH4(R4, 4, 5, 6, 7)
	WEIGH4(R5, 8, 9, 10, 11)
	WEIGH4(R5, 12, 13, 14, 15)

	VADD  V23.S4, V22.S4, V22.S4
	VADDV V22.S4, V22
	VMOV  V22.S[0], R4
	MOVW  R4, ret+32(FP)
	RET

#include "textflag.h"

// Go's assembler has no names for these. Each takes register numbers: two sources, then the result.
#define VECTOR(code, m, n, d) WORD $((code) | ((m)<<16) | ((n)<<5) | (d))
#define FADD_4S(m, n, d) VECTOR(0x4e20d400, m, n, d)
#define FADDP_4S(m, n, d) VECTOR(0x6e20d400, m, n, d)
#define FMUL_4S(m, n, d) VECTOR(0x6e20dc00, m, n, d)
#define FMLA_4S(m, n, d) VECTOR(0x4e20cc00, m, n, d)
#define FMAX_4S(m, n, d) VECTOR(0x4e20f400, m, n, d)
#define FMIN_4S(m, n, d) VECTOR(0x4ea0f400, m, n, d)
#define FCMGT_4S(m, n, d) VECTOR(0x6ea0e400, m, n, d)
#define AND_16B(m, n, d) VECTOR(0x4e201c00, m, n, d)
#define EOR_16B(m, n, d) VECTOR(0x6e201c00, m, n, d)

// A row lives in V0 to V7.
#define EACH(M) M(0, 1, 2, 3); M(4, 5, 6, 7)

#define FIRST [V16.S4, V17.S4, V18.S4, V19.S4]
#define SECOND [V20.S4, V21.S4, V22.S4, V23.S4]
#define THIRD [V24.S4, V25.S4, V26.S4, V27.S4]

// APPLY does OP with each of the R3 rows whose indexes R2 points to. R4 runs along the row.
#define APPLY(OP, loop) \
	MOVD    R2, R8        \
	MOVD    R3, R9        \
loop:                     \
	MOVHU.P 2(R8), R4     \
	ADD     R4<<7, R1, R4 \
	EACH(OP)              \
	SUB     $1, R9        \
	CBNZ    R9, loop

#define ZERO(a, b, c, d) EOR_16B(a, a, a); EOR_16B(b, b, b); EOR_16B(c, c, c); EOR_16B(d, d, d)

#define GATHER(a, b, c, d) \
	VLD1.P 64(R4), FIRST \
	FADD_4S(16, a, a)    \
	FADD_4S(17, b, b)    \
	FADD_4S(18, c, c)    \
	FADD_4S(19, d, d)

// V28 is zero, V29 one, V30 the total.
#define CLAMP(sum, active, output) \
	FMAX_4S(28, sum, active)     \
	FMIN_4S(29, active, active)  \
	FMUL_4S(active, active, sum) \
	FMLA_4S(sum, output, 30)

#define ACTIVATE(a, b, c, d) \
	VLD1.P 64(R5), SECOND \
	CLAMP(a, 16, 20)      \
	CLAMP(b, 17, 21)      \
	CLAMP(c, 18, 22)      \
	CLAMP(d, 19, 23)      \
	VST1.P FIRST, 64(R0)

// func forwardAssembly(active *Row, rows *float32, picked []uint16, output *Row) float32
TEXT ·forwardAssembly(SB), NOSPLIT, $0-52
	MOVD active+0(FP), R0
	MOVD rows+8(FP), R1
	MOVD picked_base+16(FP), R2
	MOVD picked_len+24(FP), R3
	MOVD output+40(FP), R5
	MOVD $0x3f800000, R4
	VDUP R4, V29.S4
	EOR_16B(28, 28, 28)
	EOR_16B(30, 30, 30)

	EACH(ZERO)
	APPLY(GATHER, gather)
	EACH(ACTIVATE)

	FADDP_4S(30, 30, 30)
	FADDP_4S(30, 30, 30)
	FMOVS F30, ret+48(FP)
	RET

// V28 is the slope, V29 one. A saturated neuron passes no gradient on.
#define DERIVE(delta, active, output, gradient) \
	FMUL_4S(28, active, delta)       \
	FMLA_4S(delta, active, gradient) \
	FADD_4S(delta, delta, delta)     \
	FMUL_4S(output, delta, delta)    \
	FCMGT_4S(active, 29, active)     \
	AND_16B(active, delta, delta)

#define DELTA(a, b, c, d) \
	VLD1.P 64(R0), FIRST  \
	VLD1.P 64(R5), SECOND \
	VLD1   (R6), THIRD    \
	DERIVE(a, 16, 20, 24) \
	DERIVE(b, 17, 21, 25) \
	DERIVE(c, 18, 22, 26) \
	DERIVE(d, 19, 23, 27) \
	VST1.P THIRD, 64(R6)

#define SCATTER(a, b, c, d) \
	VLD1 (R4), FIRST   \
	FADD_4S(a, 16, 16) \
	FADD_4S(b, 17, 17) \
	FADD_4S(c, 18, 18) \
	FADD_4S(d, 19, 19) \
	VST1.P FIRST, 64(R4)

// func backwardAssembly(active *Row, rowGradients *float32, picked []uint16, output, outputGradient *Row, slope float32)
TEXT ·backwardAssembly(SB), NOSPLIT, $0-60
	MOVD  active+0(FP), R0
	MOVD  rowGradients+8(FP), R1
	MOVD  picked_base+16(FP), R2
	MOVD  picked_len+24(FP), R3
	MOVD  output+40(FP), R5
	MOVD  outputGradient+48(FP), R6
	FMOVS slope+56(FP), F28
	VDUP  V28.S[0], V28.S4
	MOVD  $0x3f800000, R4
	VDUP  R4, V29.S4

	EACH(DELTA)
	APPLY(SCATTER, scatter)
	RET

#include "textflag.h"

// The whole row lives in Y0 to Y7.
#define EACH(M) M(0, Y0); M(32, Y1); M(64, Y2); M(96, Y3); M(128, Y4); M(160, Y5); M(192, Y6); M(224, Y7)

#define LOAD(at, Y) VMOVDQU at(DI), Y
#define STORE(at, Y) VMOVDQU Y, at(DI)
#define ADD(at, Y) VPADDW at(AX), Y, Y
#define SUBTRACT(at, Y) VPSUBW at(AX), Y, Y

// Y8 is zero, Y9 the saturation, Y10 the total.
#define WEIGH(at, Y) \
	VPMAXSW  Y8, Y, Y       \
	VPMINSW  Y9, Y, Y       \
	VPMULLW  at(DX), Y, Y11 \
	VPMADDWD Y11, Y, Y      \
	VPADDD   Y, Y10, Y10

// APPLY does OP with each of the CX rows whose indexes BX points to.
#define APPLY(OP, loop, done) \
	TESTQ   CX, CX   \
	JZ      done     \
loop:                \
	MOVWQZX (BX), AX \
	SHLQ    $8, AX   \
	ADDQ    SI, AX   \
	EACH(OP)         \
	ADDQ    $2, BX   \
	DECQ    CX       \
	JNZ     loop     \
done:

// func forwardAVX2(sum, rows *Row, added, removed, passing []uint16, output *Row) int32
TEXT ·forwardAVX2(SB), NOSPLIT, $0-100
	MOVQ sum+0(FP), DI
	MOVQ rows+8(FP), SI
	EACH(LOAD)

	MOVQ added_base+16(FP), BX
	MOVQ added_len+24(FP), CX
	APPLY(ADD, adding, added)

	MOVQ removed_base+40(FP), BX
	MOVQ removed_len+48(FP), CX
	APPLY(SUBTRACT, removing, removed)
	EACH(STORE)

	MOVQ passing_base+64(FP), BX
	MOVQ passing_len+72(FP), CX
	APPLY(ADD, passing, passed)

	MOVQ     output+88(FP), DX
	VPXOR    Y8, Y8, Y8
	VPXOR    Y10, Y10, Y10
	VPCMPEQW Y9, Y9, Y9
	VPSRLW   $8, Y9, Y9
	EACH(WEIGH)

	VEXTRACTI128 $1, Y10, X0
	VPADDD       X0, X10, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+96(FP)
	VZEROUPPER
	RET

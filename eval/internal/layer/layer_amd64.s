#include "textflag.h"

// The whole row lives in Y0 to Y7, or in Z0 to Z3.
#define EACH_Y(M) M(0, Y0); M(32, Y1); M(64, Y2); M(96, Y3); M(128, Y4); M(160, Y5); M(192, Y6); M(224, Y7)
#define EACH_Z(M) M(0, Z0); M(64, Z1); M(128, Z2); M(192, Z3)

#define LOAD_Y(at, Y) VMOVDQU at(DI), Y
#define LOAD_Z(at, Z) VMOVDQU64 at(DI), Z
#define STORE_Y(at, Y) VMOVDQU Y, at(DI)
#define STORE_Z(at, Z) VMOVDQU64 Z, at(DI)
#define ADD(at, V) VPADDW at(AX), V, V
#define SUBTRACT(at, V) VPSUBW at(AX), V, V

#define WEIGH(at, V, zero, saturation, total, product) \
	VPMAXSW  zero, V, V         \
	VPMINSW  saturation, V, V   \
	VPMULLW  at(DX), V, product \
	VPMADDWD product, V, V      \
	VPADDD   V, total, total

#define WEIGH_Y(at, Y) WEIGH(at, Y, Y8, Y9, Y10, Y11)
#define WEIGH_Z(at, Z) WEIGH(at, Z, Z8, Z9, Z10, Z11)

// APPLY does OP with each of the CX rows whose indexes BX points to.
#define APPLY(EACH, OP, loop, done) \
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

// SUM keeps the sum, and leaves the whole in the row's registers. It clears registers 8 and 10, and points DX to the output.
#define SUM(EACH, LOAD, STORE) \
	MOVQ sum+0(FP), DI                       \
	MOVQ rows+8(FP), SI                      \
	EACH(LOAD)                               \
	MOVQ added_base+16(FP), BX               \
	MOVQ added_len+24(FP), CX                \
	APPLY(EACH, ADD, adding, added)          \
	MOVQ removed_base+40(FP), BX             \
	MOVQ removed_len+48(FP), CX              \
	APPLY(EACH, SUBTRACT, removing, removed) \
	EACH(STORE)                              \
	MOVQ passing_base+64(FP), BX             \
	MOVQ passing_len+72(FP), CX              \
	APPLY(EACH, ADD, passing, passed)        \
	MOVQ  output+88(FP), DX                  \
	VPXOR Y8, Y8, Y8                         \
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

// func forwardAVX2(sum, rows *Row, added, removed, passing []uint16, output *Row) int32
TEXT ·forwardAVX2(SB), NOSPLIT, $0-100
	SUM(EACH_Y, LOAD_Y, STORE_Y)
	VPCMPEQW Y9, Y9, Y9
	VPSRLW   $8, Y9, Y9
	EACH_Y(WEIGH_Y)
	TOTAL
	MOVL     AX, ret+96(FP)
	RET

// func forwardAVX512(sum, rows *Row, added, removed, passing []uint16, output *Row) int32
TEXT ·forwardAVX512(SB), NOSPLIT, $0-100
	SUM(EACH_Z, LOAD_Z, STORE_Z)
	MOVL          $255, AX
	VPBROADCASTW  AX, Z9
	EACH_Z(WEIGH_Z)
	VEXTRACTI64X4 $1, Z10, Y0
	VPADDD        Y0, Y10, Y10
	TOTAL
	MOVL          AX, ret+96(FP)
	RET

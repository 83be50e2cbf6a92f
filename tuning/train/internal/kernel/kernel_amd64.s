#include "go_asm.h"
#include "textflag.h"

// A row lives in Y0 to Y3.
#define EACH(M) M(0, Y0); M(32, Y1); M(64, Y2); M(96, Y3)

// ONES sets Y9 to 1.0.
#define ONES \
	VPCMPEQD Y9, Y9, Y9  \
	VPSRLD   $25, Y9, Y9 \
	VPSLLD   $23, Y9, Y9

// APPLY does OP with each of the R9 rows whose indexes R8 points to.
#define APPLY(OP, loop) \
	XORQ    CX, CX         \
	loop:                  \
	MOVWQZX (R8)(CX*2), AX \
	SHLQ    $7, AX         \
	ADDQ    SI, AX         \
	EACH(OP)               \
	INCQ    CX             \
	CMPQ    CX, R9         \
	JLT     loop

#define ZERO(at, Y) VXORPS Y, Y, Y
#define GATHER(at, Y) VADDPS at(AX), Y, Y

// Y8 is zero, Y10 the total.
#define ACTIVATE(at, Y) \
	VMAXPS  Y8, Y, Y     \
	VMINPS  Y9, Y, Y     \
	VMOVUPS Y, at(DI)    \
	VMULPS  Y, Y, Y      \
	VMULPS  at(DX), Y, Y \
	VADDPS  Y, Y10, Y10

// func forwardAssembly(active *Row, rows *float32, picked []uint16, output *Row) float32
TEXT ·forwardAssembly(SB), NOSPLIT, $0-52
	MOVQ   active+0(FP), DI
	MOVQ   rows+8(FP), SI
	MOVQ   picked_base+16(FP), R8
	MOVQ   picked_len+24(FP), R9
	MOVQ   output+40(FP), DX
	VXORPS Y8, Y8, Y8
	VXORPS Y10, Y10, Y10
	ONES

	EACH(ZERO)
	APPLY(GATHER, gather)
	EACH(ACTIVATE)

	VEXTRACTF128 $1, Y10, X0
	VADDPS       X0, X10, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, ret+48(FP)
	VZEROUPPER
	RET

// Y8 is the slope. A saturated neuron passes no gradient on.
#define DELTA(at, Y) \
	VMOVUPS at(DI), Y10      \
	VMULPS  Y8, Y10, Y       \
	VMULPS  Y, Y10, Y11      \
	VADDPS  at(BX), Y11, Y11 \
	VMOVUPS Y11, at(BX)      \
	VADDPS  Y, Y, Y          \
	VMULPS  at(DX), Y, Y     \
	VCMPPS  $1, Y9, Y10, Y10 \
	VANDPS  Y10, Y, Y

#define SCATTER(at, Y) \
	VADDPS  at(AX), Y, Y10 \
	VMOVUPS Y10, at(AX)

// func backwardAssembly(active *Row, rowGradients *float32, picked []uint16, output, outputGradient *Row, slope float32)
TEXT ·backwardAssembly(SB), NOSPLIT, $0-60
	MOVQ         active+0(FP), DI
	MOVQ         rowGradients+8(FP), SI
	MOVQ         picked_base+16(FP), R8
	MOVQ         picked_len+24(FP), R9
	MOVQ         output+40(FP), DX
	MOVQ         outputGradient+48(FP), BX
	VBROADCASTSS slope+56(FP), Y8
	ONES

	EACH(DELTA)
	APPLY(SCATTER, scatter)

	VZEROUPPER
	RET

// RUNNING moves the mean at an address toward Y, and leaves it there too.
#define RUNNING(at, memory, Y) \
	VMOVUPS (at)(AX*4), Y2 \
	VSUBPS  Y, Y2, Y2      \
	VMULPS  memory, Y2, Y2 \
	VADDPS  Y2, Y, Y       \
	VADDPS  Y10, Y, Y      \
	VMOVUPS Y, (at)(AX*4)

// func descendAssembly(s *Step, weights, gradient, mean, square *float32, n int)
TEXT ·descendAssembly(SB), NOSPLIT, $0-48
	MOVQ         s+0(FP), AX
	MOVQ         weights+8(FP), DI
	MOVQ         gradient+16(FP), SI
	MOVQ         mean+24(FP), BX
	MOVQ         square+32(FP), DX
	MOVQ         n+40(FP), CX
	VBROADCASTSS Step_MeanMemory(AX), Y8
	VBROADCASTSS Step_SquareMemory(AX), Y9
	VBROADCASTSS Step_Tiny(AX), Y10
	VBROADCASTSS Step_Epsilon(AX), Y11
	VBROADCASTSS Step_Keep(AX), Y12
	VBROADCASTSS Step_Size(AX), Y13
	VBROADCASTSS Step_Limit(AX), Y14
	VXORPS       Y7, Y7, Y7
	VSUBPS       Y14, Y7, Y6
	XORQ         AX, AX

eight:
	VMOVUPS (SI)(AX*4), Y0
	VMOVUPS Y7, (SI)(AX*4)
	VMULPS  Y0, Y0, Y1
	RUNNING(BX, Y8, Y0)
	RUNNING(DX, Y9, Y1)
	VSQRTPS Y1, Y1
	VADDPS  Y11, Y1, Y1
	VMULPS  Y13, Y0, Y0
	VDIVPS  Y1, Y0, Y0
	VMULPS  (DI)(AX*4), Y12, Y1
	VSUBPS  Y0, Y1, Y1
	VMINPS  Y14, Y1, Y1
	VMAXPS  Y6, Y1, Y1
	VMOVUPS Y1, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JLT     eight
	VZEROUPPER
	RET

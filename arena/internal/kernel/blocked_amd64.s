//go:build !purego

#include "go_asm.h"
#include "textflag.h"

DATA ascending<>+0(SB)/8, $0x0706050403020100
GLOBL ascending<>(SB), RODATA|NOPTR, $8

// SPLAT copies the low 32 bits of a general register to all of y, whose lower
// half is x. MOVD is an SSE instruction and could stall among AVX ones.
#define SPLAT(r, x, y) \
	VMOVD        r, x; \
	VPBROADCASTD x, y

// DIVIDE sets x to the four quotients of states and choices, by way of y, whose
// lower half it is. AVX2 has no integer division, but with 31-bit operands a
// float64 quotient is never rounded up to the next integer.
#define DIVIDE(states, choices, x, y) \
	VCVTDQ2PD   states, y; \
	VCVTDQ2PD   choices, Y6; \
	VDIVPD      Y6, y, y; \
	VCVTTPD2DQY y, x

// func drawBlock(b *blocked, swaps []uint32, left int)
TEXT ·drawBlock(SB), NOSPLIT, $0-40
	MOVQ         b+0(FP), BX
	MOVQ         left+32(FP), AX
	MOVQ         swaps_len+16(FP), CX
	MOVQ         swaps_base+8(FP), DI
	VMOVDQU      blocked_states(BX), Y0
	SPLAT(AX, X1, Y1)
	VPMOVZXBD    ascending<>(SB), Y2
	VPSUBD       Y2, Y1, Y1 // choices: each location plus 1
	VPBROADCASTD blocked_leapMultiplier(BX), Y8
	VPBROADCASTD blocked_leapIncrement(BX), Y9
	MOVL         $(const_modulus-1), AX
	SPLAT(AX, X10, Y10)
	MOVL         $const_drawWidth, AX
	SPLAT(AX, X11, Y11)

eight:
	// Lanes below location 0 divide by zero or less. That does not trap, and
	// their swaps are never made.
	VPAND        Y10, Y0, Y2
	VEXTRACTI128 $1, Y2, X4
	VEXTRACTI128 $1, Y1, X5
	DIVIDE(X2, X1, X3, Y3)
	DIVIDE(X4, X5, X4, Y4)
	VINSERTI128  $1, X4, Y3, Y3
	VPMULLD      Y1, Y3, Y3
	VPSUBD       Y3, Y2, Y2
	VMOVDQU      Y2, (DI)

	VPMULLD Y8, Y0, Y0
	VPADDD  Y9, Y0, Y0
	VPSUBD  Y11, Y1, Y1
	ADDQ    $(4*const_drawWidth), DI
	SUBQ    $const_drawWidth, CX
	JGT     eight

	VMOVDQU Y0, blocked_states(BX)
	VZEROUPPER
	RET

// DEAL deals the next card, whose swap is at an offset from SI, and leaves its
// symbol in a register. It is the loop body of scalar.misses, with a prefetch
// first: DI is the deck, CX the location, R8 seen, R11 miss and R12 misses.
#define DEAL(offset, symbol, above) \
	MOVL       (offset+4*const_lookahead)(SI), AX; \
	PREFETCHT0 (DI)(AX*4); \
	DECQ       CX; \
	MOVL       (offset)(SI), AX; \
	MOVL       (DI)(AX*4), symbol; \
	MOVL       (DI)(CX*4), DX; \
	MOVL       DX, (DI)(AX*4); \
	MOVL       CX, (DI)(CX*4); \
	SHRL       $1, symbol; \
	NOTL       R11; \
	MOVBLZX    (R8)(symbol*1), AX; \
	ANDL       AX, R11; \
	ADDL       R11, R12; \
	MOVB       $1, (R8)(above*1)

// func dealBlock(b *blocked, swaps []uint32, left int)
TEXT ·dealBlock(SB), NOSPLIT, $0-40
	MOVQ b+0(FP), BX
	MOVQ left+32(FP), CX
	MOVQ CX, R13
	SUBQ swaps_len+16(FP), R13 // the block's lowest location
	MOVQ swaps_base+8(FP), SI
	MOVQ blocked_origins(BX), DI
	MOVQ blocked_seen(BX), R8
	MOVL (blocked_tally+tally_above)(BX), R9
	MOVL (blocked_tally+tally_miss)(BX), R11
	MOVL (blocked_tally+tally_misses)(BX), R12

	PCALIGN $64

two:
	// Cards come in even numbers, so R9 and R10 can take turns as the one above.
	DEAL(0, R10, R9)
	DEAL(4, R9, R10)
	ADDQ $8, SI
	CMPQ CX, R13
	JNE  two

	MOVL R9, (blocked_tally+tally_above)(BX)
	MOVL R11, (blocked_tally+tally_miss)(BX)
	MOVL R12, (blocked_tally+tally_misses)(BX)
	RET

//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define GROUP (4*const_drawWidth)
#define RING (8*const_lookahead)

DATA fromOne<>+0(SB)/8, $0x0807060504030201
GLOBL fromOne<>(SB), RODATA|NOPTR, $8

// SPLAT copies the low 32 bits of a general register to all of y, whose lower
// half is x. MOVD is an SSE instruction and could stall among AVX ones.
#define SPLAT(r, x, y) \
	VMOVD        r, x; \
	VPBROADCASTD x, y

// TAKE loads a group of eight numbers from the ring, two to a register. Loads
// are scarce in these loops, and shifts are not.
#define TAKE(at) \
	MOVQ (blocked_ring+0)at, R8; \
	MOVQ (blocked_ring+8)at, R9; \
	MOVQ (blocked_ring+16)at, R10; \
	MOVQ (blocked_ring+24)at, R11

// REDUCE takes from Y2 about the nearest multiple of the choices in Y1. AVX2
// has no integer division; see roughUntil. What is left after one REDUCE is
// small enough for a float32 to hold exactly, so two always suffice.
#define REDUCE \
	VCVTDQ2PS Y2, Y4; \
	VDIVPS    Y3, Y4, Y4; \
	VCVTPS2DQ Y4, Y4; \
	VPMULLD   Y1, Y4, Y4; \
	VPSUBD    Y4, Y2, Y2

// DRAW starts on the swaps of the states in Y0.
#define DRAW \
	VPAND     Y10, Y0, Y2; \
	VCVTDQ2PS Y1, Y3; \
	REDUCE

// PUT adds the choices to a negative remainder, stores the swaps in the ring at
// R13, and moves on to the next group.
#define PUT \
	VPADDD  Y1, Y2, Y4; \
	VPMINUD Y4, Y2, Y2; \
	VMOVDQU Y2, blocked_ring(R12)(R13*1); \
	VPMULLD Y8, Y0, Y0; \
	VPADDD  Y9, Y0, Y0; \
	VPADDD  Y11, Y1, Y1

// SWAP deals location CX, whose place is n after BX.
#define SWAP(n, swap) \
	MOVL (DI)(swap*4), AX; \
	MOVL AX, (4*n)(BX); \
	MOVL CX, (DI)(swap*4); \
	INCL CX

#define SWAP2(n, swaps) \
	MOVL swaps, R13; \
	SHRQ $32, swaps; \
	SWAP(n, R13); \
	SWAP((n+1), swaps)

// FETCH2 prefetches for two swaps. Past the top they are nonsense, but a
// prefetch cannot fault.
#define FETCH2(n) \
	MOVL       (blocked_ring+4*n)(R12)(R13*1), AX; \
	PREFETCHT0 (DI)(AX*4); \
	MOVL       (blocked_ring+4*n+4)(R12)(R13*1), AX; \
	PREFETCHT0 (DI)(AX*4)

// func placeCards(b *blocked, seed uint32)
TEXT ·placeCards(SB), NOSPLIT, $0-12
	MOVQ         b+0(FP), R12
	MOVL         seed+8(FP), AX
	SPLAT(AX, X0, Y0)
	VPMULLD      blocked_times(R12), Y0, Y0
	VPADDD       blocked_plus(R12), Y0, Y0 // states
	VPMOVZXBD    fromOne<>(SB), Y1         // choices: each location plus 1
	VPBROADCASTD (blocked_back+leap_times)(R12), Y8
	VPBROADCASTD (blocked_back+leap_plus)(R12), Y9
	MOVL         $(const_modulus-1), AX
	SPLAT(AX, X10, Y10)
	MOVL         $const_drawWidth, AX
	SPLAT(AX, X11, Y11)
	XORL         R13, R13

fill:
	DRAW
	REDUCE
	PUT
	ADDL $GROUP, R13
	CMPL R13, $(RING/2)
	JNE  fill

	MOVQ blocked_places(R12), DI
	MOVQ (blocked_places+8)(R12), DX // the locations left
	MOVQ DI, BX
	XORL CX, CX
	XORL SI, SI              // where the ring holds the swap of CX
	SUBQ $const_drawWidth, DX
	JLT  rest

	PCALIGN $64

group:
	TAKE((R12)(SI*1))
	CMPL CX, $const_prefetchFrom
	JGE  fetch

fetched:
	DRAW
	CMPL CX, $(const_roughUntil-const_lookahead)
	JGE  reduced
	REDUCE

reduced:
	MOVL SI, R13
	XORL $(RING/2), R13
	PUT
	SWAP2(0, R8)
	SWAP2(2, R9)
	SWAP2(4, R10)
	SWAP2(6, R11)
	ADDL $GROUP, SI
	ANDL $(RING-1), SI
	ADDQ $GROUP, BX
	SUBQ $const_drawWidth, DX
	JGE  group

rest:
	ADDQ $const_drawWidth, DX
	JEQ  done

two:
	MOVQ blocked_ring(R12)(SI*1), R8
	SWAP2(0, R8)
	ADDQ $8, SI
	ADDQ $8, BX
	SUBQ $2, DX
	JNE  two

done:
	VZEROUPPER
	RET

fetch:
	// The newest groups may still be in the divider.
	LEAL (RING/2-3*GROUP)(SI), R13
	ANDL $(RING-1), R13
	FETCH2(0)
	FETCH2(2)
	FETCH2(4)
	FETCH2(6)
	JMP  fetched

// RANK turns the locations in y into their ranks.
#define RANK(y) \
	VPAND   Y12, y, Y4; \
	VPSIGND Y4, Y9, Y4; \
	VPSRLVD Y8, y, y; \
	VPADDD  Y4, y, y

// MARK2 sets the two marks whose ranks are in r.
#define MARK2(r) \
	SHLXL r, DX, BX; \
	MOVL  r, AX; \
	SHRL  $5, AX; \
	ORL   BX, (DI)(AX*4); \
	SHRQ  $32, r; \
	SHLXL r, DX, BX; \
	SHRL  $5, r; \
	ORL   BX, (DI)(r*4)

#define MARK8 MARK2(R8); MARK2(R9); MARK2(R10); MARK2(R11)

// func markLone(b *blocked, o order)
//
// Eight pairs go from Y7 to the ring in the step after they are ranked, and are
// marked in the one after that. A pair with no lone card marks the spare word.
TEXT ·markLone(SB), NOSPLIT, $0-20
	MOVQ    b+0(FP), R12
	MOVQ    blocked_places(R12), SI
	MOVQ    (blocked_places+8)(R12), CX
	MOVQ    blocked_marks(R12), DI
	MOVL    o_shift+8(FP), AX
	SPLAT(AX, X8, Y8)
	MOVL    o_oddsFrom+12(FP), AX
	SPLAT(AX, X9, Y9)
	MOVL    o_backwards+16(FP), AX
	SPLAT(AX, X10, Y10)
	IMUL3Q  $64, (blocked_marks+8)(R12), AX
	SPLAT(AX, X11, Y11)             // a rank in the spare word
	MOVL    $1, DX
	SPLAT(DX, X12, Y12)
	VMOVDQU Y11, blocked_ring(R12)
	VMOVDQA Y11, Y7

	PCALIGN $32

eight:
	TAKE((R12))
	VMOVDQU   Y7, blocked_ring(R12)
	VMOVDQU   (SI), Y2
	VMOVDQU   32(SI), Y3
	VSHUFPS   $0x88, Y3, Y2, Y0     // one place of each pair
	VSHUFPS   $0xdd, Y3, Y2, Y1     // the other
	RANK(Y0)
	RANK(Y1)
	VPMINUD   Y0, Y1, Y2
	VPMAXUD   Y0, Y1, Y3
	VPSUBD    Y2, Y3, Y4
	VPCMPGTD  Y12, Y4, Y4           // they are not neighbours
	VPBLENDVB Y10, Y3, Y2, Y2       // the one explored first
	VPBLENDVB Y4, Y2, Y11, Y7
	MARK8
	ADDQ      $(4*const_placesAtOnce), SI
	SUBQ      $const_placesAtOnce, CX
	JGT       eight

	TAKE((R12))
	VMOVDQU Y7, blocked_ring(R12)
	MARK8
	TAKE((R12))
	MARK8
	VZEROUPPER
	RET

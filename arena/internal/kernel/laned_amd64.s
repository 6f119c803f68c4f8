//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A Y register holds a row: one byte for each of 32 games. Only VEX-encoded
// instructions touch the vector registers (VMOVD, never MOVD), and every
// function ends with VZEROUPPER, because mixing AVX with the SSE code that Go
// generates stalls many CPUs.

#define ROW const_lanes

// SPLAT copies the low byte of a general register to every lane of y, whose
// lower half is x.
#define SPLAT(r, x, y) \
	VMOVD        r, x; \
	VPBROADCASTB x, y

// packOrder undoes the interleaving of VPACKSSDW and VPACKSSWB, which work on
// each half of a register separately.
DATA packOrder<>+0(SB)/8, $0x0703060205010400
GLOBL packOrder<>(SB), RODATA|NOPTR, $8

// symbolBits maps 16 consecutive origins to one bit for each of their 8 symbols.
DATA symbolBits<>+0(SB)/8, $0x0808040402020101
DATA symbolBits<>+8(SB)/8, $0x8080404020201010
GLOBL symbolBits<>(SB), RODATA|NOPTR, $16

// func drawSwaps(swaps []row, draws []draw, first uint32)
//
// Runs lane 0's LCG in general registers, from the top location down, and
// derives the other lanes from it.
TEXT ·drawSwaps(SB), NOSPLIT, $0-52
	MOVQ      draws_len+32(FP), CX // choices: the location plus 1
	MOVL      first+48(FP), BX     // lane 0's state
	IMUL3Q    $ROW, CX, DI
	ADDQ      swaps_base+0(FP), DI
	IMUL3Q    $draw__size, CX, SI
	ADDQ      draws_base+24(FP), SI
	VPMOVZXBD packOrder<>(SB), Y8
	VPCMPEQB  Y9, Y9, Y9           // -1
	SPLAT(CX, X10, Y10)            // choices; 256 is 0, as byte arithmetic needs

location:
	SUBQ $ROW, DI
	SUBQ $draw__size, SI

	// A lane wraps if its offset exceeds the room above lane 0's state.
	MOVL         $(const_modulus-1), AX
	SUBL         BX, AX
	VMOVD        AX, X4
	VPBROADCASTD X4, Y4
	VMOVDQU      draw_offset+0(SI), Y0
	VMOVDQU      draw_offset+32(SI), Y1
	VMOVDQU      draw_offset+64(SI), Y2
	VMOVDQU      draw_offset+96(SI), Y3
	VPCMPGTD     Y4, Y0, Y0
	VPCMPGTD     Y4, Y1, Y1
	VPCMPGTD     Y4, Y2, Y2
	VPCMPGTD     Y4, Y3, Y3
	VPACKSSDW    Y1, Y0, Y0
	VPACKSSDW    Y3, Y2, Y2
	VPACKSSWB    Y2, Y0, Y0
	VPERMD       Y0, Y8, Y0
	VMOVDQU      draw_lag(SI), Y1
	VPBLENDVB    Y0, draw_wrappedLag(SI), Y1, Y1

	// Lane 0's remainder.
	MOVL BX, AX
	XORL DX, DX
	DIVL CX
	SPLAT(DX, X0, Y0)

	// swap = remainder - lag, plus choices where that is negative.
	VPMAXUB  Y1, Y0, Y2
	VPCMPEQB Y2, Y0, Y2 // remainder >= lag
	VPANDN   Y10, Y2, Y2
	VPSUBB   Y1, Y0, Y0
	VPADDB   Y2, Y0, Y0
	VMOVDQU  Y0, (DI)

	IMUL3L $const_multiplier, BX, BX
	ADDL   $const_increment, BX
	ANDL   $(const_modulus-1), BX
	VPADDB Y9, Y10, Y10
	DECQ   CX
	JNZ    location

	VZEROUPPER
	RET

// NEXT moves up one location: Y4 is its number, and Y5 the row of its swaps.
#define NEXT(swaps) \
	VPSUBB  Y9, Y4, Y4; \
	VMOVDQU swaps, Y5

// UNDO takes back that location's swap: a card that lies where the swap put one
// came from the location itself.
#define UNDO(card) \
	VPCMPEQB  Y5, card, Y6; \
	VPBLENDVB Y6, Y4, card, card

// func traceCards(origins, swaps []row)
//
// AVX2 cannot store to a different row in each lane, so a swap in a deck would
// have to rewrite every row. It takes half the work and no stores to follow
// each card back in time instead: the card that ends at a location came from
// that location's swap, and only the swaps above can have put it there.
TEXT ·traceCards(SB), NOSPLIT, $0-48
	MOVQ     origins_base+0(FP), DI
	MOVQ     swaps_base+24(FP), SI
	MOVQ     swaps_len+32(FP), DX
	IMUL3Q   $ROW, DX, DX
	ADDQ     SI, DX     // the end of swaps
	VPCMPEQB Y9, Y9, Y9 // -1
	VPXOR    Y8, Y8, Y8 // the lowest of the four locations

four:
	// Four cards are enough to hide the latency of UNDO. Each joins at its own
	// location.
	VMOVDQA Y8, Y4
	VMOVDQU (SI), Y0
	NEXT((1*ROW)(SI))
	UNDO(Y0)
	VMOVDQA Y5, Y1
	NEXT((2*ROW)(SI))
	UNDO(Y0)
	UNDO(Y1)
	VMOVDQA Y5, Y2
	NEXT((3*ROW)(SI))
	UNDO(Y0)
	UNDO(Y1)
	UNDO(Y2)
	VMOVDQA Y5, Y3
	VPSUBB  Y9, Y4, Y8
	ADDQ    $(const_traceWidth*ROW), SI
	MOVQ    SI, AX
	CMPQ    AX, DX
	JEQ     traced

	PCALIGN $32

above:
	NEXT((AX))
	UNDO(Y0)
	UNDO(Y1)
	UNDO(Y2)
	UNDO(Y3)
	ADDQ $ROW, AX
	CMPQ AX, DX
	JNE  above

traced:
	VMOVDQU Y0, (0*ROW)(DI)
	VMOVDQU Y1, (1*ROW)(DI)
	VMOVDQU Y2, (2*ROW)(DI)
	VMOVDQU Y3, (3*ROW)(DI)
	ADDQ    $(const_traceWidth*ROW), DI
	CMPQ    SI, DX
	JNE     four

	VZEROUPPER
	RET

// func markLone(lone, origins []row)
//
// A lane has room for a set of 8 symbols, so this makes a pass from the top
// down for each group of 8 symbols, which is 16 origins.
TEXT ·markLone(SB), NOSPLIT, $0-48
	MOVQ           lone_base+0(FP), DI
	MOVQ           lone_len+8(FP), DX
	MOVQ           origins_base+24(FP), SI
	VBROADCASTI128 symbolBits<>(SB), Y8
	MOVL           $0x70, AX
	SPLAT(AX, X9, Y9)
	XORL           BX, BX // the group's first origin

group:
	SPLAT(BX, X10, Y10)
	VPXOR  Y2, Y2, Y2 // the symbol directly above
	VPXOR  Y3, Y3, Y3 // the symbols above that one
	IMUL3Q $ROW, DX, CX

	PCALIGN $32

card:
	// The group's origins become 0x70 to 0x7f, which VPSHUFB looks up. All
	// others get their top bit set, which it turns into 0.
	VPXOR    -ROW(SI)(CX*1), Y10, Y0
	VPADDUSB Y9, Y0, Y0
	VPSHUFB  Y0, Y8, Y0

	VPAND   Y3, Y0, Y1
	VPOR    -ROW(DI)(CX*1), Y1, Y1
	VMOVDQU Y1, -ROW(DI)(CX*1)
	VPOR    Y2, Y3, Y3
	VMOVDQA Y0, Y2
	SUBQ    $ROW, CX
	JNZ     card

	ADDQ $16, BX
	CMPQ BX, DX
	JLT  group

	VZEROUPPER
	RET

// func countMisses(misses *row, lone []row)
TEXT ·countMisses(SB), NOSPLIT, $0-32
	MOVQ  misses+0(FP), DI
	MOVQ  lone_base+8(FP), SI
	MOVQ  lone_len+16(FP), CX
	MOVL  $1, AX
	SPLAT(AX, X8, Y8)
	VPXOR Y9, Y9, Y9
	VPXOR Y1, Y1, Y1 // 1 if the last card cost a miss
	VPXOR Y2, Y2, Y2 // the misses so far

card:
	VPMINUB (SI), Y8, Y0 // 1 for a lone card
	VMOVDQU Y9, (SI)
	VPANDN  Y0, Y1, Y1   // every other card of a run costs a miss
	VPADDB  Y1, Y2, Y2
	ADDQ    $ROW, SI
	DECQ    CX
	JNZ     card

	VMOVDQU Y2, (DI)
	VZEROUPPER
	RET

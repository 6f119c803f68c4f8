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

// SIGNS gives each lane of y the top bit of its state.
#define SIGNS(y) \
	VPACKSSDW Y1, Y0, Y5; \
	VPACKSSDW Y3, Y2, y; \
	VPACKSSWB y, Y5, y

// DRAW stores the swaps in Y4, steps the states to the next batch, and sets Y5
// to what the swaps lose. A state has wrapped if its top bit has changed.
#define DRAW(before, after) \
	VMOVDQU   Y4, (AX); \
	ADDQ      DX, AX; \
	VPADDD    Y8, Y0, Y0; \
	VPADDD    Y8, Y1, Y1; \
	VPADDD    Y8, Y2, Y2; \
	VPADDD    Y8, Y3, Y3; \
	SIGNS(after); \
	VPXOR     before, after, Y5; \
	VPBLENDVB Y5, Y10, Y9, Y5

// LOSE takes Y5 from the swaps, and gives the choices back to those that were less.
#define LOSE \
	VPMAXUB  Y5, Y4, Y12; \
	VPCMPEQB Y12, Y4, Y12; \
	VPANDN   Y11, Y12, Y12; \
	VPSUBB   Y5, Y4, Y4; \
	VPADDB   Y12, Y4, Y4

// LOSE_FEW is LOSE for under 128 choices, where the wrong result is the higher byte.
#define LOSE_FEW \
	VPSUBB  Y5, Y4, Y4; \
	VPADDB  Y11, Y4, Y5; \
	VPMINUB Y5, Y4, Y4

// func drawSwaps(swaps []row, draws []draw)
TEXT ·drawSwaps(SB), NOSPLIT, $0-48
	MOVQ   swaps_base+0(FP), DI
	MOVQ   draws_base+24(FP), SI
	MOVQ   draws_len+32(FP), CX
	IMUL3Q $ROW, CX, DX // from one batch to the next

location:
	VMOVDQU      draw_states+0(SI), Y0
	VMOVDQU      draw_states+32(SI), Y1
	VMOVDQU      draw_states+64(SI), Y2
	VMOVDQU      draw_states+96(SI), Y3
	VMOVDQU      draw_swaps(SI), Y4
	VPBROADCASTD draw_stride(SI), Y8
	VPBROADCASTD draw_loss(SI), Y9
	VPBROADCASTD draw_wrappedLoss(SI), Y10
	VPBROADCASTD draw_choices(SI), Y11
	SIGNS(Y6)
	MOVQ         DI, AX
	MOVL         $const_drawnBatches, BX
	CMPB         draw_choices(SI), $127
	JLS          few

many:
	DRAW(Y6, Y7)
	LOSE
	DRAW(Y7, Y6)
	LOSE
	SUBL $2, BX
	JNE  many
	JMP  drawn

few:
	DRAW(Y6, Y7)
	LOSE_FEW
	DRAW(Y7, Y6)
	LOSE_FEW
	SUBL $2, BX
	JNE  few

drawn:
	VMOVDQU Y0, draw_states+0(SI)
	VMOVDQU Y1, draw_states+32(SI)
	VMOVDQU Y2, draw_states+64(SI)
	VMOVDQU Y3, draw_states+96(SI)
	VMOVDQU Y4, draw_swaps(SI)
	ADDQ    $ROW, DI
	ADDQ    $draw__size, SI
	DECQ    CX
	JNE     location

	VZEROUPPER
	RET

// NEXT moves up one location: Y8 is its number, and y the row of its swaps.
#define NEXT(swaps, y) \
	VPSUBB  Y11, Y8, Y8; \
	VMOVDQU swaps, y

// UNDO takes back that location's swap: a card that lies where the swap put one
// came from the location itself.
#define UNDO(swaps, card) \
	VPCMPEQB  swaps, card, Y10; \
	VPBLENDVB Y10, Y8, card, card

#define UNDO2(swaps) UNDO(swaps, Y0); UNDO(swaps, Y1)
#define UNDO4(swaps) UNDO2(swaps); UNDO(swaps, Y2); UNDO(swaps, Y3)
#define UNDO6(swaps) UNDO4(swaps); UNDO(swaps, Y4); UNDO(swaps, Y5)
#define UNDO8(swaps) UNDO6(swaps); UNDO(swaps, Y6); UNDO(swaps, Y7)

// STORE halves where a card began, to give its symbol. One average does that,
// and adds symbolZero.
#define STORE(card, n) \
	VPAVGB  Y13, card, card; \
	VMOVDQU card, (n*ROW)(DI)

// func traceCards(symbols, swaps []row)
//
// AVX2 cannot store to a different row in each lane, so a swap in a deck would
// have to rewrite every row. It takes less work and no stores to follow each
// card back in time instead: the card that ends at a location came from that
// location's swap, and only the swaps above can have put it there.
TEXT ·traceCards(SB), NOSPLIT, $0-48
	MOVQ     symbols_base+0(FP), DI
	MOVQ     swaps_base+24(FP), SI
	MOVQ     swaps_len+32(FP), DX
	IMUL3Q   $ROW, DX, DX
	ADDQ     SI, DX        // the end of swaps
	VPCMPEQB Y11, Y11, Y11 // -1
	VMOVDQA  Y11, Y12      // the location below the eight
	MOVL $(2*const_symbolZero-1), AX
	SPLAT(AX, X13, Y13)

eight:
	// Each card joins at its own location. The board may end after any two.
	VMOVDQA Y12, Y8
	MOVQ    DX, AX
	SUBQ    SI, AX
	NEXT((0*ROW)(SI), Y0)
	NEXT((1*ROW)(SI), Y1)
	UNDO(Y1, Y0)
	CMPQ    AX, $(2*ROW)
	JEQ     traced
	NEXT((2*ROW)(SI), Y2)
	UNDO2(Y2)
	NEXT((3*ROW)(SI), Y3)
	UNDO2(Y3)
	UNDO(Y3, Y2)
	CMPQ    AX, $(4*ROW)
	JEQ     traced
	NEXT((4*ROW)(SI), Y4)
	UNDO4(Y4)
	NEXT((5*ROW)(SI), Y5)
	UNDO4(Y5)
	UNDO(Y5, Y4)
	CMPQ    AX, $(6*ROW)
	JEQ     traced
	NEXT((6*ROW)(SI), Y6)
	UNDO6(Y6)
	NEXT((7*ROW)(SI), Y7)
	UNDO6(Y7)
	UNDO(Y7, Y6)
	VMOVDQA Y8, Y12
	LEAQ    (const_traceWidth*ROW)(SI), AX
	CMPQ    AX, DX
	JEQ     traced

	PCALIGN $32

above:
	NEXT((0*ROW)(AX), Y9)
	UNDO8(Y9)
	NEXT((1*ROW)(AX), Y9)
	UNDO8(Y9)
	ADDQ $(2*ROW), AX
	CMPQ AX, DX
	JNE  above

traced:
	STORE(Y0, 0)
	STORE(Y1, 1)
	STORE(Y2, 2)
	STORE(Y3, 3)
	STORE(Y4, 4)
	STORE(Y5, 5)
	STORE(Y6, 6)
	STORE(Y7, 7)
	ADDQ $(const_traceWidth*ROW), DI
	ADDQ $(const_traceWidth*ROW), SI
	CMPQ SI, DX
	JCS  eight

	VZEROUPPER
	RET

// symbolBits, read from offset 8 and from offset 0, maps 16 symbols to a bit
// each, in one of two bytes.
DATA symbolBits<>+0(SB)/8, $0
DATA symbolBits<>+8(SB)/8, $0x8040201008040201
DATA symbolBits<>+16(SB)/8, $0
GLOBL symbolBits<>(SB), RODATA|NOPTR, $24

// DIGEST adds a card to the set in Y2 and Y3. The group's symbols become 0x70
// to 0x7f, which VPSHUFB looks up. All others get their top bit set, which it
// turns into 0.
#define DIGEST(n) \
	MOVL     (4*n)(R8)(CX*4), AX; \
	VPXOR    (SI)(AX*1), Y10, Y0; \
	VPADDUSB Y9, Y0, Y0; \
	VPSHUFB  Y0, Y7, Y1; \
	VPSHUFB  Y0, Y8, Y0; \
	VPOR     Y0, Y2, Y2; \
	VPOR     Y1, Y3, Y3; \
	VPXOR    (n*ROW)(DI), Y2, Y0; \
	VPXOR    Y3, Y0, Y0; \
	VMOVDQU  Y0, (n*ROW)(DI)

// func digestSymbols(digests, symbols []row, route []uint32)
//
// A digest is the exclusive or of all the bytes of a set, so one more symbol
// changes it by one bit. This makes a pass for each group of 16 symbols.
TEXT ·digestSymbols(SB), NOSPLIT, $0-72
	MOVQ           symbols_base+24(FP), SI
	MOVQ           route_base+48(FP), R8
	MOVQ           route_len+56(FP), DX
	VBROADCASTI128 symbolBits<>+8(SB), Y7
	VBROADCASTI128 symbolBits<>+0(SB), Y8
	MOVL           $const_symbolZero, AX
	SPLAT(AX, X9, Y9)
	MOVL           $const_symbolZero, BX // the group's first symbol, as it is stored

group:
	SPLAT(BX, X10, Y10)
	MOVQ  digests_base+0(FP), DI
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	XORL  CX, CX

	PCALIGN $32

two:
	DIGEST(0)
	DIGEST(1)
	ADDQ $(2*ROW), DI
	ADDQ $2, CX
	CMPQ CX, DX
	JNE  two

	ADDL $16, BX
	LEAL (-2*const_symbolZero)(BX)(BX*1), AX // the cards of the groups so far
	CMPL AX, DX
	JLT  group

	VZEROUPPER
	RET

// MET sets Y0 to -1 where a card's symbol has been met before, and clears its digest.
#define MET(n, digest, last) \
	VMOVDQU  (n*ROW)(DI), digest; \
	VMOVDQU  Y8, (n*ROW)(DI); \
	VPCMPEQB digest, last, Y0

// TALLY counts a card. The route runs backwards, so the card is lone if it has
// been met, and is not the last one's mate. Every other card of a run is a miss.
#define TALLY(symbol, lastSymbol) \
	VPCMPEQB symbol, lastSymbol, Y1; \
	VPANDN   Y0, Y1, Y0; \
	VPANDN   Y0, Y6, Y6; \
	VPSUBB   Y6, Y7, Y7

#define MISS(n, digest, lastDigest, symbol, lastSymbol) \
	MET(n, digest, lastDigest); \
	MOVL     (4*n)(R8), AX; \
	VMOVDQU  (SI)(AX*1), symbol; \
	TALLY(symbol, lastSymbol)

// func alexMisses(misses *row, digests, symbols []row, route []uint32)
TEXT ·alexMisses(SB), NOSPLIT, $0-80
	MOVQ  digests_base+8(FP), DI
	MOVQ  symbols_base+32(FP), SI
	MOVQ  route_base+56(FP), R8
	MOVQ  route_len+64(FP), CX
	VPXOR Y3, Y3, Y3 // the last digest
	VPXOR Y5, Y5, Y5 // the last symbol
	VPXOR Y6, Y6, Y6 // -1 if the last card cost a miss
	VPXOR Y7, Y7, Y7 // the misses
	VPXOR Y8, Y8, Y8

	PCALIGN $32

two:
	MISS(0, Y2, Y3, Y4, Y5)
	MISS(1, Y3, Y2, Y5, Y4)
	ADDQ $(2*ROW), DI
	ADDQ $8, R8
	SUBQ $2, CX
	JNE  two

	MOVQ    misses+0(FP), AX
	VMOVDQU Y7, (AX)
	VZEROUPPER
	RET

// FEW is DIGEST and MISS in one, with sets of 32 symbols in Y10 to Y13. The
// symbols 0 to 15 are stored as VPSHUFB needs them, and the others with the
// top bit wrong.
#define FEW(n, digest, lastDigest, symbol, lastSymbol) \
	MOVL     (4*n)(R8), AX; \
	VMOVDQU  (SI)(AX*1), symbol; \
	VPSHUFB  symbol, Y8, Y0; \
	VPOR     Y0, Y10, Y10; \
	VPSHUFB  symbol, Y9, Y0; \
	VPOR     Y0, Y11, Y11; \
	VPXOR    symbol, Y14, Y1; \
	VPSHUFB  Y1, Y8, Y0; \
	VPOR     Y0, Y12, Y12; \
	VPSHUFB  Y1, Y9, Y0; \
	VPOR     Y0, Y13, Y13; \
	VPXOR    Y10, Y11, Y0; \
	VPXOR    Y12, Y13, digest; \
	VPXOR    Y0, digest, digest; \
	VPCMPEQB digest, lastDigest, Y0; \
	TALLY(symbol, lastSymbol)

// func alexMissesOfFew(misses *row, symbols []row, route []uint32)
TEXT ·alexMissesOfFew(SB), NOSPLIT, $0-56
	MOVQ           symbols_base+8(FP), SI
	MOVQ           route_base+32(FP), R8
	MOVQ           route_len+40(FP), CX
	VBROADCASTI128 symbolBits<>+8(SB), Y8
	VBROADCASTI128 symbolBits<>+0(SB), Y9
	MOVL           $0x80, AX
	SPLAT(AX, X14, Y14)
	VPXOR          Y3, Y3, Y3
	VPXOR          Y5, Y5, Y5
	VPXOR          Y6, Y6, Y6
	VPXOR          Y7, Y7, Y7
	VPXOR          Y10, Y10, Y10
	VPXOR          Y11, Y11, Y11
	VPXOR          Y12, Y12, Y12
	VPXOR          Y13, Y13, Y13

	PCALIGN $32

two:
	FEW(0, Y2, Y3, Y4, Y5)
	FEW(1, Y3, Y2, Y5, Y4)
	ADDQ $8, R8
	SUBQ $2, CX
	JNE  two

	MOVQ    misses+0(FP), AX
	VMOVDQU Y7, (AX)
	VZEROUPPER
	RET

// func cautiousMisses(misses *row, digests []row)
//
// He knows no card on the board when half of the cards so far were met before.
// That is a miss saved.
TEXT ·cautiousMisses(SB), NOSPLIT, $0-32
	MOVQ     digests_base+8(FP), DI
	MOVQ     digests_len+16(FP), CX
	VPXOR    Y3, Y3, Y3 // the last digest
	VPXOR    Y4, Y4, Y4 // half of the cards so far
	VPXOR    Y5, Y5, Y5 // those that were met before
	VPXOR    Y7, Y7, Y7 // minus the misses saved
	VPXOR    Y8, Y8, Y8
	VPCMPEQB Y9, Y9, Y9 // -1

two:
	MET(0, Y2, Y3)
	VPSUBB   Y0, Y5, Y5
	MET(1, Y3, Y2)
	VPSUBB   Y0, Y5, Y5
	VPSUBB   Y9, Y4, Y4
	VPCMPEQB Y4, Y5, Y0
	VPADDB   Y0, Y7, Y7
	ADDQ     $(2*ROW), DI
	SUBQ     $2, CX
	JNE      two

	VPADDB  Y4, Y7, Y7
	MOVQ    misses+0(FP), AX
	VMOVDQU Y7, (AX)
	VZEROUPPER
	RET

// func surveyMisses(misses *row, symbols []row)
TEXT ·surveyMisses(SB), NOSPLIT, $0-32
	MOVQ symbols_base+8(FP), SI
	MOVQ symbols_len+16(FP), CX
	SHRQ $1, CX
	SPLAT(CX, X7, Y7)

pair:
	VMOVDQU  (SI), Y0
	VPCMPEQB ROW(SI), Y0, Y0
	VPADDB   Y0, Y7, Y7
	ADDQ     $(2*ROW), SI
	DECQ     CX
	JNE      pair

	MOVQ    misses+0(FP), AX
	VMOVDQU Y7, (AX)
	VZEROUPPER
	RET

// func subtract(differences []uint8, a, b *[spanGames]uint8)
TEXT ·subtract(SB), NOSPLIT, $0-40
	MOVQ differences_base+0(FP), DI
	MOVQ differences_len+8(FP), DX
	MOVQ a+24(FP), AX
	MOVQ b+32(FP), BX
	XORL CX, CX

batch:
	VMOVDQU (AX)(CX*1), Y0
	VPSUBB  (BX)(CX*1), Y0, Y0
	VMOVDQU Y0, (DI)(CX*1)
	ADDQ    $ROW, CX
	CMPQ    CX, DX
	JLT     batch

	VZEROUPPER
	RET

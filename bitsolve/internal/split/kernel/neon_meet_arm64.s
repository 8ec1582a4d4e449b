//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// KEY_ENTRY sets R15 to the address of the entry that the key R14 has in a table. R19 is the first table.
#define KEY_ENTRY(number) \
	UBFX $(const_keyBits*number), R14, $const_keyBits, R15; \
	ADD  R15<<6, R19, R15;                                  \
	ADD  $(number*(VECTOR<<const_keyBits)), R15

#define AND_KEY_ENTRY(number) \
	KEY_ENTRY(number);             \
	LOAD(R15, V24, V25, V26, V27); \
	INTO(VAND, V24, V25, V26, V27, V0, V1, V2, V3)

// KEEP appends the pieces of a register that are not 0 to the hits, with their places. Byte i of R7 has a
// bit for each piece that is 0, and 16 times their number. It spoils V24, V25, R8 and R9.
#define KEEP(pieces, places, i) \
	UBFX  $(8*i), R7, $4, R8;               \
	ADD   R8<<4, R6, R8;                    \
	FMOVQ (R8), F24;                        \
	VTBL  V24.B16, [pieces.B16], V25.B16;   \
	VTBL  V24.B16, [places.B16], V24.B16;   \
	ADD   R3<<2, R1, R8;                    \
	ADD   R3<<2, R2, R9;                    \
	FMOVQ F25, (R8);                        \
	FMOVQ F24, (R9);                        \
	UBFX  $(8*i+4), R7, $4, R8;             \
	ADD   $4, R3;                           \
	SUB   R8, R3

#define FETCH \
	MOVWU.P 4(R10), R8;     \
	ADD     R8<<1, R12, R8; \
	PRFM    (R8), PLDL1KEEP

// This is one loop, and so has no use for s.passed.
//
// R0 s, R1 s.hits, R2 s.places, R3 the number of hits, R4 key, R5 keys left, R6 zeroPiecesLast, R10 a waiting
// index, R11 those left, R12 narrow, V16 to V19 the places of a streamed word
TEXT ·neonFindHits(SB), NOSPLIT, $0-72
	MOVD  s+0(FP), R0
	MOVD  streamed+8(FP), R5
	ADD   $joinScratch_tables, R0, R19
	ADD   $joinScratch_hits, R0, R1
	ADD   $joinScratch_places, R0, R2
	ADD   $(joinScratch_stream+unpacked_keys), R0, R4
	MOVD  $·zeroPiecesLast(SB), R6
	MOVD  ZR, R3
	MOVD  waiting_base+16(FP), R10
	MOVD  waiting_len+24(FP), R11
	MOVD  narrow_base+40(FP), R12
	CBZ   R5, done
	VMOVQ $0x0000000100000000, $0x0000000300000002, V16
	VMOVQ $0x0000000500000004, $0x0000000700000006, V17
	VMOVQ $0x0000000900000008, $0x0000000b0000000a, V18
	VMOVQ $0x0000000d0000000c, $0x0000000f0000000e, V19
	VMOVQ $0x0001000000010000, $0x0001000000010000, V20
	VMOVQ $0x1814121118141211, $0x1814121118141211, V21
	VMOVI $0, V22.B16

word:
	CMP $0, R11
	BLE fetched
	FETCH
	FETCH
	FETCH
	FETCH
	SUB $4, R11

fetched:
	MOVWU.P 4(R4), R14
	KEY_ENTRY(0)
	LOAD(R15, V0, V1, V2, V3)
	AND_KEY_ENTRY(1)
	AND_KEY_ENTRY(2)
	AND_KEY_ENTRY(3)
	AND_KEY_ENTRY(4)
	AND_KEY_ENTRY(5)
	VCMEQ   V22.S4, V0.S4, V4.S4
	VCMEQ   V22.S4, V1.S4, V5.S4
	VCMEQ   V22.S4, V2.S4, V6.S4
	VCMEQ   V22.S4, V3.S4, V7.S4
	VUZP1   V5.H8, V4.H8, V4.H8
	VUZP1   V7.H8, V6.H8, V6.H8
	VUZP1   V6.B16, V4.B16, V4.B16
	VAND    V21.B16, V4.B16, V4.B16
	VADDP   V4.B16, V4.B16, V4.B16
	VADDP   V4.B16, V4.B16, V4.B16
	VMOV    V4.S[0], R7
	KEEP(V0, V16, 0)
	KEEP(V1, V17, 1)
	KEEP(V2, V18, 2)
	KEEP(V3, V19, 3)
	VADD    V20.S4, V16.S4, V16.S4
	VADD    V20.S4, V17.S4, V17.S4
	VADD    V20.S4, V18.S4, V18.S4
	VADD    V20.S4, V19.S4, V19.S4
	SUB     $1, R5
	CBNZ    R5, word

done:
	MOVD R3, ret+64(FP)
	RET

// R0 s.pairs, R1 to R3 and R6 as above, R5 the hits left in this round, R10 the number of pairs, R11 hit,
// R12 place, R13 pair
TEXT ·neonListPairs(SB), NOSPLIT, $0-24
	MOVD  s+0(FP), R0
	ADD   $joinScratch_hits, R0, R1
	ADD   $joinScratch_places, R0, R2
	MOVD  hits+8(FP), R3
	MOVD  $·zeroPiecesLast(SB), R6
	MOVD  ZR, R10
	VMOVI $0, V22.B16
	VMOVQ $0x0000001200000011, $0x0000001800000014, V21
	VMOVQ $0x0000001f0000001f, $0x0000001f0000001f, V20
	VMOVI $0xff, V23.B16
	ADD   $joinScratch_pairs, R0

round:
	ADD  R3<<2, R1, R8
	STP  (ZR, ZR), (R8)
	MOVD R1, R11
	MOVD R2, R12
	ADD  R10<<2, R0, R13
	MOVD R3, R5
	ADD  R3, R10
	MOVD ZR, R3

hits:
	VLD1.P 16(R11), [V0.B16]
	VLD1.P 16(R12), [V1.B16]
	VADD   V23.S4, V0.S4, V2.S4
	VAND   V0.B16, V2.B16, V2.B16
	VEOR   V2.B16, V0.B16, V0.B16
	CLZ_S4(0, 0)
	VEOR   V20.B16, V0.B16, V0.B16
	VSHL   $4, V0.S4, V0.S4
	VORR   V1.B16, V0.B16, V0.B16
	VST1.P [V0.B16], 16(R13)
	VCMEQ  V22.S4, V2.S4, V4.S4
	VAND   V21.B16, V4.B16, V4.B16
	VADDV  V4.S4, V4
	VMOV   V4.S[0], R7
	KEEP(V2, V1, 0)
	SUBS   $4, R5
	BGT    hits
	CBNZ   R3, round
	MOVD   R10, ret+16(FP)
	RET

// This is scalar. R0 pair, R1 pairs left, R4 the fits, R5 to R8 the fields
TEXT ·neonIndexPairs(SB), NOSPLIT, $0-48
	MOVD s+0(FP), R0
	ADD  $(joinScratch_lanes+unpacked_offsets), R0, R5
	ADD  $(joinScratch_stream+unpacked_offsets), R0, R6
	ADD  $(joinScratch_lanes+unpacked_rests), R0, R7
	ADD  $(joinScratch_stream+unpacked_rests), R0, R8
	ADD  $joinScratch_pairs, R0
	MOVD pairs+8(FP), R1
	MOVD ZR, R4

pair:
	MOVHU  (R0), R9
	MOVHU  2(R0), R10
	MOVWU  (R5)(R9<<2), R11
	MOVWU  (R6)(R10<<2), R12
	MOVWU  (R7)(R9<<2), R9
	MOVWU  (R8)(R10<<2), R10
	ADDW   R12, R11
	TST    R9, R10
	CSEL   NE, ZR, R11, R11
	CINC   EQ, R4, R4
	MOVW.P R11, 4(R0)
	SUB    $1, R1
	CBNZ   R1, pair
	MOVD   R4, ret+40(FP)
	RET

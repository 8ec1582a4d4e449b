//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// SHIFTED stores the low halves of the words in V0 and V1, shifted by a register.
#define SHIFTED(by, field) \
	USHL_D2(by, 0, 2);         \
	USHL_D2(by, 1, 3);         \
	VUZP1 V3.S4, V2.S4, V2.S4; \
	FMOVQ F2, field(R0)

// R0 to, R1 word, R2 words left, V27 the start, V28 the step, V29 the mask of a name, V30 and V31 the shifts
TEXT ·neonUnpack(SB), NOSPLIT, $0-48
	MOVD  to+0(FP), R0
	MOVD  words_base+8(FP), R1
	MOVD  words_len+16(FP), R2
	MOVWU step+32(FP), R3
	VDUP  R3, V28.S4
	MOVWU start+36(FP), R3
	VDUP  R3, V27.S4
	MOVD  $((1<<const_NameBits)-1), R3
	VDUP  R3, V29.S4
	MOVD  first+40(FP), R3
	NEG   R3, R3
	VDUP  R3, V30.D2
	SUB   $(const_keyTables*const_keyBits), R3
	VDUP  R3, V31.D2

words:
	VLD1.P 32(R1), [V0.B16, V1.B16]
	SHIFTED(30, unpacked_keys)
	SHIFTED(31, unpacked_rests)
	VUZP1  V1.S4, V0.S4, V2.S4
	VAND   V29.B16, V2.B16, V2.B16
	MUL_S4(28, 2, 2)
	VADD   V27.S4, V2.S4, V2.S4
	FMOVQ  F2, unpacked_offsets(R0)
	ADD    $16, R0
	SUBS   $4, R2
	BGT    words
	RET

// SWAP_ROWS takes eight registers, and exchanges bits between the two of each pair.
#define SWAP_ROWS(a, b, c, d, e, f, g, h, distance, mask) \
	SWAP_BITS(a, b, distance, mask); \
	SWAP_BITS(c, d, distance, mask); \
	SWAP_BITS(e, f, distance, mask); \
	SWAP_BITS(g, h, distance, mask)

#define EACH_OF_8(DO) DO(0, F0); DO(1, F1); DO(2, F2); DO(3, F3); DO(4, F4); DO(5, F5); DO(6, F6); DO(7, F7)
#define GET_ROW(i, r) FMOVQ (i*VECTOR)(R2), r
#define PUT_ROW(i, r) FMOVQ r, (i*VECTOR)(R2)

// R0 s
TEXT ·neonSlice(SB), NOSPLIT, $0-16
	MOVD s+0(FP), R0
	ADD  $(joinScratch_lanes+unpacked_keys), R0, R1
	ADD  $joinScratch_planes, R0, R2
	MOVD $(8*VECTOR/16), R3

bytes:
	FMOVQ (R1), F0
	FMOVQ (8*VECTOR)(R1), F1
	FMOVQ (16*VECTOR)(R1), F2
	FMOVQ (24*VECTOR)(R1), F3
	VTRN1 V2.H8, V0.H8, V4.H8
	VTRN2 V2.H8, V0.H8, V6.H8
	VTRN1 V3.H8, V1.H8, V5.H8
	VTRN2 V3.H8, V1.H8, V7.H8
	VTRN1 V5.B16, V4.B16, V0.B16
	VTRN2 V5.B16, V4.B16, V1.B16
	VTRN1 V7.B16, V6.B16, V2.B16
	VTRN2 V7.B16, V6.B16, V3.B16
	FMOVQ F0, (R2)
	FMOVQ F1, (8*VECTOR)(R2)
	FMOVQ F2, (16*VECTOR)(R2)
	FMOVQ F3, (24*VECTOR)(R2)
	ADD   $16, R1
	ADD   $16, R2
	SUB   $1, R3
	CBNZ  R3, bytes

	// Step R3 takes quarter R3%4 of the eight planes from 8*(R3/4) on.
	VMOVI $0x55, V26.B16
	VMOVI $0x33, V27.B16
	VMOVI $0x0f, V28.B16
	ADD   $joinScratch_planes, R0, R1

bits:
	AND $3, R3, R2
	ADD R2<<4, R1, R2
	AND $12, R3, R4
	ADD R4<<7, R2
	EACH_OF_8(GET_ROW)
	SWAP_ROWS(V0, V1, V2, V3, V4, V5, V6, V7, 1, V26)
	SWAP_ROWS(V0, V2, V1, V3, V4, V6, V5, V7, 2, V27)
	SWAP_ROWS(V0, V4, V1, V5, V2, V6, V3, V7, 4, V28)
	EACH_OF_8(PUT_ROW)
	ADD $1, R3
	CMP $16, R3
	BLO bits

	// The first entry of a table has the lanes that are present: (lanes + 15 − p) / 16 in piece p.
	ADD  $joinScratch_tables, R0, R2
	MOVD lanes+8(FP), R4
	ADD  $15, R4
	MOVD $1, R5
	MOVD ZR, R3

present:
	SUB  R3, R4, R6
	LSR  $4, R6
	LSL  R6, R5, R6
	SUB  $1, R6
	MOVW R6, (R2)(R3<<2)
	ADD  $1, R3
	CMP  $16, R3
	BLO  present
	LOAD(R2, V16, V17, V18, V19)
	VMOVI $0xff, V31.B16
	MOVD  $const_keyTables, R3

	// R1 plane, R2 entry, R4 the table's first. Each plane doubles the entries so far.
table:
	MOVD   R2, R4
	VST1.P [V16.B16, V17.B16, V18.B16, V19.B16], VECTOR(R2)
	MOVD   $const_keyBits, R5

plane:
	VLD1.P VECTOR(R1), [V4.B16, V5.B16, V6.B16, V7.B16]
	INTO(VEOR, V31, V31, V31, V31, V4, V5, V6, V7)
	MOVD   R4, R6
	MOVD   R2, R7

entry:
	VLD1.P VECTOR(R6), [V0.B16, V1.B16, V2.B16, V3.B16]
	INTO(VAND, V4, V5, V6, V7, V0, V1, V2, V3)
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], VECTOR(R2)
	CMP    R7, R6
	BLO    entry
	SUB    $1, R5
	CBNZ   R5, plane
	SUB    $1, R3
	CBNZ   R3, table
	RET

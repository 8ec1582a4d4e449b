//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// NEXT takes the lowest square out of a set.
#define NEXT(set, square) \
	RBITW set, square;    \
	CLZW  square, square; \
	SUBW  $1, set, R15;   \
	ANDW  R15, set

// UNATTACKED sets V0 to V3 to the lanes that leave a square of the row at R3+row alone.
#define UNATTACKED(row, square) \
	MOVBU (row+Row_Sum)(R3), R14;        \
	MOVBU (row+Row_Difference)(R3), R15; \
	ADD   square, R14;                   \
	SUB   square, R15;                   \
	ADD   R14<<6, R2, R14;               \
	ADD   R15<<6, R2, R15;               \
	LOAD(R14, V0, V1, V2, V3);           \
	LOAD(R15, V4, V5, V6, V7);           \
	INTO(VAND, V4, V5, V6, V7, V0, V1, V2, V3)

// R0 table, R1 s.lower, R2 planes, R3 two rows, R4 rows left
TEXT ·neonFillTables(SB), NOSPLIT, $0-56
	MOVD s+0(FP), R0
	ADD  $scratch_lower, R0, R1
	ADD  $scratch_tables, R0
	MOVD planes_base+8(FP), R2
	MOVD rows_base+32(FP), R3
	MOVD rows_len+40(FP), R4

table:
	MOVHU Row_Used(R3), R5
	MOVHU (Row__size+Row_Used)(R3), R6
	MOVBU (Row__size+Row_Width)(R3), R7
	CBZ   R5, filled
	CBZ   R6, filled
	MOVD  R6, R8

lower:
	NEXT(R8, R9)
	UNATTACKED(Row__size, R9)
	ADD  R9<<6, R1, R9
	STORE(V0, V1, V2, V3, R9)
	CBNZ R8, lower

upper:
	NEXT(R5, R10)
	UNATTACKED(0, R10)
	MUL  R7, R10
	ADD  R10<<6, R0, R10
	MOVD R6, R8

entry:
	NEXT(R8, R9)
	ADD  R9<<6, R1, R11
	LOAD(R11, V4, V5, V6, V7)
	INTO(VAND, V0, V1, V2, V3, V4, V5, V6, V7)
	ADD  R9<<6, R10, R11
	STORE(V4, V5, V6, V7, R11)
	CBNZ R8, entry
	CBNZ R5, upper

filled:
	ADD  $TABLE, R0
	ADD  $(2*Row__size), R3
	SUB  $2, R4
	CBNZ R4, table
	RET

// KEPT_BEFORE turns R4 from a position in from into one in to. The placements from there
// on count as dropped.
#define KEPT_BEFORE \
	LSR   $2, R4, R5;      \
	MOVWU (R0)(R5<<2), R5; \
	AND   $3, R4;          \
	LSL   R4, R10, R4;     \
	ORR   R5, R4;          \
	MVN   R4, R4;          \
	LSL   $2, R4;          \
	LSR   R4, R6, R4;      \
	AND   $15, R4;         \
	ADD   R5>>8, R4

// A mark here is the number kept before four placements times 256, plus a bit for each
// of them that is dropped.
//
// R0 s.marks, R1 to, R2 from, R3 its end, R4 kept, R5 mark, R6 orders
TEXT ·neonFilter(SB), NOSPLIT, $0-120
	MOVD s+0(FP), R0
	ADD  $scratch_marks, R0
	MOVD to_base+8(FP), R1
	MOVD from_base+56(FP), R2
	MOVD from_len+64(FP), R3
	ADD  R3<<3, R2, R3
	MOVD ZR, R4
	MOVD R0, R5
	MOVD $·untaggedFirst(SB), R6
	MOVD tags+104(FP), R7
	VDUP R7, V30.D2

	// Added up, these give a bit for each tagged placement, and 256 times their number.
	VMOVQ $0x0000010200000101, $0x0000010800000104, V31

quad:
	VLD1.P 32(R2), [V0.B16, V1.B16]
	VCMTST V30.D2, V0.D2, V2.D2
	VCMTST V30.D2, V1.D2, V3.D2
	VUZP1  V3.S4, V2.S4, V2.S4
	VAND   V31.B16, V2.B16, V2.B16
	VADDV  V2.S4, V2
	VMOV   V2.S[0], R7
	AND    $15, R7, R8
	ADD    R8<<5, R6, R9
	VLD1   (R9), [V2.B16, V3.B16]
	VTBL   V2.B16, [V0.B16, V1.B16], V2.B16
	VTBL   V3.B16, [V0.B16, V1.B16], V3.B16
	ADD    R4<<3, R1, R9
	VST1   [V2.B16, V3.B16], (R9)
	ADD    R4<<8, R8
	MOVW.P R8, 4(R5)
	SUB    R7>>8, R4
	ADD    $4, R4
	CMP    R3, R2
	BLS    quad

	MOVD toEnds_base+32(FP), R1
	MOVD ends_base+80(FP), R2
	MOVD ends_len+88(FP), R3
	MOVD $0x4332322132212110, R6 // nibble i is the number of bits in i
	MOVD $-1, R10
	CBZ  R3, done

group:
	MOVWU.P 4(R2), R4
	KEPT_BEFORE
	MOVW.P  R4, 4(R1)
	SUB     $1, R3
	CBNZ    R3, group

done:
	MOVD from_len+64(FP), R4
	KEPT_BEFORE
	MOVD R4, ret+112(FP)
	RET

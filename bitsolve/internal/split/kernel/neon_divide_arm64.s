//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// Added up, these give a bit for each of four words that is tagged, and 256 times their number.
#define TAG_VALUES VMOVQ $0x0000010200000101, $0x0000010800000104, V31

// TAGGED_LAST takes four words in V0 and V1, and all ones in V2 and V3 for those that are tagged. It sets
// V2 and V3 to the words with those last, and R7 to their number. R6 is untaggedFirst. It spoils R8.
#define TAGGED_LAST \
	VUZP1 V3.S4, V2.S4, V2.S4;              \
	VAND  V31.B16, V2.B16, V2.B16;          \
	VADDV V2.S4, V2;                        \
	VMOV  V2.S[0], R7;                      \
	AND   $15, R7, R8;                      \
	LSR   $8, R7;                           \
	ADD   R8<<5, R6, R8;                    \
	VLD1  (R8), [V2.B16, V3.B16];           \
	VTBL  V2.B16, [V0.B16, V1.B16], V2.B16; \
	VTBL  V3.B16, [V0.B16, V1.B16], V3.B16

// R0 word, R1 the end of the list, R2 the last four places of room, R3 the number chosen, V30 the diagonal
#define BEGIN_DIVIDING \
	MOVD list_base+0(FP), R0;     \
	MOVD list_len+8(FP), R1;      \
	ADD  R1<<3, R0, R1;           \
	MOVD room_base+24(FP), R2;    \
	MOVD room_len+32(FP), R3;     \
	ADD  R3<<3, R2;               \
	SUB  $32, R2;                 \
	MOVD diagonal+48(FP), R3;     \
	MOVD $1, R4;                  \
	LSL  R3, R4;                  \
	VDUP R4, V30.D2;              \
	MOVD ZR, R3;                  \
	MOVD $·untaggedFirst(SB), R6; \
	TAG_VALUES

TEXT ·neonDivide(SB), NOSPLIT, $0-64
	BEGIN_DIVIDING
	STP (ZR, ZR), (R1)
	STP (ZR, ZR), 16(R1)

words:
	SUB    R3<<3, R0, R4
	SUB    R3<<3, R2, R5
	VLD1.P 32(R0), [V0.B16, V1.B16]
	VCMTST V30.D2, V0.D2, V2.D2
	VCMTST V30.D2, V1.D2, V3.D2
	TAGGED_LAST
	VST1   [V2.B16, V3.B16], (R4)
	VST1   [V2.B16, V3.B16], (R5)
	ADD    R7, R3
	CMP    R1, R0
	BLO    words
	MOVD   R3, ret+56(FP)
	RET

TEXT ·neonSpare(SB), NOSPLIT, $0-64
	BEGIN_DIVIDING
	STP   (R4, R4), (R1)
	STP   (R4, R4), 16(R1)
	VMOVI $0, V29.B16

words:
	SUB    R3<<3, R2, R5
	VLD1.P 32(R0), [V0.B16, V1.B16]
	VAND   V30.B16, V0.B16, V2.B16
	VAND   V30.B16, V1.B16, V3.B16
	VCMEQ  V29.D2, V2.D2, V2.D2
	VCMEQ  V29.D2, V3.D2, V3.D2
	TAGGED_LAST
	VST1   [V2.B16, V3.B16], (R5)
	ADD    R7, R3
	CMP    R1, R0
	BLO    words
	MOVD   R3, ret+56(FP)
	RET

// R0 found, R1 the number kept, R2 and R3 the upper halves, R9 and R10 the lower ones, R4 and R11 the
// number of one of each, R14 match, R15 those left, R19 to R21 its bounds
TEXT ·neonMerge(SB), NOSPLIT, $0-72
	MOVD found_base+0(FP), R0
	MOVD uppers+24(FP), R8
	MOVD Halves_Diagonals(R8), R2
	MOVD Halves_Codes(R8), R3
	MOVD lowers+32(FP), R8
	MOVD Halves_Diagonals(R8), R9
	MOVD Halves_Codes(R8), R10
	MOVD matches_base+40(FP), R14
	MOVD matches_len+48(FP), R15
	MOVD ZR, R1
	MOVD $·untaggedFirst(SB), R6
	TAG_VALUES
	CBZ  R15, done

match:
	MOVWU Match_UpperFrom(R14), R4
	MOVWU Match_UpperTo(R14), R19
	MOVWU Match_LowerFrom(R14), R20
	MOVWU Match_LowerTo(R14), R21

upper:
	ADD   R4<<3, R2, R12
	ADD   R4<<3, R3, R13
	VLD1R (R12), [V28.D2]
	VLD1R (R13), [V29.D2]
	MOVD  R20, R11

lowers:
	ADD    R11<<3, R9, R12
	ADD    R11<<3, R10, R13
	VLD1   (R12), [V2.B16, V3.B16]
	VLD1   (R13), [V0.B16, V1.B16]
	VCMTST V28.D2, V2.D2, V2.D2
	VCMTST V28.D2, V3.D2, V3.D2
	VADD   V29.D2, V0.D2, V0.D2
	VADD   V29.D2, V1.D2, V1.D2
	TAGGED_LAST
	ADD    R1<<3, R0, R12
	VST1   [V2.B16, V3.B16], (R12)
	ADD    $const_MergeStep, R1
	SUB    R7, R1
	ADD    $const_MergeStep, R11
	CMP    R21, R11
	BLO    lowers
	ADD    $1, R4
	CMP    R19, R4
	BLO    upper
	ADD    $Match__size, R14
	SUB    $1, R15
	CBNZ   R15, match

done:
	MOVD R1, ret+64(FP)
	RET

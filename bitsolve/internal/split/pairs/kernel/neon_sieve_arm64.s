//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// R0 placement, R1 placements left, R2 fits, R3 nonZero, R19 to R24 the tables
#define FIND_FITS(FIT) \
	MOVD   s+0(FP), R8;                                   \
	MOVD   placements_base+8(FP), R0;                     \
	MOVD   placements_len+16(FP), R1;                     \
	FIND_TABLES(R8);                                      \
	ADD    $scratch_fits, R8, R2;                         \
	ADD    $scratch_nonZero, R8, R3;                      \
	VMOVQ  $0x0008000400020001, $0x0080004000200010, V31; \
placement:                                                \
	FIT(0, V0, V1, V2, V3);                               \
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], VECTOR(R2);  \
	VCMTST V0.D2, V0.D2, V0.D2;                           \
	VCMTST V1.D2, V1.D2, V1.D2;                           \
	VCMTST V2.D2, V2.D2, V2.D2;                           \
	VCMTST V3.D2, V3.D2, V3.D2;                           \
	VUZP1  V1.S4, V0.S4, V0.S4;                           \
	VUZP1  V3.S4, V2.S4, V2.S4;                           \
	VUZP1  V2.H8, V0.H8, V0.H8;                           \
	VAND   V31.B16, V0.B16, V0.B16;                       \
	VADDV  V0.H8, V0;                                     \
	VST1.P V0.B[0], 1(R3);                                \
	ADD    $8, R0;                                        \
	SUB    $1, R1;                                        \
	CBNZ   R1, placement;                                 \
	MOVD   ZR, (R3);                                      \
	RET

TEXT ·neonFind1(SB), NOSPLIT, $0-32
	FIND_FITS(FIT1)

TEXT ·neonFind2(SB), NOSPLIT, $0-32
	FIND_FITS(FIT2)

TEXT ·neonFind3(SB), NOSPLIT, $0-32
	FIND_FITS(FIT3)

TEXT ·neonFind4(SB), NOSPLIT, $0-32
	FIND_FITS(FIT4)

TEXT ·neonFind5(SB), NOSPLIT, $0-32
	FIND_FITS(FIT5)

TEXT ·neonFind6(SB), NOSPLIT, $0-32
	FIND_FITS(FIT6)

// This is scalar. R0 s.hits, R1 s.fits, R2 hits, R3 placements, R4 rows, R5 narrow, R6 width,
// R7 the total
TEXT ·neonAddFits(SB), NOSPLIT, $0-56
	MOVD s+0(FP), R8
	ADD  $scratch_hits, R8, R0
	ADD  $scratch_fits, R8, R1
	ADD  $scratch_nonZero, R8
	MOVD placements_len+16(FP), R9
	MOVD R0, R2
	MOVD ZR, R10

word:
	MOVD.P 8(R8), R11
	CBZ    R11, listed
	RBIT   R11, R11

list:
	CLZ    R11, R12
	MOVD   $0x8000000000000000, R13
	LSR    R12, R13
	EOR    R13, R11
	ADD    R10, R12
	MOVH.P R12, 2(R2)
	CBNZ   R11, list

listed:
	ADD  $64, R10
	CMP  R9<<3, R10
	BLO  word
	MOVD placements_base+8(FP), R3
	MOVD rows+32(FP), R4
	MOVD m+40(FP), R19
	MOVD Matrix_narrow(R19), R5
	MOVD Matrix_width(R19), R6
	MOVD ZR, R7
	B    nextRound

hit:
	MOVHU.P 2(R8), R10
	MOVH    R10, (R2)
	MOVD    (R1)(R10<<3), R11
	RBIT    R11, R12
	CLZ     R12, R12
	SUB     $1, R11, R13
	ANDS    R13, R11
	MOVD    R11, (R1)(R10<<3)
	ADD     $2, R2, R13
	CSEL    NE, R13, R2, R2
	BFI     $6, R10, $3, R12
	MOVHU   (R4)(R12<<1), R12
	LSR     $3, R10
	MOVD    (R3)(R10<<3), R10
	LSR     $const_groupShift, R10
	MADD    R6, R10, R12, R12
	MOVBU   (R5)(R12), R11
	ADD     $1, R11
	MOVB    R11, (R5)(R12)
	TBNZ    $7, R11, full

added:
	CMP R9, R8
	BLO hit

nextRound:
	MOVD R0, R8
	MOVD R2, R9
	MOVD R0, R2
	SUBS R8, R9, R10
	ADD  R10>>1, R7
	BNE  hit
	MOVD R7, ret+48(FP)
	RET

full:
	MOVB  ZR, (R5)(R12)
	WIDE_PART(R19, R12, R13)
	MOVWU (R13), R10
	ADD   R11, R10
	MOVW  R10, (R13)
	B     added

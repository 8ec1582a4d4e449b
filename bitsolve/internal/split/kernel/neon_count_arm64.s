//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// R0 placement, R1 the first one, R2 ends, R3 groups, R4 group, R5 its end, R6 nibbles,
// R7 carried, R8 s.high, R19 to R22 the tables
//
// V0 ones, V4 twos, V8 fours, V12 eights; V16, V20 and V28 fits and carries

// IF_AMONG_FEW clears a Vector unless placement i lies within the first R9 bytes.
#define IF_AMONG_FEW(i, a, b, c, d) \
	CMP   $(8*i), R9;  \
	CSETM HI, R15;     \
	VDUP  R15, V24.D2; \
	INTO(VAND, V24, V24, V24, V24, a, b, c, d)

// ADD_BITS adds x and y to the bit counter sum, and leaves the carry in x.
#define ADD_BITS(sum, x, y) \
	VEOR x.B16, y.B16, y.B16;   \
	VBIT y.B16, sum.B16, x.B16; \
	VEOR y.B16, sum.B16, sum.B16

#define ADD_VECTORS(s0, s1, s2, s3, x0, x1, x2, x3, y0, y1, y2, y3) \
	ADD_BITS(s0, x0, y0); ADD_BITS(s1, x1, y1); ADD_BITS(s2, x2, y2); ADD_BITS(s3, x3, y3)

// ADD_CARRY adds x to the bit counter sum, and leaves the carry in another register.
#define ADD_CARRY(sum, x, carry) \
	VAND x.B16, sum.B16, carry.B16; \
	VEOR x.B16, sum.B16, sum.B16

#define CARRY_VECTOR(s0, s1, s2, s3, x0, x1, x2, x3, c0, c1, c2, c3) \
	ADD_CARRY(s0, x0, c0); ADD_CARRY(s1, x1, c1); ADD_CARRY(s2, x2, c2); ADD_CARRY(s3, x3, c3)

#define INTERLEAVE(ones, twos, fours, eights) \
	SWAP_BITS(ones, twos, 1, V26);    \
	SWAP_BITS(fours, eights, 1, V26); \
	SWAP_BITS(ones, fours, 2, V27);   \
	SWAP_BITS(twos, eights, 2, V27)

#define COUNT_GROUPS(FIT) \
	MOVD  s+0(FP), R8;                                                        \
	MOVD  placements_base+8(FP), R1;                                          \
	MOVWU start+32(FP), R0;                                                   \
	MOVD  ends_base+40(FP), R2;                                               \
	MOVD  ends_len+48(FP), R3;                                                \
	ADD   R0<<3, R1, R0;                                                      \
	FIND_TABLES(R8);                                                          \
	ADD   $scratch_nibbles, R8, R6;                                           \
	ADD   $scratch_high, R8;                                                  \
	MOVD  ZR, R4;                                                             \
	MOVD  ZR, R7;                                                             \
group:                                                                        \
	MOVWU (R2)(R4<<2), R5;                                                    \
	ADD   R5<<3, R1, R5;                                                      \
	SUB   R0, R5, R9;                                                         \
	AND   $(3*8), R9;                                                         \
	FIT(0, V0, V1, V2, V3);                                                   \
	IF_AMONG_FEW(0, V0, V1, V2, V3);                                          \
	FIT(1, V4, V5, V6, V7);                                                   \
	IF_AMONG_FEW(1, V4, V5, V6, V7);                                          \
	FIT(2, V16, V17, V18, V19);                                               \
	IF_AMONG_FEW(2, V16, V17, V18, V19);                                      \
	ADD_VECTORS(V0, V1, V2, V3, V4, V5, V6, V7, V16, V17, V18, V19);          \
	CLEAR(V8, V9, V10, V11);                                                  \
	CLEAR(V12, V13, V14, V15);                                                \
	ADD   R9, R0;                                                             \
	CMP   R5, R0;                                                             \
	BHS   counted;                                                            \
quad:                                                                         \
	FIT(0, V28, V29, V30, V31);                                               \
	FIT(1, V16, V17, V18, V19);                                               \
	ADD_VECTORS(V0, V1, V2, V3, V28, V29, V30, V31, V16, V17, V18, V19);      \
	FIT(2, V16, V17, V18, V19);                                               \
	FIT(3, V20, V21, V22, V23);                                               \
	ADD_VECTORS(V0, V1, V2, V3, V16, V17, V18, V19, V20, V21, V22, V23);      \
	ADD_VECTORS(V4, V5, V6, V7, V28, V29, V30, V31, V16, V17, V18, V19);      \
	CARRY_VECTOR(V8, V9, V10, V11, V28, V29, V30, V31, V16, V17, V18, V19);   \
	CARRY_VECTOR(V12, V13, V14, V15, V16, V17, V18, V19, V28, V29, V30, V31); \
	UNION(V28, V29, V30, V31, R14);                                           \
	CBNZ  R14, overflow;                                                      \
rippled:                                                                      \
	ADD   $(4*8), R0;                                                         \
	CMP   R5, R0;                                                             \
	BLO   quad;                                                               \
counted:                                                                      \
	VMOVI $0x55, V26.B16;                                                     \
	VMOVI $0x33, V27.B16;                                                     \
	INTERLEAVE(V0, V4, V8, V12);                                              \
	INTERLEAVE(V1, V5, V9, V13);                                              \
	INTERLEAVE(V2, V6, V10, V14);                                             \
	INTERLEAVE(V3, V7, V11, V15);                                             \
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], VECTOR(R6);                      \
	VST1.P [V4.B16, V5.B16, V6.B16, V7.B16], VECTOR(R6);                      \
	VST1.P [V8.B16, V9.B16, V10.B16, V11.B16], VECTOR(R6);                    \
	VST1.P [V12.B16, V13.B16, V14.B16, V15.B16], VECTOR(R6);                  \
	ADD   $1, R4;                                                             \
	CMP   R3, R4;                                                             \
	BLO   group;                                                              \
	MOVD  R7, carried+72(FP);                                                 \
	RET;                                                                      \
overflow:                                                                     \
	MOVD  $1, R9;                                                             \
	LSL   R4, R9;                                                             \
	ORR   R9, R7;                                                             \
	MOVD  $((const_counterPlanes-const_lowPlanes)*VECTOR), R9;                \
	MADD  R4, R8, R9, R9;                                                     \
ripple:                                                                       \
	LOAD(R9, V16, V17, V18, V19);                                             \
	CARRY_VECTOR(V16, V17, V18, V19, V28, V29, V30, V31, V20, V21, V22, V23); \
	VST1.P [V16.B16, V17.B16, V18.B16, V19.B16], VECTOR(R9);                  \
	INTO(VAND, V20, V21, V22, V23, V28, V29, V30, V31);                       \
	UNION(V28, V29, V30, V31, R14);                                           \
	CBNZ  R14, ripple;                                                        \
	B     rippled

TEXT ·neonCount1(SB), NOSPLIT, $0-80
	COUNT_GROUPS(FIT1)

TEXT ·neonCount2(SB), NOSPLIT, $0-80
	COUNT_GROUPS(FIT2)

TEXT ·neonCount3(SB), NOSPLIT, $0-80
	COUNT_GROUPS(FIT3)

TEXT ·neonCount4(SB), NOSPLIT, $0-80
	COUNT_GROUPS(FIT4)

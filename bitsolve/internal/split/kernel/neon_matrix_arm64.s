//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

#define ZIP(x, y, low, high) \
	VZIP1 y.B16, x.B16, low.B16; \
	VZIP2 y.B16, x.B16, high.B16

// Four rounds of this transpose the bytes of 16 registers. These are two, there and back.
#define ZIP_TWICE \
	ZIP(V0, V8, V16, V17); ZIP(V1, V9, V18, V19); ZIP(V2, V10, V20, V21); ZIP(V3, V11, V22, V23);   \
	ZIP(V4, V12, V24, V25); ZIP(V5, V13, V26, V27); ZIP(V6, V14, V28, V29); ZIP(V7, V15, V30, V31); \
	ZIP(V16, V24, V0, V1); ZIP(V17, V25, V2, V3); ZIP(V18, V26, V4, V5); ZIP(V19, V27, V6, V7);     \
	ZIP(V20, V28, V8, V9); ZIP(V21, V29, V10, V11); ZIP(V22, V30, V12, V13); ZIP(V23, V31, V14, V15)

#define EACH_OF_16(DO) \
	DO(0, F0); DO(1, F1); DO(2, F2); DO(3, F3); DO(4, F4); DO(5, F5); DO(6, F6); DO(7, F7); \
	DO(8, F8); DO(9, F9); DO(10, F10); DO(11, F11); DO(12, F12); DO(13, F13); DO(14, F14); DO(15, F15)

#define GET_NIBBLES(i, r) FMOVQ (i*const_lowPlanes*VECTOR)(R7), r
#define PUT_LANES(i, r) FMOVQ r, (i*const_GroupBatch)(R8)

// ADD_ROW adds the counts in V4 to V7 to the row of the next lane, and ORs the sums into V16 to V19.
#define ADD_ROW \
	MOVHU.P (4*2)(R7), R11;                       \
	MADD    R2, R3, R11, R11;                     \
	LOAD(R11, V8, V9, V10, V11);                  \
	INTO(VADD, V4, V5, V6, V7, V8, V9, V10, V11); \
	STORE(V8, V9, V10, V11, R11);                 \
	INTO(VORR, V8, V9, V10, V11, V16, V17, V18, V19)

// WIDEN adds 16 narrow entries to the wide ones at an address, which it advances.
#define WIDEN(narrow, wide) \
	LOAD(wide, V20, V21, V22, V23); \
	VUXTL   narrow.B8, V24.H8;      \
	VUXTL2  narrow.B16, V25.H8;     \
	VUADDW  V24.H4, V20.S4, V20.S4; \
	VUADDW2 V24.H8, V21.S4, V21.S4; \
	VUADDW  V25.H4, V22.S4, V22.S4; \
	VUADDW2 V25.H8, V23.S4, V23.S4; \
	VST1.P  [V20.B16, V21.B16, V22.B16, V23.B16], 64(wide)

#define TOP_BITS $0x8080808080808080

// This transposes all the groups of 32 lanes into s.lanes, and then adds whole rows.
//
// R0 s.nibbles, R1 rows, R2 width, R3 the first narrow entry, R4 m, R5 s.lanes, R6 step
TEXT ·neonAddCounts(SB), NOSPLIT, $0-40
	MOVD s+0(FP), R0
	ADD  $scratch_lanes, R0, R5
	ADD  $scratch_nibbles, R0
	MOVD rows+16(FP), R1
	MOVD m+24(FP), R4
	MOVD Matrix_width(R4), R2
	MOVD Matrix_narrow(R4), R3
	MOVD first+32(FP), R6
	ADD  R6, R3
	MOVD ZR, R6

step:
	ADD  R6<<4, R0, R7
	MOVD R5, R8
	MOVD $(const_GroupBatch/16), R9

transpose:
	EACH_OF_16(GET_NIBBLES)
	ZIP_TWICE
	ZIP_TWICE
	EACH_OF_16(PUT_LANES)
	ADD  $(16*const_lowPlanes*VECTOR), R7
	ADD  $16, R8
	SUB  $1, R9
	CBNZ R9, transpose

	// The first lane is 128*(step%4) + step/4, and the others follow four apart.
	AND   $3, R6, R7
	LSR   $2, R6, R8
	ADD   R7<<7, R8, R7
	ADD   R7<<1, R1, R7
	MOVD  R5, R8
	MOVD  $4, R9
	VMOVI $15, V31.B16

eightLanes:
	CLEAR(V16, V17, V18, V19)
	MOVD $4, R10

twoLanes:
	VLD1.P 64(R8), [V0.B16, V1.B16, V2.B16, V3.B16]
	VAND   V31.B16, V0.B16, V4.B16
	VAND   V31.B16, V1.B16, V5.B16
	VAND   V31.B16, V2.B16, V6.B16
	VAND   V31.B16, V3.B16, V7.B16
	ADD_ROW
	VUSHR  $4, V0.B16, V4.B16
	VUSHR  $4, V1.B16, V5.B16
	VUSHR  $4, V2.B16, V6.B16
	VUSHR  $4, V3.B16, V7.B16
	ADD_ROW
	SUB    $1, R10
	CBNZ   R10, twoLanes
	UNION(V16, V17, V18, V19, R14)
	TST    TOP_BITS, R14
	BNE    full

roomy:
	SUB  $1, R9
	CBNZ R9, eightLanes
	ADD  $1, R6
	CMP  $16, R6
	BLO  step
	RET

full:
	SUB $(8*4*2), R7, R10

lane:
	MOVHU.P (4*2)(R10), R11
	MADD    R2, R3, R11, R11
	LOAD(R11, V0, V1, V2, V3)
	UNION(V0, V1, V2, V3, R14)
	TST     TOP_BITS, R14
	BEQ     checked
	MOVD    Matrix_narrow(R4), R13
	SUB     R13, R11, R13
	WIDE_PART(R4, R13, R12)
	WIDEN(V0, R12)
	WIDEN(V1, R12)
	WIDEN(V2, R12)
	WIDEN(V3, R12)
	CLEAR(V0, V1, V2, V3)
	STORE(V0, V1, V2, V3, R11)

checked:
	CMP R7, R10
	BLO lane
	B   roomy

TEXT ·neonDrain(SB), NOSPLIT, $0-56
	MOVD dst_base+0(FP), R2
	MOVD narrow_base+24(FP), R0
	MOVD dst_len+8(FP), R3
	MOVD m+48(FP), R4
	MOVD Matrix_width(R4), R5
	MOVD Matrix_drainedWidth(R4), R4
	SUB  R4, R5
	CBZ  R3, done

row:
	MOVD R4, R1

sixteen:
	VLD1   (R0), [V0.B16]
	STP.P  (ZR, ZR), 16(R0)
	VUXTL  V0.B8, V1.H8
	VUXTL2 V0.B16, V2.H8
	VUXTL  V1.H4, V4.S4
	VUXTL2 V1.H8, V5.S4
	VUXTL  V2.H4, V6.S4
	VUXTL2 V2.H8, V7.S4
	VST1.P [V4.B16, V5.B16, V6.B16, V7.B16], 64(R2)
	SUB    $16, R1
	CBNZ   R1, sixteen
	ADD    R5, R0
	SUB    R4, R3
	CBNZ   R3, row

done:
	RET

// The loops over links are scalar: NEON cannot gather. R0 x, R1 y, R2 link, R3 links left, R8 z or 0
//
// FOLLOW sets R6 to the X of the next link, and R7 to the sum of its minor entries.
#define FOLLOW \
	LDPW.P Link__size(R2), (R6, R9); \
	MOVHU  (R1)(R9<<1), R7;          \
	CBZ    R8, 3(PC);                \
	MOVHU  (R8)(R9<<1), R9;          \
	ADD    R9, R7

TEXT ·neonWeigh(SB), NOSPLIT, $0-104
	MOVD x_base+0(FP), R0
	MOVD y_base+24(FP), R1
	MOVD z_base+48(FP), R8
	MOVD links_base+72(FP), R2
	MOVD links_len+80(FP), R3
	MOVD ZR, R5
	CBZ  R3, done

link:
	FOLLOW
	MOVWU (R0)(R6<<2), R6
	MADD  R6, R5, R7, R5
	SUB   $1, R3
	CBNZ  R3, link

done:
	MOVD R5, ret+96(FP)
	RET

TEXT ·neonSpread(SB), NOSPLIT, $0-100
	MOVD x_base+0(FP), R0
	MOVD y_base+24(FP), R1
	MOVD z_base+48(FP), R8
	MOVD links_base+72(FP), R2
	MOVD links_len+80(FP), R3
	MOVW factor+96(FP), R5
	CBZ  R3, done

link:
	FOLLOW
	MOVWU (R0)(R6<<2), R9
	MADDW R5, R9, R7, R9
	MOVW  R9, (R0)(R6<<2)
	SUB   $1, R3
	CBNZ  R3, link

done:
	RET

TEXT ·neonNarrow(SB), NOSPLIT, $0-52
	MOVD  lower_base+0(FP), R0
	MOVD  counts_base+24(FP), R1
	MOVD  counts_len+32(FP), R2
	VMOVI $0, V4.B16
	CBZ   R2, done

counts:
	VLD1.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	INTO(VORR, V0, V1, V2, V3, V4, V4, V4, V4)
	VUZP1  V1.H8, V0.H8, V0.H8
	VUZP1  V3.H8, V2.H8, V1.H8
	VST1.P [V0.B16, V1.B16], 32(R0)
	SUB    $const_drainStep, R2
	CBNZ   R2, counts

done:
	UNION(V4, V4, V4, V4, R3)
	ORR  R3>>32, R3
	MOVW R3, ret+48(FP)
	RET

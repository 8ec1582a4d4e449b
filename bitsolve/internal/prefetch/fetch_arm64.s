//go:build !purego

#include "textflag.h"

// func fetch(base unsafe.Pointer, indexes []int, origin, stride, beyond int)
TEXT ·fetch(SB), NOSPLIT, $0-56
	MOVD base+0(FP), R0
	MOVD indexes_base+8(FP), R1
	MOVD indexes_len+16(FP), R2
	MOVD origin+32(FP), R3
	MOVD stride+40(FP), R4
	MOVD beyond+48(FP), R6
	CBZ  R2, done

next:
	MOVD.P 8(R1), R5
	MADD   R4, R3, R5, R5 // origin + index × stride
	ADD    R5->3, R0, R5
	PRFM   (R5), PLDL1KEEP
	ADD    R6, R5
	PRFM   (R5), PLDL1KEEP
	SUB    $1, R2
	CBNZ   R2, next

done:
	RET

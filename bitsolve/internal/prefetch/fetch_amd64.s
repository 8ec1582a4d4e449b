//go:build !purego

#include "textflag.h"

// func fetch(base unsafe.Pointer, indexes []int, origin, stride, beyond int)
TEXT ·fetch(SB), NOSPLIT, $0-56
	MOVQ  base+0(FP), DI
	MOVQ  indexes_base+8(FP), SI
	MOVQ  indexes_len+16(FP), CX
	MOVQ  origin+32(FP), DX
	MOVQ  stride+40(FP), BX
	MOVQ  beyond+48(FP), R8
	ADDQ  DI, R8
	LEAQ  (SI)(CX*8), SI
	NEGQ  CX               // so that it counts up to 0
	JZ    done

next:
	MOVQ       (SI)(CX*8), AX
	IMULQ      BX, AX
	ADDQ       DX, AX
	SARQ       $3, AX
	PREFETCHT0 (DI)(AX*1)
	PREFETCHT0 (R8)(AX*1)
	INCQ       CX
	JNZ        next

done:
	RET

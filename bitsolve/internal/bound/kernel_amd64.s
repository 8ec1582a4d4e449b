//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define ONE       Y15
#define LIGHTEST  Y14
#define FRACTION  Y13
#define BACKWARD  Y12
#define MANTISSAS Y11
#define EXPONENTS Y10

#define SPREAD(bits, X, Y) MOVL $bits, AX; VMOVD AX, X; VPBROADCASTD X, Y

// There is a block at least, and each has a term.

// CLAMP gives the ceiling for a NaN.
#define CLAMP(at, Y) VMINPS scaler_ceilings(DI)(at*1), Y, Y; VMAXPS LIGHTEST, Y, Y

// func fillBasesInAVX2(s *scaler)
TEXT ·fillBasesInAVX2(SB), NOSPLIT, $0-8
	MOVQ s+0(FP), DI
	SPREAD(127, X15, Y15)
	SPREAD(127-const_baseRange, X14, Y14)
	SPREAD(127+const_baseRange, X13, Y13)
	LEAQ  ·laneMasks(SB), R10
	XORL  SI, SI
	MOVQ  scaler_blocks(DI), R8
	MOVQ  scaler_blocks+8(DI), R9
	IMULQ $block__size, R9
	ADDQ  R8, R9

block:
	MOVL   block_at(R8), AX
	MOVL   block_end(R8), R11
	VPADDD scaler_powers(DI)(AX*1), Y15, Y0

term:
	MOVWLZX      scaler_terms(DI)(SI*1), BX
	MOVWLZX      scaler_terms+2(DI)(SI*1), AX
	MOVWLZX      scaler_terms+4(DI)(SI*1), DX
	MOVWLZX      scaler_terms+6(DI)(SI*1), CX
	VPBROADCASTD scaler_powers(DI)(CX*1), Y1
	VPADDD       scaler_powers(DI)(AX*1), Y0, Y2
	VPADDD       scaler_powers(DI)(DX*1), Y1, Y1
	VPADDD       Y2, Y1, Y1
	VPMAXSD      Y14, Y1, Y1
	VPMINSD      Y13, Y1, Y1
	VPSLLD       $23, Y1, Y1
	VPAND        (R10)(BX*1), Y1, Y1
	VMOVDQU      Y1, scaler_bases(DI)(SI*4)
	ADDQ         $8, SI
	CMPQ         SI, R11
	JB           term

	ADDQ $block__size, R8
	CMPQ R8, R9
	JB   block
	VZEROUPPER
	RET

// func roundInAVX2(s *scaler, momentum float32)
TEXT ·roundInAVX2(SB), NOSPLIT, $0-12
	MOVQ s+0(FP), DI
	SPREAD(0x3f800000, X15, ONE)
	SPREAD(0x33800000, X14, LIGHTEST)
	SPREAD(0x007fffff, X13, FRACTION)
	MOVQ      $0x0001020304050607, AX
	VMOVQ     AX, X12
	VPMOVZXBD X12, BACKWARD
	VMOVAPS   ONE, MANTISSAS
	VPXOR     EXPONENTS, EXPONENTS, EXPONENTS

	// R8 runs over the blocks, up to R9.
	MOVQ  scaler_blocks(DI), R8
	MOVQ  scaler_blocks+8(DI), R9
	IMULQ $block__size, R9
	ADDQ  R8, R9

	VBROADCASTSS momentum+8(FP), Y0
	VADDPS       Y0, ONE, Y8
	VSUBPS       Y0, ONE, Y9

carry:
	MOVL        block_at(R8), AX
	VMOVUPS     scaler_factors(DI)(AX*1), Y0
	VMULPS      scaler_previous(DI)(AX*1), Y9, Y1
	VMULPS      scaler_previous(DI)(AX*1), Y8, Y2
	VFMADD231PS Y0, Y8, Y1
	VFMADD231PS Y0, Y9, Y2
	VMOVUPS     Y0, scaler_previous(DI)(AX*1)
	VDIVPS      Y2, Y1, Y1
	VMULPS      Y1, Y0, Y0
	CLAMP(AX, Y0)
	VMOVUPS     Y0, scaler_factors(DI)(AX*1)
	ADDQ        $block__size, R8
	CMPQ        R8, R9
	JB          carry

	// SI runs over the terms.
	MOVQ scaler_blocks(DI), R8
	XORL SI, SI

block:
	MOVL   block_end(R8), R11
	VXORPS Y0, Y0, Y0
	PCALIGN $32

term:
	// sums += own * (first * second * base)
	MOVWLZX      scaler_terms+2(DI)(SI*1), AX
	MOVL         scaler_terms+4(DI)(SI*1), CX
	MOVWLZX      CX, DX
	SHRL         $16, CX
	VMOVUPS      scaler_factors(DI)(DX*1), Y1
	VMULPS       scaler_factors(DI)(AX*1), Y1, Y1
	VMULPS       scaler_bases(DI)(SI*4), Y1, Y1
	VBROADCASTSS scaler_factors(DI)(CX*1), Y2
	VFMADD231PS  Y1, Y2, Y0
	ADDQ         $8, SI
	CMPQ         SI, R11
	JB           term

	MOVL    block_at(R8), AX
	MOVL    block_mirror(R8), BX
	VDIVPS  Y0, ONE, Y0
	CLAMP(AX, Y0)
	VMOVUPS Y0, scaler_factors(DI)(AX*1)
	VPERMPS Y0, BACKWARD, Y1
	VMOVUPS Y1, scaler_factors(DI)(BX*1)
	VPSRLD  $23, Y0, Y1
	VPADDD  Y1, EXPONENTS, EXPONENTS
	VANDPS  FRACTION, Y0, Y0
	VORPS   ONE, Y0, Y0
	VMULPS  Y0, MANTISSAS, MANTISSAS
	ADDQ    $block__size, R8
	CMPQ    R8, R9
	JB      block

	VMOVUPS MANTISSAS, scaler_mantissas(DI)
	VMOVDQU EXPONENTS, scaler_exponents(DI)
	VZEROUPPER
	RET

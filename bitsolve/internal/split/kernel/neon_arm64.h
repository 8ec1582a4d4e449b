// Macros for the NEON kernels. Their loops are those that _asm generates for x86, whose
// comments give them in outline. A Vector is four registers in a row.

#define VECTOR 64

#define LOAD(at, a, b, c, d) VLD1 (at), [a.B16, b.B16, c.B16, d.B16]
#define STORE(a, b, c, d, at) VST1 [a.B16, b.B16, c.B16, d.B16], (at)

// INTO applies an operation to two Vectors, with the result in the second.
#define INTO(op, a, b, c, d, w, x, y, z) \
	op a.B16, w.B16, w.B16; \
	op b.B16, x.B16, x.B16; \
	op c.B16, y.B16, y.B16; \
	op d.B16, z.B16, z.B16

#define CLEAR(a, b, c, d) \
	VMOVI $0, a.B16; \
	VMOVI $0, b.B16; \
	VMOVI $0, c.B16; \
	VMOVI $0, d.B16

// UNION sets r to the OR of the words of a Vector. It spoils V24, V25 and R15.
#define UNION(a, b, c, d, r) \
	VORR a.B16, b.B16, V24.B16;     \
	VORR c.B16, d.B16, V25.B16;     \
	VORR V25.B16, V24.B16, V24.B16; \
	VMOV V24.D[0], r;               \
	VMOV V24.D[1], R15;             \
	ORR  R15, r

// SWAP_BITS exchanges the bits of y under a mask with those of x just above it. It spoils V24 and V25.
#define SWAP_BITS(x, y, distance, mask) \
	VUSHR $distance, x.B16, V24.B16; \
	VSHL  $distance, y.B16, V25.B16; \
	VBIT  mask.B16, V24.B16, y.B16;  \
	VBIF  mask.B16, V25.B16, x.B16

// Go's assembler lacks these three. They take the numbers of registers, in its order.
#define USHL_D2(m, n, d) WORD $(0x6ee04400 | m<<16 | n<<5 | d)
#define MUL_S4(m, n, d) WORD $(0x4ea09c00 | m<<16 | n<<5 | d)
#define CLZ_S4(n, d) WORD $(0x6ea04800 | n<<5 | d)

#define TABLE (const_maxColumns*const_maxColumns*VECTOR)

// FIND_TABLES sets R19 to R22.
#define FIND_TABLES(s) \
	ADD $scratch_tables, s, R19; \
	ADD $TABLE, R19, R20;        \
	ADD $TABLE, R20, R21;        \
	ADD $TABLE, R21, R22

// ENTRY sets R15 to the address of the entry that the placement R14 has in a table.
#define ENTRY(number, table) \
	UBFX $(const_entryShift+8*number), R14, $8, R15; \
	ADD  R15<<6, table, R15

#define AND_ENTRY(number, table, a, b, c, d) \
	ENTRY(number, table);          \
	LOAD(R15, V24, V25, V26, V27); \
	INTO(VAND, V24, V25, V26, V27, a, b, c, d)

// FITn sets a Vector to the lanes that fit the placement i places after R0, with n tables.
#define FIT1(i, a, b, c, d) MOVD (8*i)(R0), R14; ENTRY(0, R19); LOAD(R15, a, b, c, d)
#define FIT2(i, a, b, c, d) FIT1(i, a, b, c, d); AND_ENTRY(1, R20, a, b, c, d)
#define FIT3(i, a, b, c, d) FIT2(i, a, b, c, d); AND_ENTRY(2, R21, a, b, c, d)
#define FIT4(i, a, b, c, d) FIT3(i, a, b, c, d); AND_ENTRY(3, R22, a, b, c, d)

// WIDE_PART marks an entry of a matrix as widened, and gives the address of its wide part.
#define WIDE_PART(m, entry, wide) \
	MOVD Matrix_widened(m), R15; \
	ADD  entry>>6, R15;          \
	MOVD $1, wide;               \
	MOVB wide, (R15);            \
	MOVD Matrix_wide(m), wide;   \
	ADD  entry<<2, wide

package kernel

// Transpose mirrors a 64×64 bit matrix, by swapping ever smaller corners. It takes eight rows at a time,
// which stay in registers for three sizes of corner.
func Transpose(m *[64]uint64) {
	for i := range 8 {
		a, b, c, d, e, f, g, h := m[i], m[i+8], m[i+16], m[i+24], m[i+32], m[i+40], m[i+48], m[i+56]
		a, e, b, f = swapTwice(a, e, b, f, 32, 0x00000000ffffffff)
		c, g, d, h = swapTwice(c, g, d, h, 32, 0x00000000ffffffff)
		a, c, b, d = swapTwice(a, c, b, d, 16, 0x0000ffff0000ffff)
		e, g, f, h = swapTwice(e, g, f, h, 16, 0x0000ffff0000ffff)
		m[i], m[i+8], m[i+16], m[i+24] = swapTwice(a, b, c, d, 8, 0x00ff00ff00ff00ff)
		m[i+32], m[i+40], m[i+48], m[i+56] = swapTwice(e, f, g, h, 8, 0x00ff00ff00ff00ff)
	}
	for i := 0; i < len(m); i += 8 {
		r := (*[8]uint64)(m[i:])
		a, e, b, f := swapTwice(r[0], r[4], r[1], r[5], 4, 0x0f0f0f0f0f0f0f0f)
		c, g, d, h := swapTwice(r[2], r[6], r[3], r[7], 4, 0x0f0f0f0f0f0f0f0f)
		a, c, b, d = swapTwice(a, c, b, d, 2, 0x3333333333333333)
		e, g, f, h = swapTwice(e, g, f, h, 2, 0x3333333333333333)
		r[0], r[1], r[2], r[3] = swapTwice(a, b, c, d, 1, 0x5555555555555555)
		r[4], r[5], r[6], r[7] = swapTwice(e, f, g, h, 1, 0x5555555555555555)
	}
}

// swapTwice exchanges the bits of b under a mask with those of a just above it, and likewise for d and c.
func swapTwice(a, b, c, d uint64, distance uint, mask uint64) (_, _, _, _ uint64) {
	first, second := (a>>distance^b)&mask, (c>>distance^d)&mask
	return a ^ first<<distance, b ^ first, c ^ second<<distance, d ^ second
}

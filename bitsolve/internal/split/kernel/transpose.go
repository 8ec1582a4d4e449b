package kernel

// Transpose mirrors a 64×64 bit matrix, by swapping ever smaller corners.
func Transpose(m *[64]uint64) {
	for size, low := uint(32), uint64(1)<<32-1; size > 0; size, low = size/2, low^low<<(size/2) {
		for i := uint(0); i < 64; i = (i + size + 1) &^ size {
			upper, lower := &m[i], &m[(i+size)&63]
			difference := (*upper>>(size&63) ^ *lower) & low
			*upper ^= difference << (size & 63)
			*lower ^= difference
		}
	}
}

package bound

import (
	"math"
	"math/bits"
)

var goKernel = kernel{fillBasesInGo, roundInGo}

// lines returns the indices in a term.
func (t term) lines() (own, first, second int) {
	return int(t>>48) / floatBytes, int(uint16(t>>32)) / floatBytes, int(uint16(t>>16)) / floatBytes
}

func fillBasesInGo(s *scaler) {
	i := 0
	for _, b := range s.blocks {
		for ; i < int(b.end/8); i++ {
			own, first, second := s.terms[i].lines()
			s.bases[i] = [lanes]float32{}
			for mask := uint8(s.terms[i] >> maskShift); mask != 0; mask &= mask - 1 {
				lane := bits.TrailingZeros8(mask) % lanes
				power := s.powers[own] + s.powers[first+lane] + s.powers[second+lane] + s.powers[int(b.at/floatBytes)+lane]
				s.bases[i][lane] = math.Float32frombits(uint32(127+min(max(power, -baseRange), baseRange)) << 23)
			}
		}
	}
}

// roundInGo first carries each factor on by a share of its last change, in proportion.
func roundInGo(s *scaler, momentum float32) {
	for _, b := range s.blocks {
		for i := b.at / floatBytes; i < b.at/floatBytes+lanes; i++ {
			now, before := s.factors[i], s.previous[i]
			carried := now * (((1+momentum)*now + (1-momentum)*before) / ((1-momentum)*now + (1+momentum)*before))
			s.factors[i], s.previous[i] = clamp(carried, s.ceilings[i]), now
		}
	}
	s.mantissas, s.exponents = [lanes]float32{1, 1, 1, 1, 1, 1, 1, 1}, [lanes]int32{}
	i := 0
	for _, b := range s.blocks {
		var s0, s1, s2, s3, s4, s5, s6, s7 float32 // an array would stay in memory
		for ; i < int(b.end/8); i++ {
			own, first, second := s.terms[i].lines()
			f, x, y, base := s.factors[own], (*[lanes]float32)(s.factors[first:]), (*[lanes]float32)(s.factors[second:]), &s.bases[i]
			s0, s1, s2, s3 = s0+x[0]*y[0]*base[0]*f, s1+x[1]*y[1]*base[1]*f, s2+x[2]*y[2]*base[2]*f, s3+x[3]*y[3]*base[3]*f
			s4, s5, s6, s7 = s4+x[4]*y[4]*base[4]*f, s5+x[5]*y[5]*base[5]*f, s6+x[6]*y[6]*base[6]*f, s7+x[7]*y[7]*base[7]*f
		}
		for lane, sum := range [lanes]float32{s0, s1, s2, s3, s4, s5, s6, s7} {
			line := int(b.at/floatBytes) + lane
			factor := clamp(1/sum, s.ceilings[line])
			s.factors[line], s.factors[int(b.mirror/floatBytes)+lanes-1-lane] = factor, factor
			s.exponents[lane] += int32(math.Float32bits(factor) >> 23)
			s.mantissas[lane] *= math.Float32frombits(math.Float32bits(factor)&(1<<23-1) | 127<<23)
		}
	}
}

func clamp(factor, ceiling float32) float32 {
	if !(factor < ceiling) { // also if it is NaN
		return ceiling
	} else if factor < 1.0/factorRange {
		return 1.0 / factorRange
	}
	return factor
}

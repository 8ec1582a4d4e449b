package grid

import (
	"math"
	"testing"
)

// releasedWork has, for each n from 1, what 604d3e6 gave: the sum of the records' sizes, and their sum with
// the factor 1 + position%97, which also notices work that has moved from one record to another.
var releasedWork = [MaxN][2]float64{
	{2.5106e-07, 2.5106e-07},
	{0, 0},
	{0, 0},
	{1.02912e-06, 2.05824e-06},
	{2.36046237441e-06, 3.7992013205e-06},
	{2.07289186287e-06, 4.14578372575e-06},
	{1.01328654596e-05, 2.94785997167e-05},
	{1.53370185265e-05, 4.8578732133e-05},
	{5.91141738543e-05, 0.000281840114205},
	{4.18922566996e-05, 0.000162114055815},
	{0.000342989995251, 0.00286577707641},
	{0.000444516243525, 0.00414218253558},
	{0.00244741701295, 0.0451358544585},
	{0.00244567572896, 0.0273163891291},
	{0.0210369808881, 0.908056063823},
	{0.0342182159725, 1.00481032903},
	{0.222418775106, 10.8686473899},
	{0.349247705402, 17.2125547322},
	{3.36441939702, 172.085747496},
	{9.01501856351, 391.202166024},
	{73.7673935234, 3690.57257464},
	{200.633415085, 9111.18837682},
	{2340.52705872, 114528.449025},
	{8824.7700809, 419189.162315},
	{92707.2458164, 4518649.73969},
	{307893.309375, 15335126.4974},
	{4212176.45304, 205994191.057},
	{19329055.1206, 948529372.902},
	{213296357.916, 10460863031.9},
	{745072217.269, 36529018964.4},
	{15363237680, 752852677366},
	{58057018744.7, 2.84430372885e+12},
}

func TestWorkNeverChanges(t *testing.T) {
	const tolerance = 1e-9 // arm64 fuses multiplications with additions, which changes the last bits
	for i, want := range releasedWork {
		var got [2]float64
		work := Work(i + 1)
		for position, record := range Records(i + 1) {
			got[0], got[1] = got[0]+work[record], got[1]+work[record]*float64(1+position%97)
		}
		if !(math.Abs(got[0]-want[0]) <= tolerance*want[0] && math.Abs(got[1]-want[1]) <= tolerance*want[1]) {
			t.Errorf("n = %d: the sums are %v, and were released as %v", i+1, got, want)
		}
	}
}

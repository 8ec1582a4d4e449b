package bitsolve

import "math/big"

// PublishedCount returns the number of solutions that the literature gives for
// n (OEIS A000170, known up to n = 27). It is there to check results against:
// no count in this package is ever taken from it.
func PublishedCount(n int) (count *big.Int, known bool) {
	if n < 1 || n > len(published) {
		return nil, false
	}
	return big.NewInt(published[n-1].all), true
}

// PublishedUniqueCount is like [PublishedCount] for the solutions that are
// distinct under rotation and reflection (OEIS A002562).
func PublishedUniqueCount(n int) (count *big.Int, known bool) {
	if n < 1 || n > len(published) {
		return nil, false
	}
	return big.NewInt(published[n-1].unique), true
}

var published = [...]struct{ all, unique int64 }{
	{1, 1},                                  // n = 1
	{0, 0},                                  // n = 2
	{0, 0},                                  // n = 3
	{2, 1},                                  // n = 4
	{10, 2},                                 // n = 5
	{4, 1},                                  // n = 6
	{40, 6},                                 // n = 7
	{92, 12},                                // n = 8
	{352, 46},                               // n = 9
	{724, 92},                               // n = 10
	{2680, 341},                             // n = 11
	{14200, 1787},                           // n = 12
	{73712, 9233},                           // n = 13
	{365596, 45752},                         // n = 14
	{2279184, 285053},                       // n = 15
	{14772512, 1846955},                     // n = 16
	{95815104, 11977939},                    // n = 17
	{666090624, 83263591},                   // n = 18
	{4968057848, 621012754},                 // n = 19
	{39029188884, 4878666808},               // n = 20
	{314666222712, 39333324973},             // n = 21
	{2691008701644, 336376244042},           // n = 22
	{24233937684440, 3029242658210},         // n = 23
	{227514171973736, 28439272956934},       // n = 24
	{2207893435808352, 275986683743434},     // n = 25
	{22317699616364044, 2789712466510289},   // n = 26
	{234907967154122528, 29363495934315694}, // n = 27
}

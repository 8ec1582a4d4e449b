package bitsolve

import "math/big"

// PublishedCount returns the number of solutions that others have published for n, which they have up to
// n = 29. It is there to check results against: no count in this package is ever taken from it.
//
// Up to n = 27 the counts are those of OEIS A000170. Those for 28 and 29 were found on GPUs in 2026, and
// have had no peer review: 28 by both peterallenwebb/pnqueens and SergeyChere/colorsplit-nqueens, and 29 by
// the former alone. See [PublishedRestsOnOneRun].
func PublishedCount(n int) (count *big.Int, known bool) {
	if n < 1 || n > len(published) {
		return nil, false
	}
	return new(big.Int).SetString(published[n-1].all, 10)
}

// PublishedUniqueCount is like [PublishedCount] for the solutions that are distinct under rotation and
// reflection. Up to n = 27 the counts are those of OEIS A002562. Those for 28 and 29 are not published: they follow
// from the count of all solutions and those of the symmetric ones (OEIS A032522 and A033148), by Burnside's lemma.
func PublishedUniqueCount(n int) (count *big.Int, known bool) {
	if n < 1 || n > len(published) {
		return nil, false
	}
	return new(big.Int).SetString(published[n-1].unique, 10)
}

// PublishedSymmetricCount is like [PublishedCount] for the result of [CountSymmetric]. The counts are those of
// OEIS A032522 and A033148.
func PublishedSymmetricCount(n int, turn Turn) (count *big.Int, known bool) {
	if n < 1 || n > len(publishedSymmetric[turn]) {
		return nil, false
	}
	return big.NewInt(publishedSymmetric[turn][n-1]), true
}

// PublishedRestsOnOneRun reports whether the published counts for n come from a single run that nobody has
// repeated, as those for n = 29 do. If a count differs from such a figure, either may be the wrong one.
func PublishedRestsOnOneRun(n int) bool { return n == 29 }

// published has the counts as text, since the last does not fit in 64 bits.
var published = [...]struct{ all, unique string }{
	{"1", "1"},                                      // n = 1
	{"0", "0"},                                      // n = 2
	{"0", "0"},                                      // n = 3
	{"2", "1"},                                      // n = 4
	{"10", "2"},                                     // n = 5
	{"4", "1"},                                      // n = 6
	{"40", "6"},                                     // n = 7
	{"92", "12"},                                    // n = 8
	{"352", "46"},                                   // n = 9
	{"724", "92"},                                   // n = 10
	{"2680", "341"},                                 // n = 11
	{"14200", "1787"},                               // n = 12
	{"73712", "9233"},                               // n = 13
	{"365596", "45752"},                             // n = 14
	{"2279184", "285053"},                           // n = 15
	{"14772512", "1846955"},                         // n = 16
	{"95815104", "11977939"},                        // n = 17
	{"666090624", "83263591"},                       // n = 18
	{"4968057848", "621012754"},                     // n = 19
	{"39029188884", "4878666808"},                   // n = 20
	{"314666222712", "39333324973"},                 // n = 21
	{"2691008701644", "336376244042"},               // n = 22
	{"24233937684440", "3029242658210"},             // n = 23
	{"227514171973736", "28439272956934"},           // n = 24
	{"2207893435808352", "275986683743434"},         // n = 25
	{"22317699616364044", "2789712466510289"},       // n = 26
	{"234907967154122528", "29363495934315694"},     // n = 27
	{"2564269152506723832", "320533644219711383"},   // n = 28
	{"28898919943828158328", "3612364993428540121"}, // n = 29
}

var publishedSymmetric = map[Turn][]int64{
	HalfTurn: {
		1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184, 144620, 375664,
		1250692, 3581240, 11675080, 34132592, 115718268, 320403024, 1250901440, 3600075088,
	},
	QuarterTurn: {1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328, 3264, 0, 0, 32896, 43776},
}

//go:build !purego

package kernel

// Every arm64 CPU that Go runs on has NEON.
func vectorSets() []InstructionSet { return []InstructionSet{neon.named("neon")} }

var neon = loops{
	fillTables: neonFillTables, filter: neonFilter, addCounts: neonAddCounts, addFits: neonAddFits,
	drainNarrow: neonDrain, weigh: neonWeigh,
	countGroups: [...]groupCounter{neonCount1, neonCount2, neonCount3, neonCount4, neonCount5, neonCount6},
	findFits:    [...]fitFinder{neonFind1, neonFind2, neonFind3, neonFind4, neonFind5, neonFind6},
}

// untaggedFirst has, for each choice of tagged ones among four placements, the order of
// bytes that moves the others to the front.
//
//nolint:unused // The assembly reads it.
var untaggedFirst = func() (orders [16][32]uint8) {
	for tagged := range orders {
		order := orders[tagged][:0]
		for b := range uint8(32) {
			if tagged>>(b/8)&1 == 0 {
				order = append(order, b)
			}
		}
	}
	return orders
}()

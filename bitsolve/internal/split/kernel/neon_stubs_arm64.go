//go:build !purego

package kernel

//go:noescape
func neonFillTables(s *scratch, planes []Vector, rows []Row)

//go:noescape
func neonFilter(s *scratch, to []Placement, toEnds []uint32, from []Placement, ends []uint32, tags uint64) int

//go:noescape
func neonCount1(s *scratch, placements []Placement, start uint32, ends []uint32, ahead *rowsAhead) (carried uint64)

//go:noescape
func neonCount2(s *scratch, placements []Placement, start uint32, ends []uint32, ahead *rowsAhead) (carried uint64)

//go:noescape
func neonCount3(s *scratch, placements []Placement, start uint32, ends []uint32, ahead *rowsAhead) (carried uint64)

//go:noescape
func neonCount4(s *scratch, placements []Placement, start uint32, ends []uint32, ahead *rowsAhead) (carried uint64)

//go:noescape
func neonAddCounts(s *scratch, groups int, rows *[Lanes]uint16, m *Matrix, first int)

//go:noescape
func neonDrain(dst []uint32, narrow []uint8, m *Matrix)

//go:noescape
func neonWeigh(x []uint32, y, z []uint16, links []Link) uint64

//go:noescape
func neonSpread(x []uint32, y, z []uint16, links []Link, factor uint32)

//go:noescape
func neonNarrow(lower []uint16, counts []uint32) uint32

//go:noescape
func neonMerge(found []uint64, uppers *Halves, lowers *Halves, matches []Match) int

//go:noescape
func neonDivide(list []Word, room []Word, diagonal uint) int

//go:noescape
func neonSpare(list []Word, room []Word, diagonal uint) int

//go:noescape
func neonUnpack(to *unpacked, words []Word, step uint32, start uint32, first uint)

//go:noescape
func neonSlice(s *joinScratch, lanes int)

//go:noescape
func neonFindHits(s *joinScratch, streamed int, waiting []uint32, narrow []uint16) int

//go:noescape
func neonListPairs(s *joinScratch, hits int) int

//go:noescape
func neonIndexPairs(s *joinScratch, pairs int, narrow []uint16) int

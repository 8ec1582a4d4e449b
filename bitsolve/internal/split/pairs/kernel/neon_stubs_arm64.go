//go:build !purego

package kernel

//go:noescape
func neonFillTables(s *scratch, planes []Vector, rows []Row)

//go:noescape
func neonFilter(s *scratch, to []Placement, toEnds []uint32, from []Placement, ends []uint32, tags uint64) int

//go:noescape
func neonCount1(s *scratch, placements []Placement, start uint32, ends []uint32) (carried uint64)

//go:noescape
func neonCount2(s *scratch, placements []Placement, start uint32, ends []uint32) (carried uint64)

//go:noescape
func neonCount3(s *scratch, placements []Placement, start uint32, ends []uint32) (carried uint64)

//go:noescape
func neonCount4(s *scratch, placements []Placement, start uint32, ends []uint32) (carried uint64)

//go:noescape
func neonCount5(s *scratch, placements []Placement, start uint32, ends []uint32) (carried uint64)

//go:noescape
func neonCount6(s *scratch, placements []Placement, start uint32, ends []uint32) (carried uint64)

//go:noescape
func neonAddCounts(s *scratch, groups int, rows *[Lanes]uint16, m *Matrix, first int)

//go:noescape
func neonFind1(s *scratch, placements []Placement)

//go:noescape
func neonFind2(s *scratch, placements []Placement)

//go:noescape
func neonFind3(s *scratch, placements []Placement)

//go:noescape
func neonFind4(s *scratch, placements []Placement)

//go:noescape
func neonFind5(s *scratch, placements []Placement)

//go:noescape
func neonFind6(s *scratch, placements []Placement)

//go:noescape
func neonAddFits(s *scratch, placements []Placement, rows *[Lanes]uint16, m *Matrix) int

//go:noescape
func neonDrain(dst []uint32, narrow []uint8, m *Matrix)

//go:noescape
func neonWeigh(x, y, z []uint32, links []Link) (high, low uint64)

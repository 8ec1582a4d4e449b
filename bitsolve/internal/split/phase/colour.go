package phase

import "example.com/nqueens/bitsolve/internal/split/grid"

// A Role tells the two colours of a phase apart by their numbers of queens.
type Role int

// The major colour has at least as many queens as the minor one.
const (
	Minor Role = iota
	Major
)

// A shade tells the two colours apart by their squares.
type shade int

const (
	dark  shade = iota // row + column is even
	light              // row + column is odd
)

// A Colour is the queens on the dark squares, or those on the light ones, in one phase.
type Colour struct {
	Shapes
	// Sizes is the number of its queens in even rows, and in odd rows.
	Sizes [2]int
	// Allowed has a mask of the usable columns for each row if the colour is Fixed, and is nil otherwise.
	Allowed []uint64

	shade shade
}

func newColour(n grid.Side, s shade, darkSizes [2]int, forced forcing, tuning Tuning) *Colour {
	c := &Colour{Shapes: Shapes{n, forced.binds(s), tuning.upends()}, Sizes: darkSizes, shade: s}
	if c.Fixed {
		c.Allowed = forced.allowed
	}
	if s == light {
		c.Sizes = [2]int{n.Width(even) - darkSizes[even], n.Width(odd) - darkSizes[odd]}
	}
	return c
}

// Queens returns the number of the colour's queens.
func (c *Colour) Queens() int { return c.Sizes[even] + c.Sizes[odd] }

// ColumnParity returns the parity of the columns in which rows of some parity have this colour.
func (c *Colour) ColumnParity(rows grid.Parity) grid.Parity { return rows ^ grid.Parity(c.shade) }

// Own takes the lines of one parity that hold a dark queen, and returns those that hold a queen of
// this colour. For the light colour they are the other lines.
func (c *Colour) Own(p grid.Parity, darkLines grid.Set) grid.Set {
	if c.shade == dark {
		return darkLines
	}
	return darkLines.Complement(c.Width(p))
}

// Counted takes the rows, or the columns, that hold a dark queen. It returns the lines on which this
// colour is counted for them: the representative of the shape of its own lines.
func (c *Colour) Counted(darkLines grid.Lines) grid.Lines {
	if c.shade == dark {
		return c.representative(darkLines)
	}
	return c.representative(darkLines.Others(c.Side))
}

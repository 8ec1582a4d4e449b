package pairs

import (
	"context"
	"math/bits"

	"example.com/nqueens/bitsolve/internal/buffer"
	"example.com/nqueens/bitsolve/internal/split/grid"
	"example.com/nqueens/bitsolve/internal/split/kernel"
	"example.com/nqueens/bitsolve/internal/split/subboard"
)

// A Colour is the two sub-boards of a colour, with a number of queens on each.
type Colour struct {
	sliced, streamed *subboard.Board
	format           *streamFormat
}

// MaxCounted is the most queens on each sub-board of a Colour. An entry of its matrix is at most 8!·8! < 2^31.
const MaxCounted = kernel.MaxRows

// NewColour takes the sub-board that gives the lanes, and the one that is streamed.
func NewColour(sliced, streamed *subboard.Board, streamedQueens int) *Colour {
	return &Colour{sliced: sliced, streamed: streamed, format: newStreamFormat(streamed, streamedQueens)}
}

// MaxMatrixRows bounds the sets of rows in a pool times its sets of columns.
const MaxMatrixRows = 1 << 16

// Lanes is the placements on each set of rows in a pool with each of some sets of
// columns. Matrix row i*len(columns) + j counts for pool[i] and columns[j].
type Lanes struct {
	colour        *Colour
	pool, columns []grid.Set
	trees         []tree
}

func (l *Lanes) matrixRows() int { return len(l.pool) * len(l.columns) }

// Bytes is the memory that finished lanes take.
func (l *Lanes) Bytes() (total int64) {
	for _, t := range l.trees {
		total += t.bytes()
	}
	return total
}

// A Builder makes Lanes in two rounds, each in parts that may run at once. First
// every batch of matrix rows is listed. That deals its placements among the trees, by
// which of the most crowded diagonals they use. Then every tree is clustered.
type Builder struct {
	lanes        *Lanes
	dealers      int // the number of diagonals that deal; the highest bit of a tree's number is for that of rank 0
	setsPerBatch int
	batches      []batch
}

// A batch is some lanes, in the order of their trees.
type batch struct {
	ranks  []rankSet
	rows   []uint16
	starts []uint32 // of each tree's share, and the end
}

const (
	// batchLanes repays the preparing of a lister.
	batchLanes = 1 << 17
	// A tree is clustered best when it is large, and fastest when it fits the cache.
	treeLanes = 1 << 16
	// maxDealers are the bits of a byte.
	maxDealers = 8
)

// NewBuilder takes the expected number of placements in a matrix row.
func NewBuilder(c *Colour, pool, columns []grid.Set, perRow float64) *Builder {
	b := &Builder{lanes: &Lanes{colour: c, pool: pool, columns: columns}, setsPerBatch: 1 + int(batchLanes/(1+perRow))}
	b.dealers = min(dealersFor(perRow*float64(b.lanes.matrixRows())), len(c.format.diagonals))
	b.batches = make([]batch, len(pool)*b.batchesPerSet())
	b.lanes.trees = make([]tree, 1<<b.dealers)
	return b
}

func dealersFor(lanes float64) int { return min(bits.Len(uint(lanes/treeLanes)), maxDealers) }

func (b *Builder) batchesPerSet() int {
	return (len(b.lanes.columns) + b.setsPerBatch - 1) / b.setsPerBatch
}

// Batches is the number of parts in the first round.
func (b *Builder) Batches() int { return len(b.batches) }

// Trees is the number of parts in the second round.
func (b *Builder) Trees() int { return len(b.lanes.trees) }

// Lanes returns the result, which is finished after both rounds.
func (b *Builder) Lanes() *Lanes { return b.lanes }

// List does a part of the first round.
func (b *Builder) List(ctx context.Context, w *Workspace, part int) error {
	l, board := b.lanes, b.lanes.colour.sliced
	set, first := part/b.batchesPerSet(), part%b.batchesPerSet()*b.setsPerBatch
	if wanted := (listing{l.colour, board, l.pool[set]}); w.prepared != wanted {
		rows := board.Rows(wanted.rows)
		w.lister.Prepare(board, rows, board.DiagonalCodes(rows, func(diagonal uint) uint64 { return 1 << l.colour.format.rankOf[diagonal] }))
		w.prepared = wanted
	}

	w.batch = w.batch[:0]
	var ends []int
	for _, columns := range l.columns[first:min(first+b.setsPerBatch, len(l.columns))] {
		w.batch = subboard.List(w.lister, w.batch, columns)
		if err := subboard.CheckList(ctx, len(w.batch)); err != nil {
			return err
		}
		ends = append(ends, len(w.batch))
	}
	b.batches[part] = b.deal(w.batch, ends, set*len(l.columns)+first)
	return nil
}

// deal takes the lanes of some matrix rows in turn, and where each row ends.
func (b *Builder) deal(lanes []rankSet, ends []int, firstRow int) batch {
	dealt := batch{buffer.New[rankSet](len(lanes)), make([]uint16, len(lanes)), make([]uint32, b.Trees()+2)}
	shift := uint(maxDealers-b.dealers) & 15
	treeOf := func(used rankSet) int { return int(bits.Reverse8(uint8(used))) >> shift }
	for _, used := range lanes {
		dealt.starts[treeOf(used)+2]++
	}
	for i := 1; i < len(dealt.starts); i++ {
		dealt.starts[i] += dealt.starts[i-1]
	}
	start := 0
	for row, end := range ends {
		for _, used := range lanes[start:end] {
			next := &dealt.starts[treeOf(used)+1]
			place := *next
			dealt.ranks[place], dealt.rows[place], *next = used, uint16(firstRow+row), place+1
		}
		start = end
	}
	return dealt
}

// Cluster does a part of the second round.
func (b *Builder) Cluster(ctx context.Context, w *Workspace, part int) error {
	total := 0
	for _, dealt := range b.batches {
		total += int(dealt.starts[part+1] - dealt.starts[part])
	}
	w.keys, w.room = buffer.Resized(w.keys[:0], total+kernel.Slack), buffer.Resized(w.room[:0], total+kernel.Slack)
	keys := w.keys[:0]
	for _, dealt := range b.batches {
		for _, used := range dealt.ranks[dealt.starts[part]:dealt.starts[part+1]] {
			keys = append(keys, keyOf(used, len(keys)))
		}
	}
	clusters := plant(ctx, w, b.lanes.colour, keys, b.root(part))

	rests := w.room[:0] // which planting needs no more
	for _, dealt := range b.batches {
		for i := dealt.starts[part]; i < dealt.starts[part+1]; i++ {
			rests = append(rests, restOf(dealt.ranks[i], dealt.rows[i]))
		}
	}
	b.lanes.trees[part] = slice(ctx, b.lanes.colour, clusters, keys, rests)
	return ctx.Err()
}

// root returns the root of a tree. It is a child of an earlier root: the one whose number lacks its lowest bit.
// So a count filters the whole stream only once for each dealer, and not for each tree.
func (b *Builder) root(tree int) cluster {
	var root cluster
	for rank := range b.dealers {
		if tree>>(b.dealers-1-rank)&1 != 0 {
			root = root.child(b.lanes.colour, rank)
		}
	}
	return root
}

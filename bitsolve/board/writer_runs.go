package board

import (
	"context"
	"fmt"
	"strconv"
)

// A Run is a line of knight's moves: Len queens, each one row below the last and two columns to its right.
type Run struct {
	Start Square
	Len   int
}

// after returns the run without its first queens.
func (r Run) after(queens int) Run {
	return Run{Square{r.Start.Row + queens, r.Start.Col + 2*queens}, r.Len - queens}
}

// WriteRuns writes one board, or some rows of one, given as runs that each start in the row below the last. It is
// many times as fast as [Writer.WriteColumns], and writes the same text. SVG takes only a whole board.
// If ctx ends first, the text stops after a whole row, and the error is ctx.Err(). Fewer than 65,536 rows are always finished.
func (w *Writer) WriteRuns(ctx context.Context, runs []Run) error {
	if w.err == nil {
		w.err = w.checkRuns(runs)
	}
	if w.err != nil {
		return w.err
	}
	if w.format == SVG {
		return w.addToSheet(func(yield func(int) bool) {
			for _, run := range runs {
				for ; run.Len > 0; run = run.after(1) {
					if !yield(run.Start.Col) {
						return
					}
				}
			}
		})
	}
	// A reader can wait for a small board, and has no use for a part of one.
	const alwaysFinished = 1 << 16
	if last := runs[len(runs)-1]; last.Start.Row+last.Len-runs[0].Start.Row < alwaysFinished {
		ctx = context.WithoutCancel(ctx)
	}
	w.beginBoard()
	isFirst := true
	for _, run := range runs {
		for run.Len > 0 && w.err == nil {
			// Rows that fill no block go first, one by one. There is always one, so no block starts the board.
			rows := w.rowsOfOneWidth(run)
			blocks := (rows - 1) / blockRows
			for range rows - blocks*blockRows {
				w.buf, isFirst = w.appendRow(w.buf, run.Start, isFirst), false
				if run = run.after(1); len(w.buf) >= writerBuffer && !w.flushUnlessEnded(ctx) {
					return w.err
				}
			}
			w.writeBlocks(ctx, run.Start, blocks)
			run = run.after(blocks * blockRows)
		}
	}
	return w.closeBoard()
}

func (w *Writer) checkRuns(runs []Run) error {
	if len(runs) == 0 {
		return fmt.Errorf("the board has 0 rows, not %d", w.n)
	}
	row := runs[0].Start.Row
	for _, run := range runs {
		switch start := run.Start; {
		case run.Len < 1 || start.Row != row:
			return fmt.Errorf("the run at %v must start in row %d and have a queen", start, row)
		case !(Position{N: w.n}).contains(start):
			return &OffBoardError{start, w.n}
		}
		if room := min(w.n-row, (w.n-run.Start.Col-1)/2+1); run.Len > room {
			return &OffBoardError{run.after(room).Start, w.n}
		}
		row += run.Len
	}
	return nil
}

// flushUnlessEnded passes on the buffer, and reports whether writing may go on.
func (w *Writer) flushUnlessEnded(ctx context.Context) bool {
	if w.err == nil {
		w.err = ctx.Err()
	}
	return w.Flush() == nil
}

// rowsOfOneWidth counts the rows at the start of a run in which neither row nor column gains a digit.
func (w *Writer) rowsOfOneWidth(run Run) int {
	row, col := run.Start.Row+w.first, run.Start.Col+w.first
	return int(min(uint64(run.Len), toNextDigit(row), (toNextDigit(col)+1)/2))
}

// toNextDigit returns how far a number is below the next power of ten.
func toNextDigit(number int) uint64 {
	power := uint64(10)
	for power <= uint64(number) {
		power *= 10
	}
	return power - uint64(number)
}

// A block has so many rows that the next block ends its numbers in the same four digits. So the text of a block is
// made once, and each later one costs only the leading digits that change, which is little more than a byte a number.
const blockRows, keptDigits = 10_000, 4

// writeBlocks writes whole blocks of a run, whose rows must all have one width.
func (w *Writer) writeBlocks(ctx context.Context, start Square, blocks int) {
	if blocks == 0 || !w.flushUnlessEnded(ctx) {
		return
	}
	var text []byte
	for run := (Run{start, blockRows}); run.Len > 0; run = run.after(1) {
		text = w.appendRow(text, run.Start, false)
	}
	width := len(text) / blockRows
	row, col := start.Row+w.first, start.Col+w.first
	fields := []field{{first: col, step: 2, offset: len(w.text.sep)}}
	if w.format == Pairs {
		fields[0].offset += len("(") + len(strconv.Itoa(row)) + len(",")
		fields = append(fields, field{first: row, step: 1, offset: len(w.text.sep) + len("(")})
	}
	for block := 0; block < blocks && w.flushUnlessEnded(ctx); block++ {
		for i := 0; i < len(fields) && block > 0; i++ {
			fields[i].advance(text, width)
		}
		_, w.err = w.out.Write(text)
	}
}

// A field is a number that each row of a block has at the same offset in its text.
type field struct {
	first, step int // its value in the first row, and what each row adds
	offset      int
}

// advance changes the field in the text of a block, whose rows have width bytes each, to that of the next block.
func (f *field) advance(text []byte, width int) {
	var oldRoom, newRoom [20]byte
	for row := 0; row < blockRows; {
		number := f.first + row*f.step
		alike := min(blockRows-row, (blockRows-number%blockRows+f.step-1)/f.step) // rows with these leading digits
		old := strconv.AppendInt(oldRoom[:0], int64(number), 10)
		next := strconv.AppendInt(newRoom[:0], int64(number+blockRows*f.step), 10)
		rows := text[row*width : (row+alike)*width]
		for place, digit := range next[:len(next)-keptDigits] {
			if digit != old[place] {
				setEvery(rows[f.offset+place:], width, digit)
			}
		}
		row += alike
	}
	f.first += blockRows * f.step
}

func setEvery(text []byte, stride int, to byte) {
	for i := uint(0); i < uint(len(text)); i += uint(stride) {
		text[i] = to
	}
}

package bitsolve_test

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"iter"
	"math/big"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/tally"
	"example.com/nqueens/bitsolve/localsearch"
	"example.com/nqueens/bitsolve/montecarlo"
	"example.com/nqueens/bitsolve/pawns"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/reference"
)

// GUI and cgo programs call us from a goroutine that is locked to its thread, and so does any init function.
// Some of Go's machinery, such as an iter.Pull that another goroutine resumes, then kills the process.

// The split counts this size, on several workers.
const splitN = 14

var countedInInit, errInInit = bitsolve.Count(context.Background(), splitN, bitsolve.CountOptions{Threads: 3})

func TestCountWorksDuringInitialisation(t *testing.T) {
	if errInInit != nil || countedInInit.Int64() != 365596 {
		t.Errorf("got %v, %v", countedInInit, errInInit)
	}
}

func errorOf[T any](_ T, err error) error { return err }

// lastError takes a few values of a sequence, and leaves the rest.
func lastError[T any](values iter.Seq2[T, error]) (err error) {
	taken := 0
	for _, err = range values {
		if taken++; taken == 3 {
			break
		}
	}
	return err
}

type call struct {
	name string
	run  func() error
}

// everyCall has one for each exported function that can fail or that returns a sequence. The others only
// look something up. The calls are in order, since later ones read the checkpoint of an earlier one.
func everyCall(ctx context.Context, folder string) []call {
	small, _ := puzzle.New(8)
	large, _ := puzzle.New(splitN)
	_ = large.Block(0, 0)
	count, list := bitsolve.CountOptions{Threads: 3}, bitsolve.ListOptions{Threads: 3}
	first, audit := bitsolve.SolveOptions{Method: bitsolve.MethodFirst, Threads: 3}, bitsolve.AuditOptions{Samples: 2, Threads: 3}
	saving, paths := count, []string{filepath.Join(folder, "count.ckpt")}
	saving.Checkpoint = paths[0]
	whole, rough := bitsolve.Shard{Index: 0, Of: 1}, montecarlo.CountOptions{RelativeError: 0.1, Threads: 3}
	return []call{
		{"bitsolve.Count", func() (err error) {
			for _, engine := range bitsolve.Engines() {
				err = errors.Join(err, errorOf(bitsolve.Count(ctx, 9, bitsolve.CountOptions{Engine: engine, Threads: 3, Unique: true})))
			}
			return errors.Join(err, errorOf(bitsolve.Count(ctx, splitN, count)))
		}},
		{"bitsolve.CountPuzzle", func() error {
			return errorOf(bitsolve.CountPuzzle(ctx, large, bitsolve.CountOptions{Engine: bitsolve.EngineSplit, Threads: 3}))
		}},
		{"bitsolve.CountBySquare", func() error { return errorOf(bitsolve.CountBySquare(ctx, small, count)) }},
		{"bitsolve.EstimateCount", func() error { return errorOf(bitsolve.EstimateCount(ctx, splitN, count)) }},
		{"bitsolve.EstimateShard", func() error { return errorOf(bitsolve.EstimateShard(ctx, splitN, whole, count)) }},
		{"bitsolve.EstimateCluster", func() error { _, _, err := bitsolve.EstimateCluster(ctx, splitN, 2, count); return err }},
		{"bitsolve.CountShard", func() error { return bitsolve.CountShard(ctx, splitN, whole, saving) }},
		{"bitsolve.CountRecord", func() error { return errorOf(bitsolve.CountRecord(ctx, splitN, 7, 11, count)) }},
		{"bitsolve.CountSymmetric", func() error { return errorOf(bitsolve.CountSymmetric(ctx, splitN, bitsolve.HalfTurn, count)) }},
		{"bitsolve.CheckSymmetry", func() error { return errorOf(bitsolve.CheckSymmetry(ctx, 8, big.NewInt(92), big.NewInt(4))) }},
		{"bitsolve.Status", func() error { return errorOf(bitsolve.Status(ctx, paths)) }},
		{"bitsolve.Merge", func() error { return errorOf(bitsolve.Merge(ctx, paths, bitsolve.MergeOptions{Output: paths[0]})) }},
		{"bitsolve.Audit", func() error { return errorOf(bitsolve.Audit(ctx, paths[0], audit)) }},
		{"bitsolve.AuditFiles", func() error { return errorOf(bitsolve.AuditFiles(ctx, paths, audit)) }},
		{"bitsolve.Recount", func() error {
			return errorOf(bitsolve.Recount(ctx, []string{disputing(paths[0])}, saving))
		}},
		{"bitsolve.ResemblesCheckpoint", func() error { return errorOf(bitsolve.ResemblesCheckpoint(strings.NewReader("x"), 1)) }},
		{"bitsolve.Solutions", func() error { return lastError(bitsolve.Solutions(ctx, splitN, list)) }},
		{"bitsolve.PuzzleSolutions", func() error { return lastError(bitsolve.PuzzleSolutions(ctx, large, list)) }},
		{"bitsolve.NewChecklist", func() error { return errorOf(bitsolve.NewChecklist(ctx, 10, list)) }},
		{"bitsolve.NewPuzzleChecklist", func() error { return errorOf(bitsolve.NewPuzzleChecklist(ctx, small, list)) }},
		{"bitsolve.Solve", func() error { return errorOf(bitsolve.Solve(ctx, 28, first)) }},
		{"bitsolve.SolvePuzzle", func() error { return errorOf(bitsolve.SolvePuzzle(ctx, large, bitsolve.SolveOptions{Threads: 3})) }},
		{"bitsolve.Generate", func() error { _, _, err := bitsolve.Generate(ctx, 10, 1); return err }},
		{"bitsolve.Construction", func() error { return errorOf(bitsolve.Construction(8)) }},
		{"bitsolve.ConstructionRows", func() error { return errorOf(bitsolve.ConstructionRows(8, 2, 5)) }},
		{"board.NewWriter", func() error {
			columns, _ := bitsolve.Construction(8)
			w, err := board.NewWriter(io.Discard, 8, board.WriterOptions{})
			return errors.Join(err, w.WriteColumns(columns), w.Close())
		}},
		{"board.Scan", func() error { return lastError(board.Scan(strings.NewReader("1 3 0 2\n"), board.ScanOptions{})) }},
		{"board.Verify", func() error { return board.Verify(board.Board{1, 3, 0, 2}) }},
		{"board.WriteSVG", func() error {
			return board.WriteSVG(io.Discard, []board.Diagram{{Position: board.Position{N: 4}}}, board.SVGOptions{})
		}},
		{"board.WriteSharesSVG", func() error { return board.WriteSharesSVG(io.Discard, [][]float64{{1}}, nil) }},
		{"montecarlo.Count", func() error { return errorOf(montecarlo.Count(ctx, 20, rough)) }},
		{"montecarlo.CountPuzzle", func() error { return errorOf(montecarlo.CountPuzzle(ctx, large, rough)) }},
		{"montecarlo.Sample", func() error { return lastError(montecarlo.Sample(ctx, 20, 5, montecarlo.SampleOptions{})) }},
		{"montecarlo.SamplePuzzle", func() error { return lastError(montecarlo.SamplePuzzle(ctx, small, 5, montecarlo.SampleOptions{})) }},
		{"puzzle.New", func() error { return errorOf(puzzle.New(8)) }},
		{"puzzle.Read", func() error { return errorOf(puzzle.Read(strings.NewReader("Q.\n..\n"), puzzle.ReadOptions{})) }},
		{"pawns.Count", func() error { return errorOf(pawns.Count(ctx, 8, 1, pawns.Options{Threads: 3})) }},
		{"pawns.Solutions", func() error { return lastError(pawns.Solutions(ctx, 8, 1, pawns.Options{Threads: 3})) }},
		{"pawns.Solve", func() error { return errorOf(pawns.Solve(ctx, 8, 1, 1)) }},
		{"localsearch.Solve", func() error { return errorOf(localsearch.Solve(ctx, 100, localsearch.Options{})) }},
		{"localsearch.Complete", func() error { return errorOf(localsearch.Complete(ctx, large, 1)) }},
		{"localsearch.Trace", func() error {
			return localsearch.Trace(ctx, 8, localsearch.Options{}, func(localsearch.Moment) bool { return true })
		}},
		{"localsearch.Trials", func() error {
			return errorOf(localsearch.Trials(ctx, 8, localsearch.TrialOptions{Method: localsearch.HillClimb, Runs: 100, Threads: 3}))
		}},
		{"reference.Count", func() error { return errorOf(reference.Count(ctx, 6)) }},
		{"reference.New", func() error {
			solver, err := reference.New(reference.Options{N: 6})
			return errors.Join(err, errorOf(solver.Place(ctx, 6)))
		}},
		{"reference.Solutions", func() error {
			for solution := range reference.Solutions(6) {
				return board.Verify(solution)
			}
			return errors.New("no solution")
		}},
	}
}

// disputing writes a copy of a checkpoint in which another run has another subtotal, and returns its path.
func disputing(path string) string {
	t, _ := tally.Load(path)
	other := tally.New(t.N, t.Shard)
	other.Add(t.Counted()[0], big.NewInt(24_000_000), evidence.Unknown)
	_ = os.WriteFile(path+".other", other.Encode(), 0o600) // if this fails, so does the recount
	return path + ".other"
}

func TestEveryFunctionWorksOnALockedThread(t *testing.T) {
	t.Parallel()
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	called := map[string]bool{}
	for _, c := range everyCall(t.Context(), t.TempDir()) {
		called[c.name] = true
		if err := c.run(); err != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
	for _, name := range functionsThatWork(t) {
		if !called[name] {
			t.Errorf("everyCall lacks %s", name)
		}
	}
}

// functionsThatWork reads the source for the exported functions that return an error or a sequence.
func functionsThatWork(t *testing.T) (names []string) {
	t.Helper()
	for _, pattern := range []string{"*.go", "*/*.go", "../reference/*.go"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			for _, declaration := range file.Decls {
				f, ok := declaration.(*ast.FuncDecl)
				if !ok || f.Recv != nil || !f.Name.IsExported() || f.Type.Results == nil || strings.HasSuffix(path, "_test.go") {
					continue
				}
				if last := types.ExprString(f.Type.Results.List[len(f.Type.Results.List)-1].Type); last == "error" || strings.HasPrefix(last, "iter.") {
					names = append(names, file.Name.Name+"."+f.Name.Name)
				}
			}
		}
	}
	return names
}

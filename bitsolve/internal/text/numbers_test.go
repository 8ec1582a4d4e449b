package text

import (
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mixedNumbers has parts of every kind: progressions, those with one value out of line, and enough others to fill the memory.
func mixedNumbers(random *rand.Rand) (all []int32) {
	for part := range mostHeldParts + 12 {
		steps := [2]int32{random.Int32N(7) - 3, random.Int32N(7) - 3}
		for i := range int32(numbersPerPart) {
			if part%4 == 0 {
				all = append(all, 1000*steps[i%2]+i/2*steps[i%2])
			} else {
				all = append(all, int32(random.Uint32()))
			}
		}
		if part%8 == 0 {
			all[len(all)-1-random.IntN(2)] = math.MaxInt32
		}
	}
	return all[:len(all)-random.IntN(1000)]
}

func TestNumbersAgreeWithASlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, spool := range map[string]*Spool{"no spool": nil, "spool": {}, "no folder": {}} {
		t.Run(name, func(t *testing.T) {
			if name == "no folder" {
				t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
			}
			if spool != nil {
				defer spool.Close()
			}
			numbers := Numbers{Spool: spool}
			for range 2 { // the second time after Clear
				want := mixedNumbers(random)
				numbers.Add(want[0])
				for piece := range slices.Chunk(want[1:], 50_001) {
					numbers.AddAll(piece)
				}
				if usesFile := numbers.held == mostHeldParts; usesFile != (name == "spool") || numbers.Len() != len(want) {
					t.Errorf("%d parts are in memory, and there are %d numbers of %d", numbers.held, numbers.Len(), len(want))
				}
				for range 60 {
					first, step := random.IntN(len(want)), 1+random.IntN(3)
					checkSpan(t, &numbers, want, first, step, min(1+random.IntN(1<<random.IntN(19)), (len(want)-first+step-1)/step))
				}
				numbers.Clear()
			}
		})
	}
}

func checkSpan(t *testing.T, numbers *Numbers, all []int32, first, step, length int) {
	t.Helper()
	var want, pieces []int
	for i := range length {
		want = append(want, int(all[first+i*step]))
	}
	span := numbers.Span(first, step, length)
	for place, piece := range span.Pieces() {
		pieces = append(pieces[:place], piece...)
	}
	least, greatest := span.Range()
	if !slices.Equal(span.Slice(), want) || !slices.Equal(pieces, want) || least != slices.Min(want) || greatest != slices.Max(want) || numbers.At(first) != want[0] ||
		span.IndexFunc(func(_, number int) bool { return number == least }) != slices.Index(want, least) {
		t.Fatalf("%d numbers from %d on, %d apart, differ", length, first, step)
	}
}

func TestASpoolThatCannotBeReadSaysSo(t *testing.T) {
	var spool Spool
	offset, added := spool.add(slices.Repeat([]int32{7}, numbersPerPart))
	spool.Close()
	if values := spool.part(offset); !added || spool.Err() == nil || slices.Max(values) != 0 {
		t.Errorf("added: %t, %v", added, spool.Err())
	}
}

func TestAppendPlainAgreesWithAppendValues(t *testing.T) {
	random, plain := rand.New(rand.NewPCG(1, 2)), 0
	numbers := []string{"0", "7", "007", "1234567", "12345678", "987654321", "2147483647", "2000000000"}
	gaps := []string{" ", " ", ",", ", ", "  ", ") ("}
	others := []string{"2147483648", "99999999999", "-", ".", "/", ":", ",", "\xb1", "\xff", "é", "e+1", "\t", "("}
	for range 50_000 {
		var line string
		for range random.IntN(5) {
			line += numbers[random.IntN(len(numbers))] + gaps[random.IntN(len(gaps))]
		}
		isSpoiled, inPairs := random.IntN(2) == 0, random.IntN(2) == 0
		if at := random.IntN(len(line) + 1); isSpoiled {
			line = line[:at] + others[random.IntN(len(others))] + line[at:]
		} else if random.IntN(2) == 0 {
			line = line[:at]
		}
		got, isPlain := AppendPlain([]int32{-1}, line, inPairs)
		if !isSpoiled && !isPlain && (inPairs || !strings.Contains(line, ")")) {
			t.Fatalf("%q is not plain", line)
		} else if !isPlain {
			continue
		}
		if plain++; inPairs {
			line = strings.NewReplacer("(", " ", ")", " ").Replace(line)
		}
		if want, gap := AppendValues([]int{-1}, line); gap != nil || !slices.EqualFunc(got, want, func(a int32, b int) bool { return int(a) == b }) {
			t.Fatalf("%q: got %v, want %v, %v", line, got, want, gap)
		}
	}
	if plain < 10_000 {
		t.Errorf("only %d lines were plain", plain)
	}
}

package tally

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/nqueens/bitsolve/evidence"
	"example.com/nqueens/bitsolve/internal/split/grid"
)

const (
	magic   = "nqueens checkpoint "
	version = 2 // format 1 has no runs

	// maxSubtotalDigits is more than 24 times 32! has.
	maxSubtotalDigits = 40
	// maxClaims keeps the reading of any file quick.
	maxClaims = 100
)

// Encode returns the text of a checkpoint file.
func (t *Tally) Encode() []byte {
	lines := map[string][]byte{} // by run
	for _, record := range Grid(t.N) {
		for _, claim := range t.Claims[record] {
			for _, run := range claim.Runs {
				lines[run] = fmt.Appendf(lines[run], "record %d %d %s\n", record.Even, record.Odd, claim.Subtotal)
			}
		}
	}
	var text bytes.Buffer
	fmt.Fprintf(&text, "%s%d\nn %d\nshard %s\n%s", magic, version, t.N, t.Shard, lines[evidence.Unknown])
	for _, run := range t.RunsInOrder() {
		fmt.Fprintf(&text, "%s\n%s", formatRun(run), lines[run.ID])
	}
	return fmt.Appendf(text.Bytes(), "sha256 %x\n", sha256.Sum256(text.Bytes()))
}

// Decode reads the text of a checkpoint file. Mail and editors change line ends,
// spacing and encodings, so the checksum covers the text as Encode would write it.
func Decode(data []byte) (*Tally, error) {
	lines, err := normalLines(data)
	if err != nil {
		return nil, err
	}
	if err := checkFrame(lines); err != nil {
		return nil, err
	}
	return parse(lines[1:len(lines)-1], lines[0] == magic+strconv.Itoa(version))
}

// normalLines returns the lines that are not blank, in small letters and with single spaces.
func normalLines(data []byte) (lines []string, err error) {
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	for line := range strings.FieldsFuncSeq(strings.ToLower(string(data)), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	return lines, err
}

// checkFrame checks the first and the last line.
func checkFrame(lines []string) error {
	if len(lines) == 0 {
		return errors.New("not a checkpoint: the file is empty")
	}
	number, isOurs := strings.CutPrefix(lines[0], magic)
	switch found, err := strconv.Atoi(number); {
	case !isOurs || err != nil || found < 1:
		return fmt.Errorf("not a checkpoint: the first line is not %q", magic+strconv.Itoa(version))
	case found > version:
		return fmt.Errorf("checkpoint format %d is newer than this release, which reads up to format %d", found, version)
	}
	last := len(lines) - 1
	sum, hasSum := strings.CutPrefix(lines[last], "sha256 ")
	switch {
	case !hasSum || len(sum) != 2*sha256.Size:
		return errors.New("truncated or edited: the last line is not a checksum")
	case sum != fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(lines[:last], "\n")+"\n"))):
		return errors.New("edited or damaged: the checksum does not match")
	}
	return nil
}

func parse(lines []string, hasRuns bool) (*Tally, error) {
	t := New(0, Shard{})
	if len(lines) < 2 || !scan(lines[0], "n %d", &t.N) || !scan(lines[1], "shard %d/%d", &t.Shard.Index, &t.Shard.Of) ||
		t.N < 1 || t.N > grid.MaxN || !t.Shard.Valid() {
		return nil, errors.New("invalid: it does not start with a possible n and shard")
	}
	run, earliest := evidence.Unknown, 0
	for _, line := range lines[2:] {
		if hasRuns && strings.HasPrefix(line, "run ") {
			described, ok := parseRun(line)
			if _, repeated := t.Runs[described.ID]; !ok || repeated {
				return nil, fmt.Errorf("invalid: %.80q is repeated or not a run", line)
			}
			t.Runs[described.ID], run, earliest = described, described.ID, 0
			continue
		}
		record, subtotal, ok := parseRecord(line)
		if !ok {
			return nil, fmt.Errorf("invalid: %.80q is not a record", line)
		}
		position, inGrid := positionOf(t.N, record)
		if !inGrid || position < earliest || Owner(position, t.Shard.Of) != t.Shard {
			return nil, fmt.Errorf("invalid: %.80q is repeated, out of order or not a record of this shard", line)
		}
		if len(t.Claims[record]) > maxClaims {
			return nil, fmt.Errorf("invalid: %.80q is one of over %d subtotals for that record", line, maxClaims)
		}
		t.Add(record, subtotal, run)
		// In format 2 a record may come again, if two files had it differently.
		if earliest = position; !hasRuns {
			earliest++
		}
	}
	return t, nil
}

func parseRecord(line string) (record grid.Record, subtotal *big.Int, ok bool) {
	var evens, odds int
	digits := line[strings.LastIndexByte(line, ' ')+1:]
	if len(digits) > maxSubtotalDigits || !scan(strings.TrimSuffix(line, digits), "record %d %d ", &evens, &odds) {
		return record, nil, false
	}
	record = grid.Record{Even: grid.Set(evens), Odd: grid.Set(odds)}
	subtotal, ok = new(big.Int).SetString(digits, 10)
	return record, subtotal, ok && subtotal.Sign() >= 0 && int(record.Even) == evens && int(record.Odd) == odds
}

// scan reads numbers from a line that is exactly what format would print.
func scan(line, format string, numbers ...*int) bool {
	pointers, values := make([]any, len(numbers)), make([]any, len(numbers))
	for i, number := range numbers {
		pointers[i] = number
	}
	_, err := fmt.Sscanf(line, format, pointers...)
	for i, number := range numbers {
		values[i] = *number
	}
	return err == nil && fmt.Sprintf(format, values...) == line
}

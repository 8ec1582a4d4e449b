package tally

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/nqueens/bitsolve/internal/split/grid"
)

const (
	magic   = "nqueens checkpoint "
	version = 1

	// maxSubtotalDigits is more than 24 times 32! has.
	maxSubtotalDigits = 40
)

// Encode returns the text of a checkpoint file.
func (t *Tally) Encode() []byte {
	var text bytes.Buffer
	fmt.Fprintf(&text, "%s%d\nn %d\nshard %s\n", magic, version, t.N, t.Shard)
	for _, record := range grid.Records(t.N) {
		if subtotal := t.Subtotals[record]; subtotal != nil {
			fmt.Fprintf(&text, "record %d %d %s\n", record.Even, record.Odd, subtotal)
		}
	}
	return fmt.Appendf(text.Bytes(), "sha256 %x\n", sha256.Sum256(text.Bytes()))
}

// Decode reads the text of a checkpoint file. Mail and editors change line ends,
// spacing and encodings, so the checksum covers the text as Encode would write it.
func Decode(data []byte) (*Tally, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	var lines []string
	for line := range strings.FieldsFuncSeq(strings.ToLower(string(data)), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if words := strings.Fields(line); len(words) > 0 {
			lines = append(lines, strings.Join(words, " "))
		}
	}
	if err := checkFrame(lines); err != nil {
		return nil, err
	}
	return parse(lines[1 : len(lines)-1])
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
		return fmt.Errorf("checkpoint format %d is newer than this release, which reads format %d", found, version)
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

func parse(lines []string) (*Tally, error) {
	t := New(0, Shard{})
	if len(lines) < 2 || !scan(lines[0], "n %d", &t.N) || !scan(lines[1], "shard %d/%d", &t.Shard.Index, &t.Shard.Of) ||
		t.N < 1 || t.N > grid.MaxN || !t.Shard.Valid() {
		return nil, errors.New("invalid: it does not start with a possible n and shard")
	}
	_, share := t.Share(grid.Records(t.N))
	for _, line := range lines[2:] {
		var evens, odds int
		digits := line[strings.LastIndexByte(line, ' ')+1:]
		if len(digits) > maxSubtotalDigits || !scan(strings.TrimSuffix(line, digits), "record %d %d ", &evens, &odds) {
			return nil, fmt.Errorf("invalid: %.80q is not a record", line)
		}
		subtotal, ok := new(big.Int).SetString(digits, 10)
		at := slices.IndexFunc(share, func(r grid.Record) bool { return int(r.Even) == evens && int(r.Odd) == odds })
		if !ok || subtotal.Sign() < 0 || at < 0 {
			return nil, fmt.Errorf("invalid: %.80q is repeated, out of order or not a record of this shard", line)
		}
		t.Subtotals[share[at]], share = subtotal, share[at+1:]
	}
	return t, nil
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

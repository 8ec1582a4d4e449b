package main

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/nqueens/cmd/nqueens/internal/words"
)

var wholeNumber = regexp.MustCompile(`^[+-]?\d+(_\d+)*((\.\d+)?[eE]\+?\d{1,2})?$`)

// parseNumber reads a whole number typed as 1000000, 1_000_000 or 1e6, or returns nil.
func parseNumber(text string) *big.Int {
	if wholeNumber.MatchString(text) {
		if exact, ok := new(big.Rat).SetString(strings.ReplaceAll(text, "_", "")); ok && exact.IsInt() {
			return exact.Num()
		}
	}
	return nil
}

func parseWhole(text string) (value int, ok bool) {
	number := parseNumber(text)
	if number == nil || number.CmpAbs(big.NewInt(math.MaxInt)) > 0 {
		return 0, false
	}
	return int(number.Int64()), true
}

// parseSize reads a board size from 1 to limit.
func parseSize(text string, limit int) (int, error) {
	n, ok := parseWhole(text)
	if !ok || n < 1 || n > limit {
		return 0, sizeError{fmt.Errorf("n must be a whole number from 1 to %d, not %q", limit, text), n}
	}
	return n, nil
}

// A sizeError is the refusal of a board size.
type sizeError struct {
	error
	n int // as it was typed, or 0 if that was no number
}

// parseRange reads board sizes from 1 to limit, typed as 4..18.
func parseRange(text string, limit int) (first, last int, err error) {
	return parseRangeOf(text, func(number string) (int, error) { return parseSize(number, limit) })
}

// parseRangeOf reads a range that runs upward, with a parser for each of its ends.
func parseRangeOf(text string, parse func(string) (int, error)) (first, last int, err error) {
	from, to, _ := strings.Cut(text, "..")
	if first, err = parse(from); err != nil {
		return 0, 0, err
	}
	if last, err = parse(to); err != nil {
		return 0, 0, err
	}
	if first > last {
		return 0, 0, fmt.Errorf("the range %s runs backward: write %d..%d", text, last, first)
	}
	return first, last, nil
}

// explainNegativeSize corrects pflag, which takes the -5 of "count -5" for a flag.
func explainNegativeSize(_ *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if typed := unknown.GetSpecifiedShortnames(); typed != "" && '0' <= typed[0] && typed[0] <= '9' {
			return fmt.Errorf("n must be at least 1, not -%s", typed)
		}
	}
	return err
}

// positiveInt is a flag value of at least 1.
type positiveInt int

func (p *positiveInt) Type() string   { return "int" }
func (p *positiveInt) String() string { return strconv.Itoa(int(*p)) }

func (p *positiveInt) Set(text string) error {
	value, ok := parseWhole(text)
	if !ok || value < 1 {
		return errors.New("must be a whole number of at least 1")
	}
	*p = positiveInt(value)
	return nil
}

// fraction is a flag value between 0 and 1, typed as 1% or 0.01. A bare 1 might mean either, and is refused.
type fraction float64

func (f *fraction) Type() string   { return "share" }
func (f *fraction) String() string { return words.ErrorPercent(float64(*f)) }

func (f *fraction) Set(text string) error {
	number, isPercent := strings.CutSuffix(strings.TrimSpace(text), "%")
	exact, ok := new(big.Rat).SetString(strings.TrimSpace(number)) // so that 0.7% is the same as 0.007 to the last bit
	if ok && isPercent {
		exact.Quo(exact, big.NewRat(100, 1))
	}
	var value float64
	if ok {
		value, _ = exact.Float64()
	}
	if value <= 0 || value >= 1 {
		return errors.New("must be above 0 and below 100%, typed as 1% or as 0.01")
	}
	*f = fraction(value)
	return nil
}

// A natural is a flag value of at least 0. The first release read these as Go does, with
// 0x10 for 16 and 010 for 8, and results depend on them. So that holds still, but 010 gets a note.
type natural[T int | uint64] struct {
	value *T
	cmd   *cobra.Command
	name  string
}

func addNatural[T int | uint64](cmd *cobra.Command, value *T, name, usage string) {
	cmd.Flags().Var(natural[T]{value, cmd, name}, name, usage)
}

func (n natural[T]) Type() string   { return "int" }
func (n natural[T]) String() string { return fmt.Sprint(*n.value) }

func (n natural[T]) Set(text string) error {
	number := parseNumber(text)
	if prefixed, ok := new(big.Int).SetString(text, 0); ok {
		if number != nil && number.Cmp(prefixed) != 0 {
			n.cmd.PrintErrf("--%s %s means %s, since a leading 0 marks an octal number; for %s, leave the 0 out\n", n.name, text, prefixed, number)
		}
		number = prefixed
	}
	if number == nil || !number.IsUint64() || T(number.Uint64()) < 0 || uint64(T(number.Uint64())) != number.Uint64() {
		return errors.New("must be a whole number of at least 0, that fits 64 bits")
	}
	*n.value = T(number.Uint64())
	return nil
}

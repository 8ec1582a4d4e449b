package main

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

var wholeNumber = regexp.MustCompile(`^[+-]?\d+(_\d+)*((\.\d+)?[eE]\+?\d{1,2})?$`)

// parseWhole reads a whole number typed as 1000000, 1_000_000 or 1e6.
func parseWhole(text string) (value int, ok bool) {
	if !wholeNumber.MatchString(text) {
		return 0, false
	}
	exact, ok := new(big.Rat).SetString(strings.ReplaceAll(text, "_", ""))
	if !ok || !exact.IsInt() || exact.Num().CmpAbs(big.NewInt(math.MaxInt)) > 0 {
		return 0, false
	}
	return int(exact.Num().Int64()), true
}

// parseSize reads a board size from 1 to limit.
func parseSize(text string, limit int) (int, error) {
	n, ok := parseWhole(text)
	if !ok || n < 1 || n > limit {
		return 0, fmt.Errorf("n must be a whole number from 1 to %d, not %q", limit, text)
	}
	return n, nil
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

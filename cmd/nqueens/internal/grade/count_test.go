package grade

import (
	"encoding/json"
	"errors"
	"math/big"
	"strings"
	"testing"

	"example.com/nqueens/bitsolve"
)

func TestOnlyTheCountFor29IsSaidToRestOnOneRun(t *testing.T) {
	for n, text := range map[int]string{27: "234907967154122528", 28: "2564269152506723832", 29: "28898919943828158328"} {
		count, _ := new(big.Int).SetString(text, 10)
		checks, err := Count(t.Context(), n, false, count)
		encoded, _ := json.Marshal(checks)
		if err != nil || !strings.HasPrefix(checks.String(), "agrees with the published count") ||
			strings.Contains(checks.String(), "rests on one run") != (n == 29) || strings.Contains(string(encoded), "one_run") != (n == 29) {
			t.Errorf("n = %d: %v, %s, %v", n, checks, encoded, err)
		}
		_, err = Count(t.Context(), n, false, count.Add(count, big.NewInt(8)))
		if !errors.Is(err, bitsolve.ErrWrongCount) || strings.Contains(err.Error(), "either may be") != (n == 29) {
			t.Errorf("n = %d, with another count: %v", n, err)
		}
	}
}

func TestACountThatNobodyHasPublishedIsNotCalledChecked(t *testing.T) {
	if checks, err := Count(t.Context(), 30, false, big.NewInt(8)); err != nil || !strings.HasPrefix(checks.String(), "not checked") {
		t.Errorf("%v, %v", checks, err)
	}
}

func TestADerivedUniqueCountIsNotCalledPublished(t *testing.T) {
	for n := 27; n <= 29; n++ {
		count, _ := bitsolve.PublishedUniqueCount(n)
		if checks, err := Count(t.Context(), n, true, count); err != nil || strings.Contains(checks.String(), "follows from") != (n > 27) {
			t.Errorf("n = %d: %v, %v", n, checks, err)
		}
	}
}

package grade

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"example.com/nqueens/bitsolve"
)

// largestReferenceN is the largest size that the reference engine counts in a fraction of a second.
const largestReferenceN = 12

// largestPublishedUniqueN is where OEIS A002562 ends. The later unique counts are derived by Burnside's lemma.
const largestPublishedUniqueN = 27

// Checks says with which other counts a count was found to agree.
type Checks struct {
	Agreed []string `json:"checked,omitempty"` // "published", "reference", both or neither
	OneRun bool     `json:"published_rests_on_one_run,omitempty"`

	derived bool // the figure was not itself published, but follows from published ones
}

// String completes a sentence about the count, as in "n = 8: agrees with the published count".
func (c Checks) String() string {
	if len(c.Agreed) == 0 {
		return "not checked, as no count is published that this program knows of"
	}
	text := "agrees with the " + strings.Join(c.Agreed, " and the ") + " count"
	if c.derived {
		text = "agrees with the figure that follows from the published count of all solutions"
	}
	if c.OneRun {
		text += ", which rests on one run"
	}
	return text
}

// Count compares a count with the published one, if there is one, and for small n with a count by the
// reference engine. If either differs, the error wraps bitsolve.ErrWrongCount.
func Count(ctx context.Context, n int, unique bool, count *big.Int) (checks Checks, err error) {
	if known, err := AgainstPublished(n, unique, count); err != nil {
		return Checks{}, err
	} else if known {
		checks = Checks{Agreed: []string{"published"}, OneRun: bitsolve.PublishedRestsOnOneRun(n), derived: unique && n > largestPublishedUniqueN}
	}
	if n <= largestReferenceN {
		plain, err := bitsolve.Count(ctx, n, bitsolve.CountOptions{Engine: bitsolve.EngineReference, Unique: unique})
		if err != nil {
			return Checks{}, err
		}
		if count.Cmp(plain) != 0 {
			return Checks{}, fmt.Errorf("%w: n = %d gave %s, but the reference engine gives %s", bitsolve.ErrWrongCount, n, count, plain)
		}
		checks.Agreed = append(checks.Agreed, "reference")
	}
	return checks, nil
}

// AgainstPublished compares a count with the published one only, which takes no time. It reports whether
// there is one.
func AgainstPublished(n int, unique bool, count *big.Int) (known bool, err error) {
	lookUp := bitsolve.PublishedCount
	if unique {
		lookUp = bitsolve.PublishedUniqueCount
	}
	published, known := lookUp(n)
	if !known || count.Cmp(published) == 0 {
		return known, nil
	}
	err = differs(n, count, published)
	if bitsolve.PublishedRestsOnOneRun(n) {
		err = fmt.Errorf("%w; that rests on one run, so either may be the wrong one", err)
	}
	return true, err
}

// Symmetric compares a count of symmetric solutions with the published one, if there is one.
func Symmetric(n int, turn bitsolve.Turn, count *big.Int) (Checks, error) {
	switch published, known := bitsolve.PublishedSymmetricCount(n, turn); {
	case !known:
		return Checks{}, nil
	case count.Cmp(published) != 0:
		return Checks{}, differs(n, count, published)
	}
	return Checks{Agreed: []string{"published"}}, nil
}

func differs(n int, count, published *big.Int) error {
	return fmt.Errorf("%w: n = %d gave %s, but the published count is %s", bitsolve.ErrWrongCount, n, count, published)
}

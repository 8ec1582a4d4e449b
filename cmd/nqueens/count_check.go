package main

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"example.com/nqueens/bitsolve"
)

// largestReferenceN takes the reference engine a fraction of a second.
const largestReferenceN = 12

// checkCount compares a count with all there is to compare it with, and names those.
func checkCount(ctx context.Context, n int, unique bool, count *big.Int) (agreed []string, err error) {
	if known, err := checkPublished(n, unique, count); err != nil {
		return nil, err
	} else if known {
		agreed = append(agreed, "published")
	}
	if n <= largestReferenceN {
		plain, err := bitsolve.Count(ctx, n, bitsolve.CountOptions{Engine: bitsolve.EngineReference, Unique: unique})
		if err != nil {
			return nil, err
		}
		if count.Cmp(plain) != 0 {
			return nil, fmt.Errorf("%w: n = %d gave %s, but the reference engine gives %s", bitsolve.ErrWrongCount, n, count, plain)
		}
		agreed = append(agreed, "reference")
	}
	return agreed, nil
}

func describeChecks(agreed []string) string {
	if len(agreed) == 0 {
		return "not checked, as no count is published"
	}
	return "agrees with the " + strings.Join(agreed, " and the ") + " count"
}

func checkPublished(n int, unique bool, count *big.Int) (known bool, err error) {
	lookUp := bitsolve.PublishedCount
	if unique {
		lookUp = bitsolve.PublishedUniqueCount
	}
	published, known := lookUp(n)
	if known && count.Cmp(published) != 0 {
		return true, fmt.Errorf("%w: n = %d gave %s, but the published count is %s", bitsolve.ErrWrongCount, n, count, published)
	}
	return known, nil
}

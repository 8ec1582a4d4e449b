package text

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression when it is first used. All of the readers' together would
// take longer to compile than a small count takes to run.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

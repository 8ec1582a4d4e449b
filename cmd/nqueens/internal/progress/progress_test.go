package progress

import (
	"strings"
	"testing"
	"time"

	"example.com/nqueens/bitsolve"
)

func TestBarNeverWraps(t *testing.T) {
	const frame = len(" 99% ||  ")
	for columns := 1; columns <= 200; columns++ {
		for remaining := time.Duration(1); remaining > 0; remaining *= 2 {
			if text, width := barLayout("n = 25, shard 10/64", remaining, columns); width > 0 && frame+width+len(text) >= columns {
				t.Fatalf("%q and a bar of %d in %d columns", text, width, columns)
			}
		}
	}
}

func TestALogHasALineAtTheStartAndOneAMinute(t *testing.T) {
	var out strings.Builder
	lines := log{out: &out, label: "n = 25", details: "on 2 threads", began: time.Unix(0, 0)}
	for tick := range time.Duration(1300) {
		lines.update(lines.began.Add(tick*100*time.Millisecond), bitsolve.Progress{Done: float64(tick) / 10000, Remaining: time.Hour})
	}
	const want = `1970-01-01T00:00:01Z n = 25: started on 2 threads; 0.1% done
1970-01-01T00:01:01Z n = 25: 6.1% done, about 1h left
1970-01-01T00:02:01Z n = 25: 12.1% done, about 1h left
`
	if out.String() != want {
		t.Errorf("got %s", &out)
	}
}

package play

import (
	"context"
	"encoding/json"
	"io"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/cmd/nqueens/internal/play/page"
)

// start returns the address of a new server, and a way to stop it early.
func start(t testing.TB) (s *Server, address string, stop func()) {
	t.Helper()
	s, err := Listen(0, 0)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	go func() { _ = s.Serve(ctx) }()
	return s, "http://" + s.listener.Addr().String(), stop
}

func get(t testing.TB, address string, header ...string) (status int, body string) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	if len(header) == 2 && header[0] == "Host" {
		request.Host = header[1]
	} else if len(header) == 2 {
		request.Header.Set(header[0], header[1])
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func ask[Answer any](t testing.TB, address string) (answer Answer) {
	t.Helper()
	if status, body := get(t, address); json.Unmarshal([]byte(body), &answer) != nil {
		t.Fatalf("%s: %d %s", address, status, body)
	}
	return answer
}

func TestOnlyGoodRequestsOfOurOwnPageAreAnswered(t *testing.T) {
	s, address, _ := start(t)
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Errorf("listens on %s", address)
	}
	for _, c := range []struct {
		path   string
		header []string
		status int
	}{
		{"/?n=8", nil, 200},
		{"/api/hint?n=8", []string{"Origin", address}, 200},
		{"/", []string{"Host", "other.invalid"}, 403},
		{"/api/hint?n=8", []string{"Origin", "http://other.invalid"}, 403},
		{"/api/hint?n=8", []string{"Sec-Fetch-Site", "cross-site"}, 403},
		{"/api/hint?n=33", nil, 400},
		{"/api/hint?n=8&q=64", nil, 400},
		{"/api/finish?n=8&x=-1", nil, 400},
		{"/api/svg?n=8&q=%3Cb%3E", nil, 400},
		{"/api/steps?n=8&seed=1&from=0&method=%3Cb%3E", nil, 400},
		{"/api/steps?n=8&seed=1&from=99999999&method=anneal", nil, 400},
		{"/api/hint?n=8&q=" + strings.Repeat("1.", maxRequestBytes), nil, 431},
		{"/api/none", nil, 404},
	} {
		if status, body := get(t, address+c.path, c.header...); status != c.status || body == "" || strings.Contains(body, "<b>") {
			t.Errorf("%.50s %v: %d %.80s; want %d", c.path, c.header, status, body, c.status)
		}
	}
	for range maxQuestions {
		s.questions <- struct{}{}
	}
	if status, _ := get(t, address+"/api/hint?n=8"); status != http.StatusTooManyRequests {
		t.Errorf("one question too many: %d", status)
	}
}

func TestContentTypesDoNotDependOnTheSystem(t *testing.T) {
	want := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
	server, address, _ := start(t)
	entries, _ := page.Files.ReadDir(".")
	for _, entry := range entries {
		ending := path.Ext(entry.Name())
		if err := mime.AddExtensionType(ending, "text/plain"); err != nil { // as a Windows registry may say
			t.Fatal(err)
		}
		response := httptest.NewRecorder()
		server.handler().ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, address+"/"+strings.TrimSuffix(entry.Name(), "index.html"), nil))
		if got, _, _ := mime.ParseMediaType(response.Header().Get("Content-Type")); got != want[ending] || response.Code != http.StatusOK {
			t.Errorf("%s is served as %q, with status %d", entry.Name(), got, response.Code)
		}
	}
}

func TestHintsAndFiles(t *testing.T) {
	_, address, _ := start(t)
	if h := ask[hint](t, address+"/api/hint?n=8"); h.Verdict != yes || h.Total != "92" || !slices.Equal(h.Counts[:4], []string{"4", "8", "16", "18"}) {
		t.Errorf("the open board: %+v", h)
	}
	for _, dead := range []string{"n=4&q=0", "n=8&q=0.1", "n=8&q=3&x=3"} {
		if h := ask[hint](t, address+"/api/hint?"+dead); h.Verdict != no || h.Total != "0" {
			t.Errorf("%s: %+v", dead, h)
		}
	}
	if h := ask[hint](t, address+"/api/finish?n=4&x=1"); !slices.Equal(h.Queens, []int{2, 4, 11, 13}) {
		t.Errorf("the only completion: %+v", h)
	}
	for _, query := range []string{"n=5&q=1.8&x=0.24", "n=4&q=3&x=3"} {
		_, text := get(t, address+"/api/puzzle?"+query)
		if p, err := puzzle.Read(strings.NewReader(text), puzzle.ReadOptions{}); err != nil || (Position{p}).query() != query {
			t.Errorf("%s is saved as %q: %v", query, text, err)
		}
	}
}

func TestWhatIsNotKnownInTimeIsNotZero(t *testing.T) {
	for _, limit := range []time.Duration{0, 20 * time.Millisecond, 400 * time.Millisecond} {
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		answer, err := new(Server).hint(ctx, url.Values{"n": {"32"}})
		cancel()
		if h, _ := answer.(hint); err != nil || h.Verdict == no || h.Total != "" || slices.Contains(h.Counts, "0") {
			t.Errorf("%+v, %v", answer, err)
		}
	}
}

func TestFilmsEndInASolution(t *testing.T) {
	_, address, _ := start(t)
	const query = "/api/steps?n=8&seed=1&method="
	// The textbook program needs 113 placements.
	if r := ask[reel](t, address+query+"backtracking&from=100"); len(r.Frames) != 13 || !slices.Equal(r.Frames[12].Columns, []int{0, 4, 7, 5, 2, 6, 1, 3}) {
		t.Errorf("backtracking: %+v", r)
	}
	for _, method := range methodNames() {
		var r reel
		for from := 0; r.Ending == ""; from += reelFrames {
			r = ask[reel](t, address+query+method+"&from="+strconv.Itoa(from))
		}
		if last := board.Board(r.Frames[len(r.Frames)-1].Columns); len(last) != 8 || last.Position().Verify() != nil {
			t.Errorf("%s ends at %v", method, last)
		}
	}
}

func BenchmarkHint(b *testing.B) {
	_, address, _ := start(b)
	for b.Loop() {
		ask[hint](b, address+"/api/hint?n=12&x=0")
	}
}

package play

import (
	"context"
	"encoding/json"
	"io"
	"math"
	"mime"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/nqueens/bitsolve"
	"example.com/nqueens/bitsolve/board"
	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/cmd/nqueens/internal/play/page"
)

// start returns the address of a new server, and a way to stop it early.
func start(t testing.TB) (s *Server, address string, stop func()) {
	t.Helper()
	return startWith(t, "n=8", 0)
}

// startWith takes the query of the puzzle that the page opens with.
func startWith(t testing.TB, opening string, port int) (s *Server, address string, stop func()) {
	t.Helper()
	query, _ := url.ParseQuery(opening)
	p, _ := parsePosition(query)
	s, err := Listen(p.Puzzle, port, 0)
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
		{"/", []string{"Host", "localhost:9000"}, 200},
		{"/", []string{"Host", "LocalHost"}, 200},
		{"/api/hint?n=8", []string{"Host", "127.0.0.1:9000"}, 200},
		{"/api/hint?n=8", []string{"Host", "[::1]:9000"}, 200},
		{"/", []string{"Host", "localhost.other.invalid:9000"}, 403},
		{"/", []string{"Host", "127.0.0.1.other.invalid"}, 403},
		{"/", []string{"Host", "192.0.2.1:9000"}, 403},
		{"/", []string{"Host", "0.0.0.0:9000"}, 403},
		{"/api/hint?n=8", []string{"Origin", "http://other.invalid"}, 403},
		{"/api/hint?n=8", []string{"Origin", "http://127.0.0.1:1"}, 403},
		{"/api/hint?n=8", []string{"Sec-Fetch-Site", "same-site"}, 403},
		{"/api/hint?n=8", []string{"Sec-Fetch-Site", "cross-site"}, 403},
		{"/api/hint?n=33", nil, 400},
		{"/api/hint?n=8&q=64", nil, 400},
		{"/api/finish?n=8&x=-1", nil, 400},
		{"/api/svg?n=8&q=%3Cb%3E", nil, 400},
		{"/api/hint?n=8&gq=64", nil, 400},
		{"/api/generate?n=3&seed=1", nil, 400},
		{"/api/reel?n=8&seed=1&from=0&method=%3Cb%3E", nil, 400},
		{"/api/reel?n=8&seed=1&from=0&method=hill-climb&choices=s%3Cb%3Er", nil, 400},
		{"/api/reel?n=8&seed=1&from=99999999&method=anneal", nil, 400},
		{"/api/reel?n=4&seed=1&from=1000&method=backtracking", nil, 400},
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
		if p, err := puzzle.Read(strings.NewReader(text), puzzle.ReadOptions{}); err != nil || queryOf(p, "") != query {
			t.Errorf("%s is saved as %q: %v", query, text, err)
		}
	}
}

func TestGivensCountInAnswersAndStayApartInPictures(t *testing.T) {
	_, address, _ := start(t)
	for _, question := range []string{"hint", "finish", "puzzle"} {
		_, want := get(t, address+"/api/"+question+"?n=5&q=1.8&x=0.24")
		if _, got := get(t, address+"/api/"+question+"?n=5&gq=1&gx=24&q=8&x=0"); got != want {
			t.Errorf("%s: %s; want %s", question, got, want)
		}
	}
	given, _ := puzzle.New(5)
	_ = given.Place(0, 1)
	var want strings.Builder
	diagram := board.Diagram{Position: board.Position{N: 5, Queens: []board.Square{{Row: 0, Col: 1}, {Row: 1, Col: 3}}}, Marks: given}
	_ = board.WriteSVG(&want, []board.Diagram{diagram}, board.SVGOptions{Coordinates: true})
	if _, got := get(t, address+"/api/svg?n=5&gq=1&q=8"); got != want.String() {
		t.Errorf("the picture is %s; want %s", got, &want)
	}
}

func TestOnlyThePrintedAddressLeadsToGivens(t *testing.T) {
	s, address, _ := startWith(t, "n=5&q=1.8&x=0", 0)
	if s.URL() != address+"/?n=5&q=1.8&x=0" {
		t.Errorf("prints %s", s.URL())
	}
	for from, want := range map[string]string{s.URL(): "/?n=5&gq=1.8&gx=0", address + "/?n=5&q=1.8": "", address + "/": ""} {
		response := httptest.NewRecorder()
		s.handler().ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, from, nil))
		if got := response.Header().Get("Location"); got != want {
			t.Errorf("%s leads to %q; want %q", from, got, want)
		}
	}
}

func TestANewPuzzleIsThatOfGenerate(t *testing.T) {
	_, address, _ := start(t)
	want, _, _ := bitsolve.Generate(t.Context(), 9, 7)
	got := ask[[]int](t, address+"/api/generate?n=9&seed=7")
	if len(got) != len(want.Queens()) || slices.ContainsFunc(got, func(square int) bool { return !want.Given(square/9, square%9) }) {
		t.Errorf("%v; want %v", got, want.Queens())
	}
}

func TestWhatIsNotKnownInTimeIsNotZero(t *testing.T) {
	for _, limit := range []time.Duration{0, 20 * time.Millisecond, 400 * time.Millisecond} {
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		answer, err := new(Server).hint(ctx, url.Values{"n": {"32"}})
		cancel()
		if h := answer.(*hint); err != nil || h.Verdict == no || h.Total != "" || slices.Contains(h.Counts, "0") {
			t.Errorf("%+v, %v", answer, err)
		}
	}
}

func TestEstimatedSharesAreNearTheCountedOnes(t *testing.T) {
	p, _ := parsePosition(url.Values{"n": {"15"}, "gq": {"3"}, "x": {"20.50"}})
	counted, estimated := hint{Counts: make([]string, 15*15)}, hint{Counts: make([]string, 15*15)}
	new(Server).count(t.Context(), p, &counted)
	new(Server).estimate(t.Context(), p, &estimated)
	total, _ := strconv.ParseFloat(counted.Total, 64)
	for square, share := range estimated.Estimate.Shares {
		count, _ := strconv.ParseFloat(counted.Counts[square], 64)
		if math.Abs(share-count/total) > 0.05 || count == 0 && estimated.Counts[square] != countUnknown {
			t.Errorf("square %d has %v of %v completions, but the share %v and the count %q", square, count, total, share, estimated.Counts[square])
		}
	}
}

func TestAnExactAnswerOfTheEstimatorIsShownAsACount(t *testing.T) {
	for _, query := range []url.Values{{"n": {"10"}, "x": {"3"}}, {"n": {"17"}, "q": {"1.20.39.58"}, "x": {"100.120.140"}}} {
		p, _ := parsePosition(query)
		counted, estimated := hint{Counts: make([]string, p.N()*p.N())}, hint{Counts: make([]string, p.N()*p.N())}
		new(Server).count(t.Context(), p, &counted)
		if new(Server).estimate(t.Context(), p, &estimated); !reflect.DeepEqual(estimated, counted) {
			t.Errorf("%v: %+v; want %+v", query, estimated, counted)
		}
	}
}

func BenchmarkHint(b *testing.B) {
	_, address, _ := start(b)
	for b.Loop() {
		ask[hint](b, address+"/api/hint?n=12&x=0")
	}
}

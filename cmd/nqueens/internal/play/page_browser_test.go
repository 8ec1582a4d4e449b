//go:build browser

package play

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"testing"
)

// inView is true if all of some elements is on the screen, and nothing lies over their middles.
func inView(selectors string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].every(e => {
		const r = e.getBoundingClientRect(), top = document.elementFromPoint(r.x + r.width / 2, r.y + r.height / 2);
		return r.height > 0 && r.top >= 0 && r.bottom < innerHeight + 1 && r.left >= 0 && r.right <= document.documentElement.clientWidth && e.contains(top);
	}) && document.documentElement.scrollWidth <= document.documentElement.clientWidth`, selectors)
}

func TestThePageFitsAPhone(t *testing.T) {
	_, address, _ := start(t)
	b := newBrowser(t)
	for _, s := range []screen{phone, phoneSideways, tablet, {800, 600}} {
		b.resize(s)
		b.open(address + "/?n=8&gq=3&q=14")
		b.await(inView("#frame, #watch, #status, #undo, #hints, #finish, #new-puzzle"), `$("#board").offsetWidth > 250`)
		b.click(`$("#watch")`)
		b.pick("#method", "hill-climb")
		b.press("n")
		b.await(`says("#says", "Stuck")`, inView("#frame, #method, #transport button, #says, #offers button"), `$("#speed").offsetWidth > 60`)
		b.value(`$("#plot").scrollIntoView({block: "end"})`)
		b.await(inView("#frame, #plot"))
	}

	t.Log("a dark page")
	const isDark = `(parseInt(getComputedStyle(document.documentElement).backgroundColor.slice(4)) < 128)`
	b.await(`!` + isDark)
	b.prefer("dark")
	b.await(isDark)
}

func TestThePageKeepsItsAddress(t *testing.T) {
	_, address, _ := start(t)
	b := newBrowser(t)

	t.Log("Back brings the hints with their switch")
	for _, on := range []string{"true", "false"} {
		b.open(address + "/?n=7") // opening the same address again would keep its settings
		b.open(address + "/?n=6")
		if b.click(`$("#hints")`); on == "false" {
			b.click(`$("#hints")`)
		}
		b.open(address + "/?n=5")
		b.value(`history.back()`)
		b.await(`count(".square") === 36`, `document.readyState === "complete"`, `$("#hints").checked === `+on,
			`says("#hint", "in 4 ways") === `+on, `count(".heat") > 0 === `+on)
	}

	t.Log("Back in a browser that keeps the page, but resets its controls")
	b.press("h")
	b.await(`says("#hint", "in 4 ways")`)
	b.value(`$("#hints").checked = false; dispatchEvent(new PageTransitionEvent("pageshow", {persisted: true}))`)
	b.await(`$("#hints").checked`, `says("#hint", "in 4 ways")`, `count(".heat") > 0`)

	t.Log("a browser that refuses to change the address for a while, as Safari does")
	b.open(address + "/?n=8")
	b.value(`history.replaceState = () => { throw new DOMException("too often", "SecurityError"); }`)
	b.press("h", "Tab")
	b.press(slices.Repeat([]string{"Enter"}, 5)...)
	b.await(`squares(".queen") === "0"`, `says("#hint", "in 4 ways")`, `location.search === "?n=8"`)
	b.value(`delete history.replaceState`)
	b.await(`location.search === "?n=8&q=0"`)

	t.Log("an address that is no position")
	b.open(address + "/?n=8&gq=%3Cb%3Ex")
	b.await(`says("#status", "no position")`, `count("b") === 0`)
}

func TestThePageThroughAForwardedPort(t *testing.T) {
	s, address, stop := start(t)
	port := s.listener.Addr().(*net.TCPAddr).Port
	target, _ := url.Parse(address)
	proxy := httputil.NewSingleHostReverseProxy(target)                                                  // which leaves Host as it is, like ssh
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) { panic(http.ErrAbortHandler) } // and hangs up, like ssh
	forwarder := httptest.NewServer(proxy)
	defer forwarder.Close()
	b := newBrowser(t)
	b.open(forwarder.URL + "/?n=8")
	b.press("h")
	b.await(`says("#hint", "in 92 ways")`, `$("#stopped").hidden`)

	t.Log("the program stops, and the command that the page gives brings it back")
	stop()
	b.await(`$("#stopped").offsetHeight > 0`, fmt.Sprintf(`$("#command").textContent === "nqueens play --port %d"`, port))
	b.click(`square(0)`)
	b.await(`count(".queen") === 1`, `says("#hint", "does not answer")`)
	b.photograph("stopped")
	startWith(t, "n=8", port)
	b.await(`$("#stopped").hidden`, `says("#hint", "in 4 ways")`)
}

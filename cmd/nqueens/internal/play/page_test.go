//go:build browser

package play

import "testing"

func TestThePage(t *testing.T) {
	_, address, stop := start(t)
	b := newBrowser(t)

	t.Log("play by mouse")
	b.open(address+"/?n=4", 1100, 680)
	b.click(`square(0)`)
	b.click(`square(5)`)
	b.await(`count(".clash") === 2`, `square(5).matches(".last")`, `square(1).matches(".attacked")`, `location.search === "?n=4&q=0.5"`)
	b.click(`square(5)`)
	b.click(`$("#hints")`)
	b.await(`count(".queen") === 1`, `says("#hint", "cannot be completed")`)
	b.click(`$("#clear")`)
	b.click(`$("#tool-block")`)
	b.click(`square(1)`)
	b.await(`says("#hint", "in 1 way.")`, `count(".heat") === 4`)
	b.click(`$("#finish")`)
	b.await(`says("#status", "Solved")`, `location.search === "?n=4&q=2.4.11.13&x=1"`)
	b.click(`$("#undo")`)
	b.await(`count(".queen") === 0`, `$("#save-puzzle").href.endsWith("?n=4&x=1")`)

	t.Log("play by keyboard")
	b.open(address+"/?n=10", 1100, 680)
	b.press("Tab", "b", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter", "ArrowDown", "Enter", "u", "h")
	b.await(`location.search === "?n=10&q=13&x=0"`, `says("#hint", "can be completed in")`)
	b.value(`document.activeElement.blur()`)
	b.photograph("play")

	t.Log("watch")
	b.open(address+"/?n=8", 1100, 680)
	b.click(`$("#step")`)
	b.await(`count(".queen") === 1`)
	b.click(`$("#step")`)
	b.await(`count(".queen") === 2`, `says("#counters", "placements2")`)
	b.value(`$("#speed").value = 12; $("#speed").oninput()`)
	for _, method := range methodNames() {
		b.value(`$("#method").value = "` + method + `"; $("#method").onchange()`)
		b.click(`$("#run")`)
		b.await(`says("#status", "Solved")`, `count(".queen") === 8`, `count(".clash") === 0`, `says("#run", "Run")`)
	}
	b.photograph("watch")

	t.Log("a large board, where a click cancels the question before it")
	b.open(address+"/?n=32", 1100, 680)
	b.click(`$("#hints")`)
	b.click(`square(0)`)
	b.await(`says("#hint", "not be counted") || says("#hint", "unknown")`, `count(".dead") === 0`, `count(".queen") === 1`)
	b.photograph("large")
	b.click(`square(1)`)
	b.await(`says("#hint", "cannot be completed")`)

	t.Log("a phone")
	b.open(address+"/?n=8&q=3.14.21&x=56", 360, 780)
	b.await(`document.documentElement.scrollWidth <= innerWidth`, `$("#board").offsetWidth > 300`)
	b.photograph("phone")

	t.Log("an address that is no position, and a program that has stopped")
	b.open(address+"/?n=8&q=%3Cb%3Ex", 1100, 680)
	b.await(`says("#status", "no position")`, `count("b") === 0`, `$("#stopped").hidden`)
	stop()
	b.await(`$("#stopped").offsetHeight > 0`)
}

//go:build browser

package play

import "testing"

func TestThePageToPlayOn(t *testing.T) {
	s, address, _ := startWith(t, "n=8&q=3.14&x=56", 0)
	b := newBrowser(t)

	t.Log("by mouse")
	b.open(address + "/?n=4")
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

	t.Log("by keyboard")
	b.open(address + "/?n=10")
	b.press("Tab", "b", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Enter", "ArrowDown", "Enter", "u", "h")
	b.await(`location.search === "?n=10&q=13&x=0"`, `says("#hint", "can be completed in")`)
	b.value(`document.activeElement.blur()`)
	b.photograph("play")

	t.Log("coordinates, each in line with its squares")
	const inLine = `[["#row-names", "y", "height", 10], ["#column-names", "x", "width", 1]].every(([names, at, size, stride]) =>
		[...$(names).children].every((name, i) => [name, square(i * stride)].map(e => e.getBoundingClientRect()).map(r => r[at] + r[size] / 2)
			.reduce((a, b) => Math.abs(a - b) < 1)))`
	b.await(`says("#column-names", "abcdefghij")`, `says("#row-names", "10987654321")`, `square(13).title.startsWith("d9, queen")`, inLine)
	b.pick("#coordinates", "numbers")
	b.await(`says("#column-names", "0123456789")`, `says("#row-names", "0123456789")`, `square(13).title.startsWith("(1,3), queen")`)

	t.Log("the printed address of a puzzle, whose pieces stay")
	b.open(s.URL())
	b.click(`square(3)`)
	b.await(`says("#status", "queen on d8 belongs to the puzzle")`, `squares(".given.queen") === "3 14"`)
	b.click(`square(56)`)
	b.press("b")
	b.await(`says("#status", "block on a1 belongs to the puzzle")`, `location.search === "?n=8&gq=3.14&gx=56"`)
	b.click(`square(27)`)
	b.press("ArrowRight", "b")
	b.await(`location.search === "?n=8&gq=3.14&gx=56&q=27&x=28"`, `squares(".given") === "3 14 56"`, `says("#status", "1 queen cannot stand")`,
		`[[14, 27], [56, 28]].every(pair => new Set(pair.map(i => getComputedStyle(square(i)).background)).size === 2)`)
	b.photograph("puzzle")
	b.click(`$("#clear")`)
	b.await(`location.search === "?n=8&gq=3.14&gx=56"`, `says("#status", "Add 6 queens")`)
	b.click(`$("#empty")`)
	b.await(`location.search === "?n=8"`, `count(".given") === 0`)

	t.Log("an old address has the player's own pieces")
	b.open(address + "/?n=8&q=14.3&x=56")
	b.await(`count(".given") === 0`, `squares(".queen") === "3 14"`, `squares(".last") === "3"`)
	b.click(`square(56)`)
	b.await(`location.search === "?n=8&q=14.3"`)

	t.Log("a new puzzle, with hints that are turned on while it is made")
	b.pick("#size", "9")
	answer := b.delayAnswers()
	b.click(`$("#new-puzzle")`)
	b.press("h")
	answer()
	b.await(`count(".given.queen") > 0`, `location.search.startsWith("?n=9&gq=")`, `says("#hint", "in 1 way.")`)
	b.click(`$("#finish")`)
	b.await(`says("#status", "Solved: 9")`, `count(".given") < 9`)
	b.click(`$(".given")`)
	b.await(`says("#status", "Solved: 9")`)

	t.Log("estimates on a large board, where a click cancels the question before it")
	b.open(address + "/?n=32")
	b.click(`$("#hints")`)
	b.click(`square(0)`)
	b.await(`says("#hint", "these are estimates")`, `count(".dead") === 0`, `count(".queen") === 1`, `count(".estimate") > 900`,
		`square(34).textContent.includes("≈")`, `square(34).title.includes("estimated")`, `says("#column-names", "zaaabac")`)
	b.photograph("large")
	b.click(`square(1)`)
	b.await(`says("#hint", "cannot be completed")`, `count(".estimate") === 0`)
}

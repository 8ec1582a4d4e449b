//go:build browser

package play

import (
	"fmt"
	"slices"
	"testing"

	"example.com/nqueens/cmd/nqueens/internal/play/film"
)

func (b *browser) watch(address, method string) {
	b.Helper()
	b.open(address)
	b.click(`$("#watch")`)
	b.pick("#method", method)
	b.await(`says("#says", "Backtracking fills") === ` + fmt.Sprint(method == film.Backtracking) + ` && says("#says", ".")`)
}

func (b *browser) runFast() {
	b.value(`$("#speed").focus()`)
	b.press("End")
	b.click(`$("#run")`)
}

func TestThePageShowsBacktracking(t *testing.T) {
	_, address, _ := start(t)
	b := newBrowser(t)

	t.Log("a sentence for each step, forwards and backwards")
	b.watch(address+"/?n=4", film.Backtracking)
	b.click(`$("#step")`)
	b.await(`squares(".queen") === "0"`, `says("#says", "No queen attacks a4")`)
	b.press("ArrowRight", "ArrowRight")
	b.await(`says("#says", "b3 is refused: the queen on a4 attacks it along a diagonal")`, `squares(".refused") === "5"`, `squares(".attacker") === "0"`)
	b.photograph("refused")
	b.press(slices.Repeat([]string{"ArrowRight"}, 6)...)
	b.await(`says("#says", "Row 2 has run out of squares, so the queen on c3 is taken back")`, `squares(".run-out") === "8 9 10 11"`, `squares(".vacated") === "6"`)
	b.photograph("run-out")
	b.click(`$("#back")`)
	b.press("ArrowLeft")
	b.pick("#coordinates", "numbers")
	b.await(`says("#says", "(2,2) is refused")`, `squares(".queen") === "0 6"`)

	t.Log("on past each solution, to the end")
	b.click(`$("#next")`)
	b.await(`says("#says", "solution 1")`, `squares(".queen") === "1 7 8 14"`, `count("#gallery button") === 1`)
	b.runFast()
	b.await(`says("#says", "16 placements and found 2 solutions")`, `says("#run", "Run")`, `count("#gallery button") === 2`, `$("#plot").hidden`)
	b.value(`window.kept = $("#gallery button")`)
	b.press("r") // which must not wipe what was found
	b.await(`says("#run", "Run")`, `says("#says", "found 2 solutions")`, `kept.isConnected`)
	b.click(`$("#gallery button:last-child")`)
	b.await(`says("#says", "solution 2")`, `squares(".queen") === "2 4 11 13"`)
	b.photograph("solutions")

	t.Log("a film of many reels")
	b.pick("#start", "8")
	b.press("n")
	b.await(`says("#counters", "placements113")`, `says("#says", "solution 1")`)
	b.press("ArrowLeft", "ArrowLeft", "ArrowRight", "ArrowRight", "n")
	b.await(`says("#says", "solution 2")`)
	b.press("r")
	b.await(`says("#says", "2,056 placements and found 92 solutions")`, `count("#gallery button") === 92`)
	b.photograph("all-92")

	t.Log("a slow program: a held key adds no commands, and a jump outlasts a visit to Play")
	b.click(`$("#anew")`)
	b.await(`says("#says", "Backtracking fills")`, `count("#gallery button") === 0`)
	answer := b.delayAnswers()
	b.hold("n", 5)
	b.click(`$("#play")`)
	b.click(`$("#watch")`)
	b.press("ArrowRight")
	answer()
	b.await(`says("#says", "To look for more")`, `count("#gallery button") === 1`)

	t.Log("from the position, which keys and clicks leave alone")
	b.open(address + "/?n=6&gx=3")
	b.click(`square(18)`)
	b.click(`$("#watch")`)
	b.await(`says("#says", "stay")`, `squares(".given") === "3 18"`, `$("#undo").offsetHeight === 0`)
	b.click(`square(7)`)
	b.press("u", "h", "b", "Enter", "n")
	b.await(`says("#says", "solution 1")`, `squares(".queen") === "1 9 17 18 26 34"`, `location.search === "?n=6&gx=3&q=18"`, `!$("#hints").checked`)
	b.press("n")
	b.await(`says("#says", "found 1 solution.")`)
	b.click(`$("#play")`)
	b.press("ArrowLeft", "r", "n")
	b.await(`squares(".queen") === "18"`, `squares(".given") === "3"`, `count(".run-out") === 0`)
	b.click(`$("#watch")`)
	b.await(`says("#says", "found 1 solution.")`)

	t.Log("a new position takes the place of an empty board that was chosen")
	b.pick("#start", "4")
	b.click(`$("#play")`)
	b.press("u")
	b.click(`$("#watch")`)
	b.await(`says("#says", "Backtracking fills")`, `count(".square") === 36`, `squares(".given") === "3"`)
	b.press("r")
	b.hold("r", 1)
	b.await(`says("#run", "Pause")`)
}

func TestThePageShowsRandomisedSearch(t *testing.T) {
	_, address, _ := start(t)
	b := newBrowser(t)

	t.Log("hill climbing stops where it is stuck, and offers two ways on")
	b.watch(address+"/?n=8", "hill-climb")
	b.await(`[...document.querySelectorAll(".square:not(.queen)")].filter(s => /^\d+$/.test(s.textContent.trim())).length === 56`, `count(".best") > 0`, `$("#offers").hidden`)
	b.value(`window.least = $(".best").textContent.trim()`)
	b.click(`$("#step")`)
	b.await(`says("#says", "which was a best move")`, `says("#counters", "steps1attacking pairs" + least + "solutions")`, `$("#curve").points.length === 2`)
	b.photograph("climbing")
	b.runFast()
	b.await(`says("#says", "no move improves the board")`, `says("#run", "Run")`, `$("#step").ariaDisabled === "true"`, `$("#sideways").ariaDisabled === "false"`)
	b.value(`window.stuck = squares(".queen"); window.points = $("#curve").points.length`)
	b.press("ArrowRight", "n", "ArrowLeft", "ArrowRight")
	b.await(`squares(".queen") === stuck`, `$("#offers").offsetHeight > 0`)
	b.photograph("stuck")
	b.click(`$("#sideways")`)
	b.await(`says("#says", "went sideways")`, `says("#counters", "attempt1")`, `$("#curve").points.length === points + 1`)
	b.press("ArrowLeft")
	b.await(`squares(".queen") === stuck`)
	b.click(`$("#restart")`)
	b.await(`says("#says", "given up. Attempt 2 starts")`)

	t.Log("keys work while a list has the focus")
	b.value(`$("#method").focus()`)
	b.press("ArrowLeft")
	b.await(`squares(".queen") === stuck`)
	b.press("a")
	b.await(`says("#says", "given up. Attempt 2 starts")`, `$("#method").value === "hill-climb"`)

	t.Log("a film that was running goes on after a choice")
	b.click(`$("#run")`)
	for b.value(`count("#gallery button")`) == 0.0 {
		b.await(`says("#run", "Run")`, `says("#says", "Stuck") || says("#says", "solution 1")`)
		b.press("s", "a")
	}

	for _, method := range slices.DeleteFunc(film.Methods()[1:], func(method string) bool { return method == "hill-climb" }) {
		t.Log(method, "pauses at a solution, and jumps to the next")
		b.watch(address+"/?n=8", method)
		b.runFast()
		b.await(`says("#says", "solution 1")`, `count(".queen") === 8`, `count(".clash") === 0`, `says("#run", "Run")`)
		b.click(`$("#next")`)
		b.await(`says("#says", "solution 2")`, `count("#gallery button") === 2`, `$("#curve").points.length > 1`, `$("#plot").offsetHeight > 0`)
		b.click(`$("#back")`)
		b.await(`!says("#says", "solution 2")`, `count("#gallery .later") === 1`)
		b.photograph(method)
	}

	t.Log("a solution that is found again counts once")
	b.watch(address+"/?n=4", "min-conflicts")
	b.press(slices.Repeat([]string{"n"}, 8)...)
	b.await(`says("#says", " again.")`, `says("#found-title", "2 solutions")`, `count("#gallery [aria-current=true]") === 1`)
}

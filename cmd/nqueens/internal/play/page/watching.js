// The Watch mode: the controls of a film, and the frame that it is at.

import * as board from "./board.js";
import {$, element, plural} from "./dom.js";
import {Film, restart, sideways} from "./film.js";
import * as gallery from "./gallery.js";
import {withNames} from "./names.js";
import {position as played} from "./playing.js";
import * as plot from "./plot.js";
import {added, allBlocks, allQueens, empty, sizes, toQuery} from "./position.js";

const mostTicksPerSecond = 32;

let film = null, filmQuery = "", start = null;
let isShown = false;
let lastPlayed = played; // when Watch was last entered
let timer = 0; // is not 0 while the film runs
let runsAfterChoice = false; // the film was running when it got stuck

const chosenStart = () => $("start").value ? empty(Number($("start").value)) : played;
const chosenQuery = () => `method=${encodeURIComponent($("method").value)}&${toQuery(chosenStart())}`;

function newFilm() {
  pause();
  film?.close();
  [start, filmQuery] = [chosenStart(), chosenQuery()];
  film = new Film(filmQuery, changed);
}

function changed() {
  if (timer && !film.busy && (film.halts || film.failure)) {
    pause();
    runsAfterChoice = Boolean(film.frame?.stuck);
  }
  if (isShown) {
    draw();
  }
}

// For the search, the player's pieces are as fixed as the puzzle's.
const asGiven = position => ({...empty(position.n), givenQueens: allQueens(position), givenBlocks: allBlocks(position)});

function showBoard({queens = [], marks, arrow, pairsAfter = [], solution}) {
  const ground = film.reel.onPosition ? asGiven(start) : empty(start.n);
  const notes = pairsAfter.map((left, square) =>
    queens.includes(square) ? undefined : {text: String(left), words: `a move here leaves ${plural(left, "attacking pair")}`});
  // On a full board every square is attacked, and dots would say nothing.
  board.show(added(ground, {queens}), {marks, notes, arrow, dots: queens.length < start.n, solved: solution > 0});
}

// Unlike "disabled", this leaves the focus on a button that has just reached the end of the film.
const enable = (id, enabled) => $(id).ariaDisabled = String(!enabled);

export function draw() {
  const frame = film.frame ?? {};
  showBoard(frame);
  $("says").textContent = film.failure || withNames(start.n, frame.says ?? "");
  $("says").className = film.failure ? "wrong" : frame.stuck ? "stuck" : frame.solution ? "solved" : "";
  enable("back", film.step > 0);
  enable("step", film.canGoOn);
  enable("next", film.canGoOn);
  enable("run", film.canGoOn);
  enable("sideways", frame.stuck?.canSideways);
  $("start").options[0].text = film.reel.onPosition === false ? "your size" : "your position";
  $("offers").hidden = !frame.stuck;
  $("legend").hidden = !frame.pairsAfter;
  $("counters").replaceChildren(...(frame.counters ?? []).map(({name, value}) =>
    element("div", element("dt", name), element("dd", value.toLocaleString("en")))));
  plot.show(film.reel, film.step);
  gallery.show(start.n, film, step => byHand(() => film.jump(step)));
}

const rate = () => 2 ** $("speed").value;

function setTimer(id) {
  clearTimeout(timer);
  timer = id;
  runsAfterChoice = false;
  $("run").textContent = timer ? "Pause" : "Run";
  $("says").ariaLive = timer ? "off" : "polite"; // a screen reader could not keep up
}

const pause = () => setTimer(0);
const runSoon = () => setTimer(setTimeout(run, 1000 / Math.min(rate(), mostTicksPerSecond)));

function run() {
  runSoon();
  if (!film.busy) {
    film.forward(Math.max(rate() / mostTicksPerSecond, 1));
  }
}

function toggleRun() {
  if (timer) {
    pause();
  } else {
    run();
  }
}

function byHand(command) {
  pause();
  command();
}

function choose(choice) {
  if (film.frame?.stuck && (choice === restart || film.frame.stuck.canSideways)) {
    film.choose(choice);
    if (runsAfterChoice) {
      runSoon();
    }
  }
}

for (const n of sizes) {
  $("start").add(new Option(`an empty ${n} × ${n}`, n));
}
$("method").onchange = $("start").onchange = $("anew").onclick = newFilm;
$("back").onclick = () => byHand(() => film.back());
$("step").onclick = () => byHand(() => film.forward(1));
$("next").onclick = () => byHand(() => film.toLandmark());
$("run").onclick = toggleRun;
$("sideways").onclick = () => choose(sideways);
$("restart").onclick = () => choose(restart);
$("speed").oninput = () => $("rate").value = `${plural(rate(), "step")}/s`;
$("speed").oninput();

// The button that each key presses.
export const keys = {"arrowleft": "back", "arrowright": "step", "r": "run", "n": "next", "s": "sideways", "a": "restart"};

// A held key must not switch Run on and off, or add to commands that still wait for the program.
export const mayRepeat = button => button !== "run" && !film.busy;

// enter keeps the viewer's place, unless the position has changed in the meantime.
export function enter() {
  isShown = true;
  if (toQuery(played) !== toQuery(lastPlayed)) {
    $("start").value = "";
  }
  lastPlayed = played;
  if (filmQuery !== chosenQuery()) {
    newFilm();
  } else {
    film.refresh();
  }
}

export function leave() {
  isShown = false;
  pause();
}

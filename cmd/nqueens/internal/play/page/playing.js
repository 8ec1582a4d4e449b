// The Play mode: the player's position, its history, and the hints.

import * as address from "./address.js";
import * as board from "./board.js";
import {$, plural} from "./dom.js";
import * as hints from "./hints.js";
import {squareName} from "./names.js";
import {added, allQueens, cleared, empty, fromQuery, givens, ownPieces, removed, sizes, statesOf, toQuery} from "./position.js";
import {ask, newSeed} from "./server.js";

const fromAddress = fromQuery(location.search), undone = [];
export let position = fromAddress ?? empty(8);

// This remark takes the place of the status until the position changes.
let remark = fromAddress ? "" : `The address holds no position that fits a board of ${sizes[0]} to ${sizes.at(-1)}, so this is a new one.`;

// A line to the program has one question open at a time. Dropping that ends the program's work on it.
class Line {
  #open = new AbortController();

  drop() {
    this.#open.abort();
  }

  async ask(path, whileWaiting, answered) {
    this.drop();
    const {signal} = this.#open = new AbortController();
    $("hint").textContent = whileWaiting;
    try {
      answered(await ask(path, signal));
    } catch (error) {
      if (!signal.aborted) {
        $("hint").textContent = error.message;
      }
    }
  }
}

// With a line each, turning on the hints does not cancel a puzzle that is being made.
const hintLine = new Line(), buttonLine = new Line();

const clashesOf = position => statesOf(position).flatMap(({clash}, square) => clash ? [square] : []);
const isSolved = () => allQueens(position).length === position.n && !clashesOf(position).length;

// status returns a sentence and its CSS class.
function status() {
  const {n, givenQueens, queens} = position, clashes = clashesOf(position);
  if (remark) {
    return [remark, "wrong"];
  } else if (isSolved()) {
    return [`Solved: ${n} queens, and none attacks another.`, "solved"];
  } else if (clashesOf(cleared(position)).length) {
    return ["The puzzle's own queens cannot all stand, so it has no solution.", "wrong"];
  } else if (clashes.length) {
    const own = clashes.filter(square => ownPieces(position).includes(square));
    return [`${plural(own.length, "queen")} cannot stand there. A click takes a queen back.`, "wrong"];
  } else if (queens.length) {
    return [`${allQueens(position).length} of ${n} queens placed.`, ""];
  }
  const task = givenQueens.length ? `Add ${plural(n - givenQueens.length, "queen")} to the ${givenQueens.length} given` : `Place ${n} queens`;
  return [`${task} so that none attacks another.`, ""];
}

function showStatus([sentence, kind]) {
  $("status").textContent = sentence;
  $("status").className = kind;
}

const showBoard = notes => board.show(position, {marks: {last: position.queens.slice(-1)}, notes, solved: isSolved()});

function showHint(hint) {
  showBoard(hints.notes(position, hint));
  $("hint").textContent = hints.sentence(position, hint);
}

export function draw() {
  const query = toQuery(position);
  hintLine.drop();
  showBoard();
  showStatus(status());
  $("size").value = position.n;
  $("undo").disabled = !undone.length;
  $("empty").hidden = !givens(position).length;
  $("save-puzzle").href = `api/puzzle?${query}`;
  $("save-svg").href = `api/svg?${query}`;
  $("hint").textContent = "";
  address.keep(`?${query}`);
  if ($("hints").checked && !isSolved()) {
    hintLine.ask(`hint?${query}`, "Counting…", showHint);
  }
}

function moveTo(next) {
  buttonLine.drop();
  position = next;
  remark = "";
  draw();
}

function change(next) {
  undone.push(position);
  moveTo(next);
}

// toggle takes the player's piece off a square, or adds one to the list "queens" or "blocks".
function toggle(square, list) {
  if (ownPieces(position).includes(square)) {
    change(removed(position, square));
  } else if (givens(position).includes(square)) {
    const piece = position.givenQueens.includes(square) ? "queen" : "block";
    showStatus(isSolved() ? status() : [`The ${piece} on ${squareName(position.n, square)} belongs to the puzzle, and stays.`, "wrong"]);
  } else {
    change(added(position, {[list]: [square]}));
  }
}

for (const n of sizes) {
  $("size").add(new Option(`${n} × ${n}`, n));
}
$("size").onchange = $("empty").onclick = () => change(empty(Number($("size").value)));
$("undo").onclick = () => moveTo(undone.pop());
$("clear").onclick = () => change(cleared(position));
$("hints").onchange = draw;
$("finish").onclick = () => buttonLine.ask(`finish?${toQuery(position)}`, "Searching…",
  answer => answer.verdict === "yes" ? change(added(position, answer)) : showHint(answer));
$("new-puzzle").onclick = () => buttonLine.ask(`generate?n=${position.n}&seed=${newSeed()}`, "Making a puzzle…",
  givenQueens => change({...empty(position.n), givenQueens}));

// The button that each key presses.
export const keys = {"u": "undo", "Control+z": "undo", "h": "hints"};

// mayRepeat says whether a held key should press a button again.
export const mayRepeat = button => button === "undo";

export function enter() {
  board.handTo({
    choose: square => toggle(square, $("tool-block").checked ? "blocks" : "queens"),
    block: square => toggle(square, "blocks"),
  });
  draw();
}

export function leave() {
  board.handTo(null);
  hintLine.drop();
  buttonLine.drop();
}

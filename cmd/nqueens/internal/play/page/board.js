// The board on the screen. It shows what it is given, and reports clicks and keys.

import {$, element} from "./dom.js";
import {columnName, rowName, squareName} from "./names.js";
import {isDark, statesOf} from "./position.js";

let squares = [], size = 0, player = null;

function build(n) {
  const template = $("square").content.firstElementChild;
  size = n;
  squares = Array.from({length: n * n}, () => template.cloneNode(true));
  squares[0].tabIndex = 0;
  $("frame").style.setProperty("--n", n);
  $("overlay").setAttribute("viewBox", `0 0 ${n} ${n}`);
  $("board").replaceChildren(...Array.from({length: n}, (_, r) => {
    const row = element("div", ...squares.slice(r * n, (r + 1) * n));
    row.role = "row";
    return row;
  }));
}

function focus(square) {
  squares.forEach((button, i) => button.tabIndex = i === square ? 0 : -1);
  squares[square].focus();
}

// handTo makes the board call choose with a square that is clicked, and block with one that has the focus at the
// key B. With null, the board takes no clicks or keys.
export function handTo(newPlayer) {
  player = newPlayer;
  $("board").ariaReadOnly = String(!player);
}

$("board").addEventListener("click", event => {
  const square = squares.indexOf(event.target.closest(".square"));
  if (player && square >= 0) {
    focus(square);
    player.choose(square);
  }
});

$("board").addEventListener("keydown", event => {
  const square = squares.indexOf(event.target);
  const [down, right] = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -size], End: [0, size]}[event.key] ?? [];
  const within = line => Math.min(Math.max(line, 0), size - 1);
  if (!player || event.ctrlKey || event.metaKey || event.altKey) {
    return;
  } else if (down !== undefined) {
    event.preventDefault();
    focus(within(Math.floor(square / size) + down) * size + within(square % size + right));
  } else if (event.key.toLowerCase() === "b") {
    player.block(square);
  }
});

function label(edge, nameOf) {
  const names = Array.from({length: size}, (_, line) => nameOf(line));
  if (edge.textContent !== names.join("")) {
    edge.replaceChildren(...names.map(name => element("span", name)));
  }
}

// drawArrow stops short of the middle of both squares, so as not to hide what is on them.
function drawArrow(ends) {
  const [from, to] = ends.map(square => ({x: square % size + .5, y: Math.floor(square / size) + .5}));
  const towards = (a, b) => `${a.x + .33 * Math.sign(b.x - a.x)} ${a.y + .33 * Math.sign(b.y - a.y)}`;
  $("arrow").setAttribute("d", from ? `M${towards(from, to)} ${towards(to, from)}` : "");
}

// show draws a position, and on it:
//   marks, the squares that are to have each CSS class;
//   notes, which has {text, words, kinds, heat} for some of the squares;
//   arrow, from one square to another;
//   dots, on the attacked squares;
//   solved, which colours the frame.
export function show(position, {marks = {}, notes = [], arrow = [], dots = true, solved = false} = {}) {
  const {n} = position;
  if (n !== size) {
    build(n);
  }
  label($("row-names"), row => rowName(n, row));
  label($("column-names"), columnName);
  drawArrow(arrow);
  $("frame").classList.toggle("solved", solved);
  statesOf(position).forEach((state, square) => {
    const button = squares[square], note = notes[square] ?? {};
    const states = Object.keys(state).filter(name => state[name] && (dots || name !== "attacked"));
    const marked = Object.keys(marks).filter(name => marks[name].includes(square));
    const className = ["square", isDark(n, square) && "dark", ...states, ...marked, ...note.kinds ?? []].filter(Boolean).join(" ");
    const title = [squareName(n, square), ...states, note.words].filter(Boolean).join(", ");
    if (button.className !== className || button.title !== title || note.heat) {
      button.className = className;
      button.title = button.ariaLabel = title;
      button.lastElementChild.textContent = note.text ?? "";
      button.style.setProperty("--heat", `${100 * (note.heat ?? 0)}%`);
      button.style.setProperty("--digits", note.text?.length ?? 1);
    }
  });
}

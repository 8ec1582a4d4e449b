// The board on the screen. It shows what it is given, and reports clicks and keys.

import {attacksOn} from "./position.js";

const element = document.getElementById("board");
let squares = [], size = 0;

function build(n) {
  const template = document.getElementById("square").content.firstElementChild;
  size = n;
  squares = Array.from({length: n * n}, () => template.cloneNode(true));
  squares[0].tabIndex = 0;
  element.style.setProperty("--n", n);
  element.replaceChildren(...Array.from({length: n}, (_, r) => {
    const row = document.createElement("div");
    row.role = "row";
    row.append(...squares.slice(r * n, (r + 1) * n));
    return row;
  }));
}

function focus(square) {
  squares.forEach((button, i) => button.tabIndex = i === square ? 0 : -1);
  squares[square].focus();
}

// listen calls choose with a square that is clicked, and block with one that has the focus at the key B.
export function listen({choose, block}) {
  element.addEventListener("click", event => {
    const square = squares.indexOf(event.target.closest(".square"));
    if (square >= 0) {
      focus(square);
      choose(square);
    }
  });
  element.addEventListener("keydown", event => {
    const square = squares.indexOf(event.target);
    const [down, right] = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -size], End: [0, size]}[event.key] ?? [];
    const within = line => Math.min(Math.max(line, 0), size - 1);
    if (event.ctrlKey || event.metaKey || event.altKey) {
      return;
    } else if (down !== undefined) {
      event.preventDefault();
      focus(within(Math.floor(square / size) + down) * size + within(square % size + right));
    } else if (event.key.toLowerCase() === "b") {
      block(square);
    }
  });
}

const compact = new Intl.NumberFormat("en", {notation: "compact", maximumSignificantDigits: 2});

// hintOn takes a count as a string, "some" for one that is over 0, or "" for one that is unknown.
function hintOn(count, [least, most]) {
  switch (count) {
    case undefined: return {};
    case "": return {kinds: ["unknown"], text: "?", words: "completions unknown"};
    case "0": return {kinds: ["dead"], text: "0", words: "no completion"};
    case "some": return {kinds: ["heat"], text: "1+", words: "at least one completion", heat: .1};
  }
  const heat = .12 + .88 * (count - least) / Math.max(most - least, 1);
  return {kinds: ["heat", heat > .55 && "deep"], text: count < 1e4 ? count : compact.format(count), words: `${count} completions`, heat};
}

// show takes the hints for each square, or none. It returns the number of queens that cannot stand.
export function show(position, counts = []) {
  const {n, queens, blocked} = position;
  if (n !== size) {
    build(n);
  }
  const attacks = attacksOn(position), isQueen = new Set(queens), isBlocked = new Set(blocked);
  const isFree = square => !attacks[square] && !isQueen.has(square) && !isBlocked.has(square);
  const known = counts.filter((count, square) => isFree(square) && count > 0), range = [Math.min(...known), Math.max(...known)];
  let clashing = 0;
  squares.forEach((button, square) => {
    const row = Math.floor(square / n), col = square % n, queen = isQueen.has(square);
    const hint = isFree(square) ? hintOn(counts[square], range) : {};
    const clash = queen && (attacks[square] > 0 || isBlocked.has(square));
    const states = [queen && "queen", clash && "clash", square === queens.at(-1) && "last", isBlocked.has(square) && "blocked",
      !queen && !isBlocked.has(square) && attacks[square] && "attacked"].filter(Boolean);
    const className = ["square", (row + col) % 2 && "dark", ...states, ...hint.kinds ?? []].filter(Boolean).join(" ");
    const label = [`row ${row}, column ${col}`, ...states, hint.words].filter(Boolean).join(", ");
    clashing += clash;
    if (button.className !== className || button.title !== label || hint.heat) {
      button.className = className;
      button.title = button.ariaLabel = label;
      button.lastElementChild.textContent = hint.text ?? "";
      button.style.setProperty("--heat", `${100 * (hint.heat ?? 0)}%`);
      button.style.setProperty("--digits", hint.text?.length ?? 1);
    }
  });
  return clashing;
}

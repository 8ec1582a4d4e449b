// The solutions that a film has shown, as small boards. A click on one goes back to it.

import {$, element, plural} from "./dom.js";
import {squareName} from "./names.js";
import {isDark} from "./position.js";

// That is room for the 92 of the chessboard.
const mostShown = 100;

const buttonOf = new WeakMap();

function smallBoard(n, queens) {
  const picture = $("small-board").content.firstElementChild.cloneNode(true), [dark, dots] = picture.children;
  const corner = square => `M${square % n} ${Math.floor(square / n)}`;
  const darkSquares = Array.from({length: n * n}, (_, square) => square).filter(square => isDark(n, square));
  picture.setAttribute("viewBox", `0 0 ${n} ${n}`);
  dark.setAttribute("d", darkSquares.map(square => `${corner(square)}h1v1h-1z`).join(""));
  dots.setAttribute("d", queens.map(square => `${corner(square)}m.5 .5h0`).join(""));
  return picture;
}

// show takes the film's size, and calls jump with the step of a board that is clicked.
export function show(n, {solutions, step, frame}, jump) {
  const gallery = $("gallery"), first = Math.max(solutions.length - mostShown, 0);
  const buttons = solutions.slice(first).map((solution, i) => {
    const number = first + i + 1;
    if (!buttonOf.has(solution)) {
      buttonOf.set(solution, element("button", smallBoard(n, solution.queens), String(number)));
    }
    const button = buttonOf.get(solution);
    button.onclick = () => jump(solution.step);
    button.title = `Solution ${number}: ${solution.queens.toSorted((a, b) => a - b).map(square => squareName(n, square)).join(" ")}`;
    button.ariaCurrent = String(number === frame?.solution);
    button.classList.toggle("later", solution.step > step);
    return button;
  });
  $("found").hidden = !buttons.length;
  $("found-title").textContent = `${plural(solutions.length, "solution")} found${first ? `; the last ${mostShown}` : ""}`;
  if (gallery.lastChild !== (buttons.at(-1) ?? null)) {
    gallery.replaceChildren(...buttons);
    gallery.scrollTop = gallery.scrollHeight;
  }
}

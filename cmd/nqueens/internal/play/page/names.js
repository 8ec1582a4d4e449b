// The names of squares, rows and columns, in the coordinates that the viewer has chosen.

import {$} from "./dom.js";

const isChess = () => $("coordinates").value === "chess";
const letter = index => String.fromCharCode("a".charCodeAt(0) + index);

export const rowName = (n, row) => String(isChess() ? n - row : row);

// After z come aa, ab and so on.
export const columnName = col => isChess() ? (col < 26 ? "" : "a") + letter(col % 26) : String(col);

export function squareName(n, square) {
  const row = rowName(n, Math.floor(square / n)), col = columnName(square % n);
  return isChess() ? col + row : `(${row},${col})`;
}

// withNames fills in a sentence from the program, in which {s12} is a square and {r3} is a row.
export const withNames = (n, sentence) =>
  sentence.replace(/\{([sr])(\d+)\}/g, (_, kind, index) => (kind === "s" ? squareName : rowName)(n, Number(index)));

// A position is {n, queens, blocked}. A square is row × n + column, and the queens are in the order
// in which they were placed. Positions are never changed, so that undo can keep them.

export const sizes = {least: 4, most: 32};

export const empty = n => ({n, queens: [], blocked: []});

export function toQuery({n, queens, blocked}) {
  return `n=${n}` + (queens.length ? `&q=${queens.join(".")}` : "") + (blocked.length ? `&x=${blocked.join(".")}` : "");
}

// fromQuery returns null for a query that is no position.
export function fromQuery(query) {
  const fields = new URLSearchParams(query);
  const n = Number(fields.get("n") ?? 8);
  const squares = key => fields.get(key) ? fields.get(key).split(".").map(text => /^\d+$/.test(text) ? Number(text) : -1) : [];
  const position = {n, queens: [...new Set(squares("q"))], blocked: [...new Set(squares("x"))]};
  const fits = [...position.queens, ...position.blocked].every(square => square >= 0 && square < n * n);
  return Number.isInteger(n) && n >= sizes.least && n <= sizes.most && fits ? position : null;
}

// toggled puts a queen or a block on an empty square, and takes away whatever is on another.
export function toggled({n, queens, blocked}, square, kind) {
  const next = {n, queens: queens.filter(s => s !== square), blocked: blocked.filter(s => s !== square)};
  if (next.queens.length + next.blocked.length === queens.length + blocked.length) {
    next[kind].push(square);
  }
  return next;
}

// attacksOn returns, for each square, the number of other queens on its lines.
export function attacksOn({n, queens}) {
  const linesOf = square => {
    const row = Math.floor(square / n), col = square % n;
    return [row, n + col, 2 * n + row + col, 5 * n + row - col];
  };
  const onLine = new Array(6 * n).fill(0), isQueen = new Set(queens);
  queens.flatMap(linesOf).forEach(line => onLine[line]++);
  return Array.from({length: n * n}, (_, square) => linesOf(square).reduce((sum, line) => sum + onLine[line], isQueen.has(square) ? -4 : 0));
}

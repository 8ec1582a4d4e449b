// A position is {n, givenQueens, givenBlocks, queens, blocks}: the puzzle's pieces, and the player's own.
// A square is row × n + column, and the player's queens are in the order in which they were placed.
// Positions are never changed, so that undo can keep them.

const leastSize = 4, mostSize = 32;
export const sizes = Array.from({length: mostSize - leastSize + 1}, (_, i) => leastSize + i);

const listOfKey = {gq: "givenQueens", gx: "givenBlocks", q: "queens", x: "blocks"};

export const empty = n => ({n, givenQueens: [], givenBlocks: [], queens: [], blocks: []});
export const cleared = position => ({...position, queens: [], blocks: []});

export const allQueens = ({givenQueens, queens}) => [...givenQueens, ...queens];
export const allBlocks = ({givenBlocks, blocks}) => [...givenBlocks, ...blocks];
export const givens = ({givenQueens, givenBlocks}) => [...givenQueens, ...givenBlocks];
export const ownPieces = ({queens, blocks}) => [...queens, ...blocks];

export const isDark = (n, square) => (Math.floor(square / n) + square % n) % 2 === 1;

// added passes over the squares that have such a piece already.
export function added(position, {queens = [], blocks = []}) {
  const join = (given, own, more) => [...new Set([...own, ...more])].filter(square => !given.includes(square));
  return {...position, queens: join(position.givenQueens, position.queens, queens), blocks: join(position.givenBlocks, position.blocks, blocks)};
}

export function removed(position, square) {
  const others = squares => squares.filter(s => s !== square);
  return {...position, queens: others(position.queens), blocks: others(position.blocks)};
}

export function toQuery(position) {
  const fields = Object.entries(listOfKey).filter(([, list]) => position[list].length);
  return [`n=${position.n}`, ...fields.map(([key, list]) => `${key}=${position[list].join(".")}`)].join("&");
}

// fromQuery returns null for a query that is no position.
export function fromQuery(query) {
  const fields = new URLSearchParams(query), read = empty(Number(fields.get("n") ?? 8));
  for (const [key, list] of Object.entries(listOfKey)) {
    read[list] = [...new Set(fields.get(key) ? fields.get(key).split(".").map(text => /^\d+$/.test(text) ? Number(text) : -1) : [])];
  }
  const fits = [...givens(read), ...ownPieces(read)].every(square => square >= 0 && square < read.n ** 2);
  return sizes.includes(read.n) && fits ? added(cleared(read), read) : null;
}

// statesOf says, for each square, what stands on it and whether another queen attacks it.
export function statesOf(position) {
  const {n} = position, linesOf = square => {
    const row = Math.floor(square / n), col = square % n;
    return [row, n + col, 2 * n + row + col, 5 * n + row - col];
  };
  const onLine = new Array(6 * n).fill(0);
  allQueens(position).flatMap(linesOf).forEach(line => onLine[line]++);
  const queens = new Set(allQueens(position)), blocks = new Set(allBlocks(position)), given = new Set(givens(position));
  return Array.from({length: n * n}, (_, square) => {
    const queen = queens.has(square), blocked = blocks.has(square);
    const attacked = linesOf(square).some(line => onLine[line] > (queen ? 1 : 0));
    return {given: given.has(square), queen, blocked, clash: queen && (attacked || blocked), attacked: attacked && !queen && !blocked};
  });
}

// Package bitsolve counts, lists and finds solutions of the N-Queens problem: n
// queens on an n×n board, no two in a row, column or diagonal.
//
//   - [Count] counts them on every core. [EstimateCount] says beforehand what that
//     will take; [CountShard], [Merge] and [Audit] spread it over machines and
//     check it.
//   - [Solutions] yields them in lexicographic order.
//   - [Solve] finds one, and [Construction] one that is too large for memory.
//   - [CountPuzzle], [PuzzleSolutions] and [SolvePuzzle] do the same on a board
//     with given queens and blocked squares.
//
// Package montecarlo estimates the count where n is too large for that, and draws solutions fairly.
//
// The zero value of each options struct is a good default. A call that its context
// stops returns the context's error, never a partial answer.
package bitsolve

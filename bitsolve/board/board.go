package board

// A Board has one queen in each row: element r is the column of the queen in
// row r. Rows and columns count from 0, and the board's size is its length.
type Board []int

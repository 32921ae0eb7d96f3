// Package well tests the Tetris screen through real duel processes on
// pseudo-terminals, and holds the benchmark of its speed and cost.
package well

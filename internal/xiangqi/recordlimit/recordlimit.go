// Package recordlimit holds the bounds on a file of Xiangqi records. They stand apart from the public
// package that enforces them, so that messages can name them and a release can still change them.
package recordlimit

// Input past one of these ends the reading with a fault.
const (
	FileBytes = 256 << 20
	GameBytes = 16 << 20
	Moves     = 250_000 // in one game, with its variations
	Nesting   = 500     // variations inside one another
	Tags      = 250     // in one game
)

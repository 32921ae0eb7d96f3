// Package computer tests Xiangqi against the computer through the real duel: levels, hints, outside
// engines and the demo.
package computer

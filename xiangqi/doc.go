// Package xiangqi implements the rules of Xiangqi (Chinese chess).
//
// A [Setup] is any arrangement of pieces, and can be edited. A [Position] is
// one that the rules allow; it is an immutable value that knows its legal moves
// and says why any other is illegal. A [Game] adds the history, and with it the
// rulings on repetition and the other draws.
//
// Points and moves are written as in ICCS: files a to i from Red's left, ranks
// 0 to 9 from Red's side, and "h2e2" for a move. Package
// [github.com/duel/duel/xiangqi/notation] has the other notations, and
// [github.com/duel/duel/xiangqi/record] reads and writes whole games.
//
// Each refusal is a typed error that a program can word for itself: [FENError],
// [SetupError] or [MoveError]. Later releases may add to their reasons.
package xiangqi

package engine

import (
	"math/rand/v2"
	"slices"

	"github.com/duel/duel/internal/xiangqi/engine/book"
	"github.com/duel/duel/xiangqi"
)

// bookNodes is all that a move from the book is searched for. That only gives it a score and a line.
const bookNodes = 5000

// FromBook narrows a request to one move of the opening book, if that has any which is not banned. A request for
// several lines is analysis, and is left alone. So is a game that has repeated a position: the book knows nothing of
// the way there, and its move might lose by repetition.
func FromBook(request Request, random *rand.Rand) Request {
	position, err := request.Position()
	if err != nil {
		return request // The search reports it.
	}
	isBanned := func(c book.Choice) bool { return slices.Contains(request.Banned, c.Move) }
	choices := slices.DeleteFunc(book.Choices(position), isBanned)
	if len(choices) == 0 || request.Lines > 1 || rootAfter(request).hasRepeated() {
		return request
	}
	picked := book.Pick(choices, random)
	request.Banned = slices.DeleteFunc(position.LegalMoves(), func(m xiangqi.Move) bool { return m == picked })
	request.Nodes = tighter(request.Nodes, bookNodes)
	return request
}

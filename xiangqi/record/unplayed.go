package record

import (
	"strings"

	"github.com/duel/duel/xiangqi"
)

// Real collections have lines that go on past an illegal move. A tree holds only legal ones, so the
// rest is kept in the comment of the position where it starts, as one of PGN's embedded commands.
const unplayedStart, unplayedEnd = "[%unplayed ", "]"

// CountMoves counts the moves of the main line and of all variations. That includes those which an
// XQF, CBR or DhtmlXQ file has from an illegal move on, which a [Reader] keeps in a comment as
// "[%unplayed h2e2 h9g7]".
func (g *Game) CountMoves() int {
	count := countUnplayed(g.root.Comment)
	for node := range g.root.Descendants() {
		count += 1 + countUnplayed(node.Comment)
	}
	return count
}

func countUnplayed(comment string) (count int) {
	for {
		_, rest, found := strings.Cut(comment, unplayedStart)
		if !found {
			return count
		}
		var moves string
		moves, comment, _ = strings.Cut(rest, unplayedEnd)
		for move := range strings.FieldsSeq(moves) {
			if _, err := xiangqi.ParseMove(strings.Trim(move, "()")); err == nil {
				count++
			}
		}
	}
}

// keepUnplayed writes a refused move, all that follows it and their comments into its parent's comment.
func (b *builder) keepUnplayed(first *Node) {
	var moves, comments strings.Builder
	var write func(*Node)
	write = func(start *Node) {
		for node := start; node != nil; node = node.Next() {
			if node != start {
				moves.WriteString(" ")
			}
			moves.WriteString(node.move.String())
			if node.Comment != "" {
				comments.WriteString("\n" + node.move.String() + ": " + node.Comment)
			}
			if node != start {
				for _, variation := range node.parent.children[1:] {
					moves.WriteString(" (")
					write(variation)
					moves.WriteString(")")
				}
			}
		}
	}
	write(first)
	b.comment(first.parent, unplayedStart+moves.String()+unplayedEnd+comments.String())
}

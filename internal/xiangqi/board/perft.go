package board

// Perft counts the sequences of legal moves of the given length. The last ply
// is counted as the length of its move list.
func (b *Board) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	return b.perft(make([]MoveList, depth))
}

func (b *Board) perft(lists []MoveList) (nodes uint64) {
	moves := b.LegalMoves(&lists[0])
	if len(lists) == 1 {
		return uint64(len(moves))
	}
	for _, m := range moves {
		captured := b.Make(m)
		nodes += b.perft(lists[1:])
		b.Unmake(m, captured)
	}
	return nodes
}

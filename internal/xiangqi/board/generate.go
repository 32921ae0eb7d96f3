package board

// MoveList is room for a position's moves, of which there are fewer than 128.
// It is long enough for a block written at any one-byte index, so that the
// generator needs no bounds checks.
type MoveList [256 + Ranks]Move

// LegalMoves writes the legal moves into list and returns the part that it filled.
//
// Each candidate is written unconditionally, and kept by adding 0 or 1 to the
// count. Only moves that touch a hazard are then tested for the general's safety.
func (b *Board) LegalMoves(list *MoveList) []Move {
	n := b.slideMoves(list, 0)
	n = b.hopMoves(list, n)

	var hazards Set
	if inCheck := b.hazards(&hazards); inCheck {
		n = b.keepSafe(list, n, &everywhere)
	} else if !hazards.isEmpty() {
		n = b.keepSafe(list, n, &hazards)
	}

	side := b.Turn()
	general := b.General(side)
	for i := range 4 {
		h := &shortHops[General.Of(side)][general][i]
		if enterable[side][b.At(h.to)] != 0 && b.attacker(side, h.to, general, h.to) == NoSquare {
			list[n] = h.move
			n++
		}
	}
	return list[:n]
}

// slideMoves adds the moves of chariots and cannons, which differ only in
// whether they capture the first piece in a line or the second.
func (b *Board) slideMoves(list *MoveList, n uint8) uint8 {
	side := b.Turn()
	takes := &capturable[side]
	for nth, kind := range [...]Kind{Chariot, Cannon} {
		for half, word := range &b.sets[kind.Of(side)&15] {
			for ; word != 0; word &= word - 1 {
				from := lowest(Side(half), word)
				rank, file := b.alongRank(from), b.alongFile(from)
				*(*[Files - 1]Move)(list[n:]) = [Files - 1]Move(slidesOf[from].rank[rank.first&15:])
				n += rank.free
				*(*[Ranks - 1]Move)(list[n:]) = [Ranks - 1]Move(slidesOf[from].file[file.first&15:])
				n += file.free
				n = b.addCapture(list, n, takes, from, rank.piece(from, down, nth))
				n = b.addCapture(list, n, takes, from, rank.piece(from, up, nth))
				n = b.addCapture(list, n, takes, from, file.piece(from, down, nth))
				n = b.addCapture(list, n, takes, from, file.piece(from, up, nth))
			}
		}
	}
	return n
}

func (b *Board) addCapture(list *MoveList, n uint8, takes *[256]uint8, from, to Square) uint8 {
	list[n] = NewMove(from, to)
	return n + takes[b.At(to)]
}

// hopMoves adds the moves of horses, elephants, advisors and soldiers.
func (b *Board) hopMoves(list *MoveList, n uint8) uint8 {
	side := b.Turn()
	enters := &enterable[side]
	for half, word := range &b.sets[Horse.Of(side)] {
		for ; word != 0; word &= word - 1 {
			hops := &horseHops[lowest(Side(half), word)]
			for i := range hops {
				n = b.addHop(list, n, enters, &hops[i])
			}
		}
	}
	for _, kind := range [...]Kind{Elephant, Advisor, Soldier} {
		p := kind.Of(side) & 15
		for half, word := range &b.sets[p] {
			for ; word != 0; word &= word - 1 {
				hops := &shortHops[p][lowest(Side(half), word)]
				for i := range hops {
					n = b.addHop(list, n, enters, &hops[i])
				}
			}
		}
	}
	return n
}

func (b *Board) addHop(list *MoveList, n uint8, enters *[256]uint8, h *hop) uint8 {
	list[n] = h.move
	return n + enters[b.At(h.to)]&vacant[b.At(h.via)]
}

// keepSafe drops those of the first n moves that touch a hazard and expose the general.
func (b *Board) keepSafe(list *MoveList, n uint8, hazards *Set) (kept uint8) {
	side := b.Turn()
	general := b.General(side)
	for _, m := range list[:n] {
		from, to := m.From(), m.To()
		if (hazards.Has(from) || hazards.Has(to)) && b.attacker(side, general, from, to) != NoSquare {
			continue
		}
		list[kept] = m
		kept++
	}
	return kept
}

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

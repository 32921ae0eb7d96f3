package board

// InCheck reports whether the side to move is in check.
func (b *Board) InCheck() bool { return b.Checker(b.turn) != NoSquare }

// Checker returns a piece that attacks the side's general, or NoSquare.
// The other general, across an open file, counts as one.
func (b *Board) Checker(side Side) Square {
	general := b.General(side)
	return b.attacker(side, general, general, general)
}

// attackerAfter returns a piece that would attack the mover's general after m, or NoSquare.
func (b *Board) attackerAfter(m Move) Square {
	from, to := m.From(), m.To()
	side := b.cells[from].Side()
	general := b.General(side)
	if from == general {
		general = to
	}
	return b.attacker(side, general, from, to)
}

// attacker returns a piece that attacks the side's general on a point of its
// palace, as if a piece of that side had gone from one square to another.
// The board is not touched: only the two lines through the general are adjusted.
func (b *Board) attacker(side Side, general, from, to Square) Square {
	side, general, from, to = side&1, general&127, from&127, to&127
	enemy := side.Other()
	at, left, entered := &places[general], &places[from], &places[to]

	rank, file := b.ranks[at.rank&15], b.files[at.file&15]
	if left.rank == at.rank {
		rank &^= left.fileBit
	}
	if left.file == at.file {
		file &^= left.rankBit
	}
	if entered.rank == at.rank {
		rank |= entered.fileBit
	}
	if entered.file == at.file {
		file |= entered.rankBit
	}
	for _, line := range [...]*view{
		&fileViews[at.rank&15][file&(1<<Ranks-1)],
		&rankViews[at.file&15][rank&(1<<Files-1)],
	} {
		for way := range line.pieces {
			// What stands on to is captured, and that is also where a missing
			// piece is reported when the general itself moves.
			sq := line.piece(general, way, 0)
			if p := b.cells[sq]; (p == Chariot.Of(enemy) || p == General.Of(enemy)) && sq != to {
				return sq
			}
			if sq = line.piece(general, way, 1); b.cells[sq] == Cannon.Of(enemy) && sq != to {
				return sq
			}
		}
	}

	survivors := ^uint64(0)
	if to.half() == side {
		survivors = ^to.bit()
	}
	if soldiers := b.sets[Soldier.Of(enemy)][side] & soldierPosts[general] & survivors; soldiers != 0 {
		return lowest(side, soldiers)
	}
	for horses := b.sets[Horse.Of(enemy)][side] & horsePosts[general] & survivors; horses != 0; horses &= horses - 1 {
		horse := lowest(side, horses)
		if leg := legToward(horse, general); leg != to && (leg == from || b.cells[leg] == Empty) {
			return horse
		}
	}
	return NoSquare
}

func legToward(horse, target Square) Square { return (horse + horseLegs[target-horse]) & 127 }

// hazards finds the squares through which a move by another piece could expose
// the mover's general: pinned pieces, a cannon's two screens, horses' legs, and
// the free points before a cannon that has no screen yet. A move that neither
// leaves nor enters one of them is safe, unless the general is already in check.
func (b *Board) hazards(squares *Set) (inCheck bool) {
	side := b.Turn()
	enemy, general := side.Other(), b.General(side)
	for axis, line := range [...]*view{b.alongRank(general), b.alongFile(general)} {
		for way := range line.pieces {
			first := line.piece(general, way, 0)
			if first == general {
				continue
			}
			second, third := line.piece(general, way, 1), line.piece(general, way, 2)
			switch b.cells[first] {
			case Chariot.Of(enemy):
				return true
			case Cannon.Of(enemy):
				stride := [...]Square{1, Files}[axis]
				for sq := min(first, general) + stride; sq < max(first, general); sq += stride {
					squares.add(sq)
				}
			}
			switch b.cells[second] {
			case Cannon.Of(enemy):
				return true
			case Chariot.Of(enemy), General.Of(enemy):
				squares.add(first)
			}
			if b.cells[third] == Cannon.Of(enemy) {
				squares.add(first)
				squares.add(second)
			}
		}
	}
	for horses := b.sets[Horse.Of(enemy)][side] & horsePosts[general]; horses != 0; horses &= horses - 1 {
		leg := legToward(lowest(side, horses), general)
		if b.cells[leg] == Empty {
			return true
		}
		squares.add(leg)
	}
	return b.sets[Soldier.Of(enemy)][side]&soldierPosts[general] != 0
}

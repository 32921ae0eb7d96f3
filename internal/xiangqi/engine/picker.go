package engine

import "github.com/duel/duel/internal/xiangqi/board"

// stage is how far a picker has got. Each kind of move is generated only when
// those before it have failed to cause a cutoff.
type stage uint8

const (
	stageTableMove stage = iota
	stageFindCaptures
	stageGoodCaptures
	stageQuiets
	stageBadCaptures
)

// picker hands out a position's legal moves, the most promising first.
type picker struct {
	stage     stage
	tableMove board.Move
	// onlyChecks skips the other quiet moves.
	onlyChecks bool
	// capturesOnly ends after the captures that lose nothing.
	capturesOnly bool

	waiting       []ranked
	bad           []board.Move
	waitingBuffer [128]ranked
	badBuffer     [64]board.Move
}

// ranked packs a priority above a move, so that the greatest value is the move to try next.
type ranked int64

func rank(m board.Move, priority int) ranked { return ranked(priority)<<16 | ranked(m) }

func (p *picker) start(tableMove board.Move, capturesOnly bool) {
	p.stage = stageTableMove
	p.tableMove = tableMove
	p.onlyChecks = false
	p.capturesOnly = capturesOnly
	p.bad = p.badBuffer[:0]
}

// takeBest removes the highest waiting move. Few are ever wanted, so this beats sorting.
func (p *picker) takeBest() board.Move {
	list := p.waiting
	at, best := 0, list[0]
	for i, r := range list {
		if r > best {
			at, best = i, r
		}
	}
	list[at] = list[len(list)-1]
	p.waiting = list[:len(list)-1]
	return board.Move(best)
}

// next returns the next move, or noMove.
func (w *worker) next(p *picker, ply int) board.Move {
	switch p.stage {
	case stageTableMove:
		p.stage = stageFindCaptures
		m := p.tableMove
		if m != noMove && (!p.capturesOnly || w.board.At(m.To()) != board.Empty) && w.board.IsLegal(m) {
			return m
		}
		fallthrough
	case stageFindCaptures:
		p.stage = stageGoodCaptures
		w.rankCaptures(p)
		fallthrough
	case stageGoodCaptures:
		for len(p.waiting) > 0 {
			m := p.takeBest()
			if w.board.Exchange(m, -30) {
				return m
			}
			p.bad = append(p.bad, m)
		}
		if p.capturesOnly {
			return noMove
		}
		p.stage = stageQuiets
		w.rankQuiets(p, ply)
		fallthrough
	case stageQuiets:
		if len(p.waiting) > 0 {
			return p.takeBest()
		}
		p.stage = stageBadCaptures
	}
	if len(p.bad) == 0 {
		return noMove
	}
	m := p.bad[0]
	p.bad = p.bad[1:]
	return m
}

// skipQuiets drops the quiet moves that are still to come, checks aside.
func (w *worker) skipQuiets(p *picker) {
	if !p.onlyChecks && p.stage == stageQuiets {
		checks := p.waiting[:0]
		for _, r := range p.waiting {
			if w.board.GivesCheck(board.Move(r)) {
				checks = append(checks, r)
			}
		}
		p.waiting = checks
	}
	p.onlyChecks = true
}

func (w *worker) rankCaptures(p *picker) {
	list := p.waitingBuffer[:0]
	for _, m := range w.board.Captures(&w.scratch) {
		if m != p.tableMove {
			victim := board.Value(w.board.At(m.To()), m.To())
			taker := board.Value(w.board.At(m.From()), m.To())
			list = append(list, rank(m, 16*victim-min(taker, 1000)+int(*w.captureHistory(m))/2))
		}
	}
	p.waiting = list
}

// dangerPriority is what a move gains by fleeing from a cheaper piece, or loses by going where one attacks.
const dangerPriority = 6000

func (w *worker) rankQuiets(p *picker, ply int) {
	b := &w.board
	list := p.waitingBuffer[:0]
	killers := w.frame(ply).killers
	own := &w.history.quiets[b.Turn()]
	last := w.frame(ply - 1).continuation
	previous := w.frame(ply - 2).continuation
	dangers := b.Dangers()
	for _, m := range b.LegalMoves(&w.scratch) {
		if m == p.tableMove || b.At(m.To()) != board.Empty || p.onlyChecks && !b.GivesCheck(m) {
			continue
		}
		at := pieceSquare(b.At(m.From()), m.To())
		priority := int(own[m&(1<<15-1)]) + int(last[at]) + int(previous[at])
		switch danger := dangers[b.At(m.From()).Kind()]; {
		case danger.Has(m.To()):
			priority -= dangerPriority
		case danger.Has(m.From()):
			priority += dangerPriority
		}
		switch m {
		case killers[0]:
			priority += 4 * maxHistory
		case killers[1]:
			priority += 2 * maxHistory
		}
		list = append(list, rank(m, priority))
	}
	p.waiting = list
}

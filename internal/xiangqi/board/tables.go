package board

// place is a square's coordinates, and its bit in the occupancy of its two lines.
type place struct {
	file, rank       uint8
	fileBit, rankBit uint16
	_                uint16 // a size of eight makes indexing a shift
}

// The two ways along a line.
const (
	down = 0
	up   = 1
)

// view is what is seen from one point of a rank or file with a given occupancy.
type view struct {
	first, free uint8      // the run of free points, as a range of the square's slides
	pieces      [2][3]int8 // each way, the offsets of the nearest three pieces; 0 for none
}

// piece returns the square of the nth piece one way, or from itself if there is none.
func (v *view) piece(from Square, way, nth int) Square {
	return (from + Square(v.pieces[way][nth])) & 127
}

// slides lists, in board order, the moves from a square to the rest of its
// rank and file. The padding lets any run be copied as one block.
type slides struct {
	rank, file [32]Move
}

// hop is a short move and the square that must be free for it. Tables pad
// their rows with hops to the origin, which the mover's own piece then forbids.
type hop struct {
	move Move
	to   Square
	via  Square
}

var (
	places    [128]place
	rankViews [16][1 << Files]view // by file, then by the rank's occupancy
	fileViews [16][1 << Ranks]view // by rank, then by the file's occupancy
	slidesOf  [128]slides

	horseHops [128][8]hop
	shortHops [16][128][4]hop // by Piece: generals, advisors, elephants and soldiers

	// For a point of a palace, where an enemy horse or soldier could attack it from.
	horsePosts, soldierPosts [128]uint64
	// horseLegs gives the leg of a horse's move by its offset, destination less origin.
	horseLegs [256]Square

	// enterable is 1 where a side may move onto what stands there, and 0 where not.
	// capturable and vacant are alike. Adding these in place of branching keeps the generator fast.
	enterable, capturable [2][256]uint8
	vacant                = [256]uint8{Empty: 1}

	pieceKeys [16][128]uint64
	turnKey   uint64
)

func init() {
	for sq := First; sq <= Last; sq++ {
		file, rank := sq.File(), sq.Rank()
		places[sq] = place{file: uint8(file), rank: uint8(rank), fileBit: 1 << file, rankBit: 1 << rank}
	}
	for file := range Files {
		fillViews(rankViews[file][:], file, Files, 1)
	}
	for rank := range Ranks {
		fillViews(fileViews[rank][:], rank, Ranks, Files)
	}
	for sq := First; sq <= Last; sq++ {
		fillSlides(sq)
		fillHops(horseHops[sq][:], Horse.Of(Red), sq)
	}
	for side := Red; side <= Black; side++ {
		fillSide(side)
	}
	fillPosts()
	fillKeys()
}

// fillViews fills the views from point at of a line whose points are stride squares apart.
func fillViews(views []view, at, length, stride int) {
	// Each way depends only on the points that lie that way, so each is scanned once.
	look := func(occupied, step int) (free int, pieces [3]int8) {
		seen := 0
		for i := at + step; i >= 0 && i < length && seen < len(pieces); i += step {
			if occupied>>i&1 != 0 {
				pieces[seen] = int8((i - at) * stride)
				seen++
			} else if seen == 0 {
				free++
			}
		}
		return free, pieces
	}
	for below := range 1 << at {
		free, pieces := look(below, -1)
		views[below] = view{first: uint8(at - free), free: uint8(free), pieces: [2][3]int8{down: pieces}}
	}
	// Downwards, so that the views with nothing above are the last to be overwritten.
	for above := len(views) - 2<<at; above >= 0; above -= 2 << at {
		free, pieces := look(above, 1)
		for below := range 1 << at {
			v := views[below]
			v.free += uint8(free)
			v.pieces[up] = pieces
			views[above|below], views[above|1<<at|below] = v, v
		}
	}
}

func fillSlides(from Square) {
	rank, file := slidesOf[from].rank[:0], slidesOf[from].file[:0]
	for i := range Ranks {
		if i < Files && i != from.File() {
			rank = append(rank, NewMove(from, SquareAt(i, from.Rank())))
		}
		if i != from.Rank() {
			file = append(file, NewMove(from, SquareAt(from.File(), i)))
		}
	}
}

func fillHops(hops []hop, p Piece, from Square) {
	n := 0
	for rank := max(from.Rank()-2, 0); rank <= min(from.Rank()+2, Ranks-1); rank++ {
		for file := max(from.File()-2, 0); file <= min(from.File()+2, Files-1); file++ {
			to := SquareAt(file, rank)
			if fault, via := shape(p, from, to); fault == NoFault {
				hops[n] = hop{NewMove(from, to), to, via}
				n++
			}
		}
	}
	for ; n < len(hops); n++ {
		hops[n] = hop{NewMove(from, from), from, NoSquare}
	}
}

func fillSide(side Side) {
	enterable[side][Empty] = 1
	for kind := General; kind <= Soldier; kind++ {
		enemy := kind.Of(side.Other())
		enterable[side][enemy], capturable[side][enemy] = 1, 1
	}
	for _, kind := range [...]Kind{General, Advisor, Elephant, Soldier} {
		for sq := First; sq <= Last; sq++ {
			if p := kind.Of(side); p.CanStand(sq) {
				fillHops(shortHops[p][sq][:], p, sq)
			}
		}
	}
}

func fillPosts() {
	for from := First; from <= Last; from++ {
		defender := from.half()
		for _, h := range horseHops[from] {
			if h.to != from && inPalace(defender, h.to) {
				horsePosts[h.to] |= from.bit()
				horseLegs[h.to-from] = h.via - from
			}
		}
		for _, h := range shortHops[Soldier.Of(defender.Other())][from] {
			if h.to != from && inPalace(defender, h.to) {
				soldierPosts[h.to] |= from.bit()
			}
		}
	}
}

// fillKeys draws the hash keys from SplitMix64 with a fixed seed.
func fillKeys() {
	var state uint64
	next := func() uint64 {
		state += 0x9e3779b97f4a7c15
		z := (state ^ state>>30) * 0xbf58476d1ce4e5b9
		z = (z ^ z>>27) * 0x94d049bb133111eb
		return z ^ z>>31
	}
	turnKey = next()
	for p := range pieceKeys {
		for sq := First; sq <= Last; sq++ {
			pieceKeys[p][sq] = next()
		}
	}
}

func (b *Board) alongRank(sq Square) *view {
	at := &places[sq&127]
	return &rankViews[at.file&15][b.ranks[at.rank&15]&(1<<Files-1)]
}

func (b *Board) alongFile(sq Square) *view {
	at := &places[sq&127]
	return &fileViews[at.rank&15][b.files[at.file&15]&(1<<Ranks-1)]
}

package notation

import "github.com/duel/duel/xiangqi"

const (
	files = 9
	ranks = 10
	// maxAlike is the most pieces that a side has of one kind: its soldiers.
	maxAlike = 5
)

// seat gives coordinates as one player sees them: files 1 to 9 from the right, and rows 0 to 9 from
// the near edge.
type seat xiangqi.Side

func (s seat) file(p xiangqi.Point) int {
	if xiangqi.Side(s) == xiangqi.Red {
		return files - p.File()
	}
	return p.File() + 1
}

func (s seat) row(p xiangqi.Point) int {
	if xiangqi.Side(s) == xiangqi.Red {
		return p.Rank()
	}
	return ranks - 1 - p.Rank()
}

func (s seat) point(file, row int) xiangqi.Point {
	if xiangqi.Side(s) == xiangqi.Red {
		return xiangqi.PointAt(files-file, row)
	}
	return xiangqi.PointAt(file-1, ranks-1-row)
}

// group is some pieces of one side and kind.
type group struct {
	points [maxAlike]xiangqi.Point
	size   int
}

func (g *group) all() []xiangqi.Point { return g.points[:g.size] }

func (g *group) add(points ...xiangqi.Point) { g.size += copy(g.points[g.size:], points) }

// onFile finds the pieces on one of their owner's files, the foremost first.
func onFile(p *xiangqi.Position, piece xiangqi.Piece, file int) (found group) {
	for row := ranks - 1; row >= 0; row-- {
		point := seat(piece.Side).point(file, row)
		if there, ok := p.At(point); ok && there == piece {
			found.add(point)
		}
	}
	return found
}

// stacked finds the pieces that share a file with another of their kind, in the order in which
// Chinese notation numbers them: from the right, and on each file from the front.
func stacked(p *xiangqi.Position, piece xiangqi.Piece) (found group) {
	for file := 1; file <= files; file++ {
		if stack := onFile(p, piece, file); stack.size > 1 {
			found.add(stack.all()...)
		}
	}
	return found
}

// movesAslant reports whether every move of the kind changes both file and row. Such a move is
// written with the file where it ends, not with its length.
func movesAslant(kind xiangqi.Kind) bool {
	return kind == xiangqi.Horse || kind == xiangqi.Elephant || kind == xiangqi.Advisor
}

func abs(n int) int { return max(n, -n) }

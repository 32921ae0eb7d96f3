package tetris

// Kind is a shape of piece, or what fills a cell.
type Kind uint8

// None is an empty cell or no piece, and Garbage a cell that no piece left. I to L are the pieces.
const (
	None Kind = iota
	I
	O
	T
	S
	Z
	J
	L
	Garbage
)

// String returns the piece's letter, "." for None and "G" for Garbage.
func (k Kind) String() string {
	const letters = ".IOTSZJLG"
	if k > Garbage {
		return "?"
	}
	return letters[k : k+1]
}

func (k Kind) isPiece() bool { return k >= I && k <= L }

// Rotation counts quarter turns clockwise from the way a piece spawns.
type Rotation uint8

// The four rotations, which SRS tables call 0, R, 2 and L.
const (
	North Rotation = iota
	East
	South
	West
)

// Point is a cell's place, or an offset.
type Point struct{ X, Y int }

// Piece is a tetromino at a place. X and Y name its centre cell, as in the Tetris Bot Protocol:
// facing north, that is the second from the left of an I and the bottom left of an O, and it turns
// with the piece. Kind must be one of I to L.
type Piece struct {
	Kind     Kind
	Rotation Rotation
	X, Y     int
}

// Cells returns the four cells that the piece covers.
func (p Piece) Cells() [4]Point {
	cells := p.shape().cells
	for i := range cells {
		cells[i].X += p.X
		cells[i].Y += p.Y
	}
	return cells
}

func (p Piece) shape() *shape { return &shapes[p.Kind&7][p.Rotation&3] }

func (p Piece) bottom() int { return p.Y + p.shape().low.Y }

func (p Piece) shifted(dx, dy int) Piece {
	p.X += dx
	p.Y += dy
	return p
}

// shape is one kind in one rotation, relative to its centre cell.
type shape struct {
	cells     [4]Point
	low, high Point     // corners of the bounding box
	rows      [4]uint16 // the box's rows from the bottom; bit 0 is its left column
	pivot     Point     // the point that the piece turns about, in half cells
}

var shapes = buildShapes()

func buildShapes() (all [8][4]shape) {
	north := map[Kind]shape{
		I: {cells: [4]Point{{-1, 0}, {0, 0}, {1, 0}, {2, 0}}, pivot: Point{1, -1}},
		O: {cells: [4]Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}}, pivot: Point{1, 1}},
		T: {cells: [4]Point{{-1, 0}, {0, 0}, {1, 0}, {0, 1}}},
		S: {cells: [4]Point{{-1, 0}, {0, 0}, {0, 1}, {1, 1}}},
		Z: {cells: [4]Point{{0, 0}, {1, 0}, {-1, 1}, {0, 1}}},
		J: {cells: [4]Point{{-1, 0}, {0, 0}, {1, 0}, {-1, 1}}},
		L: {cells: [4]Point{{-1, 0}, {0, 0}, {1, 0}, {1, 1}}},
	}
	for kind, s := range north {
		for rotation := range all[kind] {
			all[kind][rotation] = s.measured()
			for i, cell := range s.cells {
				s.cells[i] = cell.clockwise()
			}
			s.pivot = s.pivot.clockwise()
		}
	}
	return all
}

func (p Point) clockwise() Point { return Point{p.Y, -p.X} }

func (s shape) measured() shape {
	for _, c := range s.cells {
		s.low = Point{min(s.low.X, c.X), min(s.low.Y, c.Y)}
		s.high = Point{max(s.high.X, c.X), max(s.high.Y, c.Y)}
	}
	for _, c := range s.cells {
		s.rows[c.Y-s.low.Y] |= 1 << (c.X - s.low.X)
	}
	return s
}

package tetris

import (
	"slices"
	"strings"
)

// drawn reads a board as it looks: the last row is the bottom one, and # is a filled cell.
func drawn(rows ...string) (b Board) {
	for i, row := range rows {
		for x, cell := range row {
			if cell == '#' {
				b[len(rows)-1-i][x] = Garbage
			}
		}
	}
	return b
}

func fieldOf(b Board) (f Field) {
	for y := range f {
		f[y] = b.mask(y)
	}
	return f
}

func kinds(letters string) (list []Kind) {
	for _, letter := range letters {
		list = append(list, Kind(strings.IndexRune(".IOTSZJL", letter)))
	}
	return list
}

func wellWith(letters string, rows ...string) *Well {
	w := NewWell(Options{Board: drawn(rows...), Queue: kinds(letters)})
	return &w
}

func (w *Well) play(actions ...Action) *Well {
	for _, a := range actions {
		w.Apply(a)
	}
	return w
}

func sortedCells(p Piece) []Point {
	cells := p.Cells()
	return slices.SortedFunc(slices.Values(cells[:]), func(a, b Point) int { return (a.X-b.X)*100 + a.Y - b.Y })
}

func repeat(row string, times int) []string { return slices.Repeat([]string{row}, times) }

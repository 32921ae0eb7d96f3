package tetris_test

import (
	"fmt"

	"github.com/duel/duel/tetris"
)

func Example() {
	well := tetris.NewWell(tetris.Options{Seed: 1})
	fmt.Println(well.Piece().Kind, well.Next())

	well.AdvanceTo(2 * tetris.TicksPerSecond)
	well.Apply(tetris.FarLeft)
	well.Apply(tetris.HardDrop)
	for y := 1; y >= 0; y-- {
		for x := range tetris.Width {
			fmt.Print(well.Cell(x, y))
		}
		fmt.Println()
	}
	fmt.Println(well.Stats().Score, "points")
	// Output:
	// T [O I S Z L]
	// .T........
	// TTT.......
	// 34 points
}

// A search tries placements on copies of a Field, and judges them with a Streak.
func ExampleField_Move() {
	field := tetris.Field{0b1111101111, 0b1111000111, 0b0000001111}
	piece, _ := field.Spawn(tetris.T)
	var spin tetris.Spin
	for _, action := range []tetris.Action{tetris.Clockwise, tetris.FarDown, tetris.Clockwise} {
		piece, spin, _ = field.Move(piece, action, tetris.SRS)
	}
	lines, _ := field.Lock(piece)
	result, _ := tetris.Streak{}.After(lines, spin, field == tetris.Field{})
	fmt.Println(lines, "lines send", result.Attack(), "rows")
	// Output: 2 lines send 4 rows
}

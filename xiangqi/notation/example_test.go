package notation_test

import (
	"fmt"

	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/notation"
)

func ExampleFormat() {
	move, _ := xiangqi.ParseMove("h0g2")
	for _, style := range []notation.Style{notation.ICCS, notation.WXF, notation.Chinese, notation.Traditional} {
		fmt.Println(notation.Format(xiangqi.Start(), move, style))
	}
	// Output:
	// h0g2
	// H2+3
	// 马二进三
	// 馬二進三
}

func ExampleParse() {
	fmt.Println(notation.Parse(xiangqi.Start(), "砲二平五"))

	_, err := notation.Parse(xiangqi.Start(), "C3=5")
	fmt.Println(err)
	// Output:
	// h2e2 <nil>
	// "C3=5" is illegal: there is no red cannon there
}

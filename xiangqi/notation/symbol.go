package notation

import (
	"unicode"

	"github.com/duel/duel/xiangqi"
)

// Places on a file, beside the places that are counted from 1 at the front.
const (
	front  = 1
	middle = -1
	rear   = -2
)

// symbol is all that one character can mean in WXF or Chinese notation.
type symbol struct {
	kind      xiangqi.Kind
	isPiece   bool
	number    int8
	place     int8
	direction direction
}

func symbolOf(r rune) symbol {
	if kind, ok := kindOf(r); ok {
		return symbol{kind: kind, isPiece: true}
	}
	switch r {
	case '+':
		return symbol{direction: forward, place: front}
	case '-':
		return symbol{direction: backward, place: rear}
	case '=', '.':
		return symbol{direction: sideways, place: middle}
	case '进', '進':
		return symbol{direction: forward}
	case '退':
		return symbol{direction: backward}
	case '平':
		return symbol{direction: sideways}
	case '前':
		return symbol{place: front}
	case '中':
		return symbol{place: middle}
	case '后', '後':
		return symbol{place: rear}
	}
	if '1' <= r && r <= '9' {
		return symbol{number: int8(r - '0')}
	}
	for n, numeral := range redNumerals {
		if r == numeral {
			return symbol{number: int8(n)}
		}
	}
	return symbol{}
}

func kindOf(r rune) (xiangqi.Kind, bool) {
	switch r {
	case 'K', 'k', '帅', '帥', '将', '將':
		return xiangqi.General, true
	case 'A', 'a', '仕', '士':
		return xiangqi.Advisor, true
	case 'E', 'e', 'B', 'b', '相', '象':
		return xiangqi.Elephant, true
	case 'H', 'h', 'N', 'n', '马', '馬', '傌', '㐷':
		return xiangqi.Horse, true
	case 'R', 'r', '车', '車', '俥', '伡':
		return xiangqi.Chariot, true
	case 'C', 'c', '炮', '砲', '包', '礮':
		return xiangqi.Cannon, true
	case 'P', 'p', '兵', '卒':
		return xiangqi.Soldier, true
	}
	return 0, false
}

func isLetterOrDigit(r rune) bool {
	return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

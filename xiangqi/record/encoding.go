package record

import (
	"bytes"
	"strings"
	"sync"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
)

// No record declares its encoding, and nearly any Big5 text is also valid GB18030. What tells them apart
// is that only the right one yields Chinese moves, or failing those, the everyday words of a record.
const (
	moveCharacters = "进退平進车車马馬炮砲兵卒１２３４５６７８９"
	usualWords     = "一二三四五六七八九十前后後中帅帥将將仕士相象红紅黑胜勝负負和先局棋谱譜赛賽杯盃轮輪第年月日全国國个個人团團体體" +
		"的是不了有在此着著变變方走可以如则則势勢优優攻杀殺子残殘开開对對手大师師省市队隊北京上海广廣东東江河湖南山西台臺香港龙龍" +
		"王李张張刘劉陈陳杨楊赵趙黄黃吴吳周徐孙孫胡朱林郑鄭许許吕呂柳洪蒋蔣谢謝于汪孟陶华華文天明志荣榮"
)

// pairScores rates each two-byte code of an encoding by how strongly it speaks for that encoding.
type pairScores [1 << 15]int8

func newPairScores(enc encoding.Encoding, rate func(lead, trail byte) int8) *pairScores {
	scores := new(pairScores)
	for code := range scores {
		scores[code] = rate(byte(code>>8)|0x80, byte(code))
	}
	for words, score := range map[string]int8{usualWords: 5, moveCharacters: 12} {
		for _, r := range words {
			if code, err := enc.NewEncoder().String(string(r)); err == nil && len(code) == 2 {
				scores[int(code[0]&0x7f)<<8|int(code[1])] = score
			}
		}
	}
	return scores
}

var gbScores = sync.OnceValue(func() *pairScores {
	return newPairScores(simplifiedchinese.GB18030, func(lead, trail byte) int8 {
		switch {
		case '0' <= trail && trail <= '9': // half of a four-byte code
			return 0
		case trail < 0x40 || trail == 0x7f:
			return -4
		case trail >= 0xa1 && (0xb0 <= lead && lead <= 0xd7 || lead == 0xa1 || lead == 0xa3): // common characters
			return 2
		case 0xa1 <= lead && lead <= 0xaf: // kana, Greek and private use
			return -2
		}
		return 0
	})
})

var big5Scores = sync.OnceValue(func() *pairScores {
	return newPairScores(traditionalchinese.Big5, func(lead, trail byte) int8 {
		switch code := int(lead)<<8 | int(trail); {
		case trail < 0x40 || 0x7f <= trail && trail < 0xa1:
			return -4
		case 0xa440 <= code && code <= 0xc67e || lead == 0xa1: // common characters
			return 2
		case lead < 0xa1 || 0xc6 <= lead && lead <= 0xc8: // not in the standard
			return -2
		}
		return 0
	})
})

// charset decodes one file's text. It judges each piece anew, since collections are often files of
// different encodings joined together, and leans to its last choice where a piece says little.
type charset struct{ last encoding.Encoding }

func (c *charset) expectGB() { c.last = simplifiedchinese.GB18030 }

func (c *charset) decode(raw []byte) string {
	c.choose(raw)
	return c.decodeAsChosen(raw)
}

func (c *charset) decodeAsChosen(raw []byte) string {
	if c.last == nil || c.last == unicode.UTF8 && utf8.Valid(raw) {
		return string(raw)
	}
	text, _ := c.last.NewDecoder().Bytes(raw) // These decoders put U+FFFD for a bad code, and never fail.
	return string(text)
}

func (c *charset) choose(raw []byte) {
	if c.last == unicode.UTF8 && utf8.Valid(raw) {
		return
	}
	// Double-byte text can pass for UTF-8's two-byte codes by chance, but hardly for its longer ones.
	var short, long, bad int
	for rest := raw; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		switch rest = rest[size:]; {
		case size > 2:
			long++
		case size == 2:
			short++
		case r == utf8.RuneError:
			bad++
		}
	}
	switch {
	case short+long+bad == 0:
	case long > 2*bad, bad == 0 && c.last == nil:
		c.last = unicode.UTF8
	default:
		c.chooseLegacy(raw)
	}
}

func (c *charset) chooseLegacy(raw []byte) {
	var gb, big5, pairs, lone int
	gbTable, big5Table := gbScores(), big5Scores()
	for at := 0; at < len(raw); at++ {
		if raw[at] < utf8.RuneSelf {
			continue
		}
		code := int(raw[at]&0x7f) << 8
		if at++; at < len(raw) {
			code |= int(raw[at])
		}
		gb, big5 = gb+int(gbTable[code]), big5+int(big5Table[code])
		if pairs++; byte(code) < utf8.RuneSelf {
			lone++
		}
	}
	const leaning = 6
	switch c.last {
	case traditionalchinese.Big5:
		big5 += leaning
	case simplifiedchinese.GB18030:
		gb += leaning
	}
	switch {
	case lone == pairs && max(gb, big5) <= 0: // accents in Western names
		c.last = charmap.Windows1252
	case big5 > gb:
		c.last = traditionalchinese.Big5
	default:
		c.last = simplifiedchinese.GB18030
	}
}

// wideEncoding returns the UTF-16 that a file's first bytes are in, or nil.
func wideEncoding(head []byte) encoding.Encoding {
	little, big := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	if bytes.HasPrefix(head, []byte{0xff, 0xfe}) || bytes.HasPrefix(head, []byte{0xfe, 0xff}) {
		return little
	}
	head = head[:min(len(head), 4096)]
	if bytes.IndexByte(head, 0) < 0 {
		return nil
	}
	usual := func(low, high byte) int {
		if r := rune(high)<<8 | rune(low); r == '\n' || ' ' <= r && r <= '~' || strings.ContainsRune(moveCharacters, r) {
			return 1
		}
		return 0
	}
	var asLittle, asBig int
	for at := 0; at+1 < len(head); at += 2 {
		asLittle += usual(head[at], head[at+1])
		asBig += usual(head[at+1], head[at])
	}
	switch {
	case max(asLittle, asBig) < len(head)/20:
		return nil
	case asBig > asLittle:
		return big
	}
	return little
}

// decodeWide reads UTF-16LE up to its first NUL.
func decodeWide(raw []byte) string {
	var units []uint16
	for ; len(raw) >= 2 && raw[0]|raw[1] != 0; raw = raw[2:] {
		units = append(units, uint16(raw[0])|uint16(raw[1])<<8)
	}
	return string(utf16.Decode(units))
}

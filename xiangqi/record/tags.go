package record

import (
	"slices"
	"strings"

	"github.com/duel/duel/internal/xiangqi/halfwidth"
	"github.com/duel/duel/xiangqi"
)

// Tag is one fact about a game, under its PGN name: Event, Site, Date, Red, Black, Result and so on.
type Tag struct{ Name, Value string }

// Tags is a game's tags, in the order in which they are written. Names ignore letter case.
type Tags []Tag

// Get returns the tag's value, or "".
func (t Tags) Get(name string) string {
	if at := t.index(name); at >= 0 {
		return t[at].Value
	}
	return ""
}

// Set changes a tag's value, or adds the tag at the end.
func (t *Tags) Set(name, value string) {
	if at := t.index(name); at >= 0 {
		(*t)[at].Value = value
		return
	}
	*t = append(*t, Tag{name, value})
}

func (t Tags) index(name string) int {
	return slices.IndexFunc(t, func(tag Tag) bool { return len(tag.Name) == len(name) && strings.EqualFold(tag.Name, name) })
}

// resultWords is the ways in which records give a result. W, L and D are from Red's side.
var resultWords = func() map[string]xiangqi.Result {
	words := map[string]xiangqi.Result{"": xiangqi.Unfinished}
	for result, list := range map[xiangqi.Result]string{
		xiangqi.RedWins:    "1-0 1:0 2-0 2:0 w 红胜 紅勝 红先胜 紅先勝 红方胜 紅方勝 先胜 先勝 黑负 黑負 黑方负 黑方負 黑方认输 黑方認輸 黑方认负 黑方認負",
		xiangqi.BlackWins:  "0-1 0:1 0-2 0:2 l 黑胜 黑勝 黑先胜 黑先勝 黑方胜 黑方勝 先负 先負 红负 紅負 红先负 紅先負 红方负 紅方負 红方认输 紅方認輸 红方认负 紅方認負",
		xiangqi.Draw:       "1/2-1/2 1/2 ½-½ 0.5-0.5 1-1 1:1 d draw 和 和棋 和局 先和 红先和 紅先和 黑先和",
		xiangqi.Unfinished: "* ? 未知 未完",
	} {
		for word := range strings.FieldsSeq(list) {
			words[word] = result
		}
	}
	return words
}()

func parseResult(text string) (xiangqi.Result, bool) {
	result, known := resultWords[strings.ToLower(strings.ReplaceAll(halfwidth.String(text), " ", ""))]
	if !known {
		return xiangqi.Unfinished, false
	}
	return result, true
}

package coach

import (
	"math"
	"strings"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/xiangqi/words"
	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/notation"
	"github.com/duel/duel/xiangqi/record"
)

// Sample is a position of an analysed game, in words.
type Sample struct {
	Ply  int     `json:"ply"`
	Eval string  `json:"eval"`
	Lead float64 `json:"lead"`
	// Name is the move that led here, with its number and mark, and Side is who made it. The start has neither.
	Name    string  `json:"name"`
	Side    string  `json:"side"`
	Verdict Verdict `json:"verdict"`
	// Better, in ICCS, and Advice come with a verdict.
	Better string `json:"better"`
	Advice string `json:"advice"`
}

// Report is a game's main line from its start, as far as it has been analysed.
type Report []Sample

// ReportOn reads the notes in a game. The report is empty if it has none.
func ReportOn(game *record.Game, lang i18n.Lang, style notation.Style) Report {
	report := Report{}
	for node := game.Root(); node != nil; node = node.Next() {
		note, ok := Read(node)
		if !ok {
			break
		}
		sample := Sample{Ply: node.Ply(), Eval: note.Eval.String(), Lead: note.Eval.Lead(), Verdict: note.Verdict}
		if node.Parent() != nil {
			before := node.Parent().Position()
			sample.Side, sample.Name = before.Turn().String(), words.Numbered(before, node.Move(), style)+Mark(node)
		}
		if note.Verdict != "" {
			sample.Better, sample.Advice = note.Better.String(), note.Advice(node, lang, style)
		}
		report = append(report, sample)
	}
	return report
}

// Tally counts a side's bad moves, in a sentence.
func (r Report) Tally(lang i18n.Lang, side xiangqi.Side) string {
	count := map[Verdict]int{}
	for _, sample := range r {
		if sample.Side == side.String() {
			count[sample.Verdict]++
		}
	}
	return lang.T("study.tally", "side", words.Side(lang, side),
		"inaccuracies", count[Inaccuracy], "mistakes", count[Mistake], "blunders", count[Blunder])
}

// Span is the samples that one of a graph's columns stands for: one at least.
func (r Report) Span(column, columns int) Report {
	from := column * len(r) / columns
	return r[from:max(from+1, (column+1)*len(r)/columns)]
}

// Worst is the sample with the gravest verdict, or else the last.
func (r Report) Worst() Sample {
	gravity := map[Verdict]int{Inaccuracy: 1, Mistake: 2, Blunder: 3}
	worst := r[0]
	for _, sample := range r {
		if gravity[sample.Verdict] >= gravity[worst.Verdict] {
			worst = sample
		}
	}
	return worst
}

// Bars draws the graph in text, top row first: the higher a column, the better Red stands. Levels are the
// characters for a cell, from empty to full.
func (r Report) Bars(columns, rows int, levels string) []string {
	cells := []rune(levels)
	steps := len(cells) - 1
	lines := make([]string, rows)
	for row := range lines {
		var line strings.Builder
		for column := range columns {
			height := int(math.Round((r.Span(column, columns).Worst().Lead + 1) / 2 * float64(rows*steps)))
			line.WriteRune(cells[max(0, min(height-(rows-1-row)*steps, steps))])
		}
		lines[row] = line.String()
	}
	return lines
}

// Marks is the row beneath [Report.Bars]: "?" under a mistake or a blunder, and "." under an inaccuracy.
func (r Report) Marks(columns int) string {
	signs := map[Verdict]byte{Inaccuracy: '.', Mistake: '?', Blunder: '?'}
	row, marked := []byte(strings.Repeat(" ", columns)), 0
	for column := range row {
		// In a short game a move has several columns.
		if worst := r.Span(column, columns).Worst(); worst.Verdict != "" && worst.Ply != marked {
			row[column], marked = signs[worst.Verdict], worst.Ply
		}
	}
	return string(row)
}

// Levels for [Report.Bars].
const (
	Blocks = " ▁▂▃▄▅▆▇█"
	ASCII  = " _#"
)

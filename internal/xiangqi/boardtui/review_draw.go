package boardtui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v3"

	"github.com/duel/duel/internal/tui"
	"github.com/duel/duel/internal/xiangqi/coach"
	"github.com/duel/duel/internal/xiangqi/study"
	"github.com/duel/duel/xiangqi"
)

func (r *review) scene() Scene {
	v := &r.state
	scene := Scene{Movable: v.Setup == nil, Side: v.Turn, Legal: v.Legal, Last: v.Last, Planned: v.Coach.Better, Check: v.Check}
	scene.Pieces, _ = xiangqi.ParseSetup(v.FEN)
	if r.turned {
		scene.Bottom = xiangqi.Black
	}
	return scene
}

func (r *review) draw() {
	s := r.screen
	defer s.Show()
	if !r.beginFrame(r.state.Title) {
		return
	}
	places, scene := layOut(s.Bounds()), r.scene()
	r.board.Draw(s, places.board, r.skin, scene)
	if better := r.state.Coach.Better; better != nil && r.board.held == nil {
		r.board.drawArrow(s, r.skin, scene.Pieces, *better)
	}
	if r.state.Setup != nil {
		r.drawSetup(places)
	} else {
		r.drawPanel(places.panel)
		r.drawPrompt(places.prompt)
		r.shortcuts().Draw(s, places.keys, r.skin.Theme, &r.spots)
	}
	if r.cover != nil {
		s.HideCursor()
		r.cover.draw()
	}
}

// shortcuts is the bottom row: the commands most in use.
func (r *review) shortcuts() tui.Shortcuts {
	keys := "OVTS"
	if len(r.state.Coach.Report) > 0 {
		keys = "OJTS"
	}
	all := slices.DeleteFunc(r.commands(), func(c tui.Shortcut) bool { return c.Key == "" || !strings.Contains(keys, c.Key) })
	return slices.Concat(tui.Shortcuts{{Key: "?", Label: r.t("terminal.key.help"), Do: r.openHelp}}, all, tui.Shortcuts{
		{Key: "M", Label: r.t("study.more"), Do: r.openCommands},
		{Key: "Q", Label: r.t("terminal.key.leave"), Do: r.doer(study.Leave)},
	})
}

func (r *review) drawPrompt(row tui.Rect) {
	x := r.screen.Text(row.X, row.Y, r.skin.Faint, r.t("terminal.prompt.move")+" › ")
	field := tui.Rect{X: x, Y: row.Y, W: row.X + row.W - x, H: 1}
	r.typed.Draw(r.screen, field, r.skin.Strong, true)
	hint := "study.hint.steps"
	if r.steering {
		hint = "study.hint.cursor"
	}
	if r.typed.Text() == "" {
		r.screen.Left(field.Inset(1, 0), r.skin.Faint, r.t(hint))
	}
}

// take cuts rows off the top of an area.
func take(area *tui.Rect, rows int) tui.Rect {
	top := tui.Rect{X: area.X, Y: area.Y, W: area.W, H: rows}
	area.Y, area.H = area.Y+rows, area.H-rows
	return top
}

func (r *review) drawPanel(area tui.Rect) {
	const leastNoteRows, leastMoveRows = 4, 5
	s := r.screen
	r.drawHeading(take(&area, 2))
	s.Rule(take(&area, 1), r.skin.Faint)
	graphRows := 0
	if c := &r.state.Coach; c.Total > 0 || len(c.Report) > 0 {
		graphRows = 1 + area.H/6
	}
	notes := r.notes(area.W)
	room := area.H - graphRows - 1
	noteRows := min(max(len(notes), leastNoteRows, room/3), room-leastMoveRows)
	r.drawMoves(take(&area, room-noteRows))
	if graphRows > 0 {
		r.drawGraph(take(&area, graphRows))
	}
	rule := take(&area, 1)
	s.Rule(rule, r.skin.Faint)
	s.Left(rule.Inset(1, 0), r.skin.Strong, " "+r.state.Status+" ")
	if eval := r.state.Coach.Eval; eval != "" {
		s.Right(rule.Inset(1, 0), r.skin.Accent, " "+eval+" ")
	}
	if len(notes) > area.H {
		notes = append(notes[:area.H-1], tui.Line{{Text: r.t("study.read_on"), Style: r.skin.Accent}})
		r.spots.Add(area, r.openDetails)
	}
	s.Lines(area, notes)
}

func (r *review) drawHeading(area tui.Rect) {
	s, v := r.screen, &r.state
	for i, line := range [2][2]string{{v.Title, v.Result}, {v.Detail, r.place()}} {
		row, style := area.Row(i), []tcell.Style{r.skin.Strong, r.skin.Faint}[i]
		row.W = s.Right(row, style, line[1]) - row.X - 1
		s.Left(row, style, line[0])
	}
	r.spots.Add(area, r.openDetails)
}

// place says which of the file's games this is, and whether it has changed.
func (r *review) place() (text string) {
	if file := r.state.File; file.Games > 1 && file.Number > 0 {
		text = fmt.Sprintf("%d/%d", file.Number, file.Games)
	}
	if r.state.Unsaved {
		text += " " + r.t("study.unsaved")
	}
	return text
}

// notes is what there is to say about the position, the most pressing first.
func (r *review) notes(width int) (lines []tui.Line) {
	v := &r.state
	add := func(style tcell.Style, texts ...string) {
		for _, text := range texts {
			if text != "" {
				lines = append(lines, tui.Lines(text, style, width)...)
			}
		}
	}
	if time.Now().Before(r.remark.until) {
		add(map[bool]tcell.Style{true: r.skin.Bad, false: r.skin.Good}[r.remark.refusal], r.remark.text)
	}
	if v.At == 0 {
		add(r.skin.Bad, v.Warnings...)
	}
	add(r.verdictStyle(v.Coach.Verdict, r.skin.Text), v.Coach.Advice)
	add(r.skin.Text, v.Comment)
	add(r.skin.Faint, v.Asides...)
	if v.At == 0 {
		add(r.skin.Faint, v.Coach.Tally...)
	}
	if v.At > 0 && v.CutShort {
		add(r.skin.Bad, r.t("study.damaged")+" (*)")
	}
	if v.InVariation {
		add(r.skin.Faint, r.t("study.hint.variation"))
	}
	return lines
}

func (r *review) verdictStyle(verdict coach.Verdict, otherwise tcell.Style) tcell.Style {
	switch verdict {
	case coach.Inaccuracy:
		return r.skin.Accent
	case coach.Mistake, coach.Blunder:
		return r.skin.Bad
	}
	return otherwise
}

// moveRow is a row of the score sheet: a move of each side, or a line that branches off.
type moveRow struct {
	plies []study.Ply
	other *study.Alternative
	ply   int
}

func moveRows(line []study.Ply, at int) (rows []moveRow, current int) {
	open := false // The last row has room for Black's move.
	for _, ply := range line {
		if !open {
			rows = append(rows, moveRow{})
		}
		rows[len(rows)-1].plies = append(rows[len(rows)-1].plies, ply)
		if ply.Ply == at {
			current = len(rows) - 1
		}
		open = ply.Side == xiangqi.Red && len(ply.Others) == 0
		for _, other := range ply.Others {
			rows = append(rows, moveRow{other: &other, ply: ply.Ply})
		}
	}
	return rows, current
}

func (r *review) drawMoves(area tui.Rect) {
	const numberWidth = 5
	s := r.screen
	rows, current := moveRows(r.state.Line, r.state.At)
	if len(rows) == 0 {
		s.Paragraph(area, r.skin.Faint, r.t("study.no_moves"))
	}
	top := max(0, min(current-(area.H-1)/2, len(rows)-area.H))
	for i, row := range rows[top:min(len(rows), top+area.H)] {
		place := area.Row(i)
		if other := row.other; other != nil {
			place = tui.Rect{X: place.X + numberWidth, Y: place.Y, W: place.W - numberWidth, H: 1}
			s.Left(place, r.skin.Faint, s.Caps.Glyph("└ ", "> ")+other.Text+" "+other.More)
			r.spots.Add(place, r.asker(study.Intent{Action: study.Branch, Number: row.ply, Index: other.Index}))
			continue
		}
		s.Text(place.X, place.Y, r.skin.Faint, fmt.Sprintf("%3d", row.plies[0].Number))
		width := (area.W - numberWidth) / 2
		for _, ply := range row.plies {
			r.drawPly(tui.Rect{X: place.X + numberWidth - 1 + int(ply.Side)*width, Y: place.Y, W: width, H: 1}, ply)
		}
	}
}

func (r *review) drawPly(cell tui.Rect, ply study.Ply) {
	style := r.verdictStyle(ply.Verdict, r.skin.Text)
	if ply.Variation {
		style = r.skin.Good.Bold(false).Italic(true)
	}
	if ply.Ply == r.state.At {
		style = r.skin.Focus
	}
	text := " " + ply.Text + ply.Mark
	if ply.Commented {
		text += " *"
	}
	r.screen.Left(cell, style, text+" ")
	r.spots.Add(cell, r.asker(study.Intent{Action: study.Go, Number: ply.Ply}))
}

// drawGraph shows Red's share as columns, with the mistakes and the place in the game beneath them.
func (r *review) drawGraph(area tui.Rect) {
	s, c := r.screen, &r.state.Coach
	if c.Total > 0 {
		filled := area.W * c.Done / c.Total
		s.Left(area.Row(area.H-2), r.skin.Text, r.t("study.analysing", "done", c.Done, "total", c.Total))
		s.Left(area.Row(area.H-1), r.skin.Accent, strings.Repeat(s.Caps.Glyph("█", "#"), filled)+strings.Repeat(s.Caps.Glyph("░", "."), area.W-filled))
		return
	}
	style := r.skin.Text
	if s.Caps.Colors >= 256 {
		style = tcell.StyleDefault.Foreground(r.skin.piece[xiangqi.Red].GetBackground()).Background(r.skin.piece[xiangqi.Black].GetBackground())
	}
	for i, bars := range c.Report.Bars(area.W, area.H-1, s.Caps.Glyph(coach.Blocks, coach.ASCII)) {
		s.Blocks(area.X, area.Y+i, style, bars)
	}
	marks := c.Report.Marks(area.W)
	for column := range area.W {
		span := c.Report.Span(column, area.W)
		worst := span.Worst()
		mark, style := marks[column:column+1], r.verdictStyle(worst.Verdict, r.skin.Text)
		if !r.state.InVariation && span[0].Ply <= r.state.At && r.state.At <= span[len(span)-1].Ply {
			mark, style = s.Caps.Glyph("▲", "^"), r.skin.Strong
		}
		s.Text(area.X+column, area.Y+area.H-1, style, mark)
		r.spots.Add(tui.Rect{X: area.X + column, Y: area.Y, W: 1, H: area.H}, r.asker(study.Intent{Action: study.Main, Number: worst.Ply}))
	}
}

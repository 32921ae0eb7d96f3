package boardtui

import (
	"strconv"

	"github.com/gdamore/tcell/v3"

	"github.com/duel/duel/internal/tui"
	"github.com/duel/duel/internal/tui/form"
	"github.com/duel/duel/internal/xiangqi/seat"
)

// levels chooses the computer's level for the next game.
type levels struct {
	*match
	form form.Form
}

func (m *match) openLevels() { m.show(&levels{match: m}) }

func (d *levels) rows() []form.Row {
	chosen := strconv.Itoa(d.view.Computer.NextLevel)
	row := form.Row{Label: d.t("computer.level.label"), Value: &chosen, Changed: func() { d.send(seat.Level, chosen) }}
	for level := range d.view.Computer.MaxLevel {
		number := strconv.Itoa(level + 1)
		row.Options = append(row.Options, form.Option{Value: number, Label: number})
	}
	return []form.Row{row, {}, {Buttons: []form.Button{{Label: d.t("terminal.done"), Press: d.closeCover}}}}
}

func (d *levels) draw() {
	const width, height = 76, 7
	box := d.screen.Bounds().Center(width, height)
	d.screen.Box(box, d.skin.Text, d.t("computer.next_level"))
	d.form.Draw(d.screen, box.Inset(1, 2), d.skin.Theme, d.rows())
}

func (d *levels) handle(ev tui.Event) {
	if ev.Is(tcell.KeyEsc) {
		d.closeCover()
	} else {
		d.form.Handle(ev, d.rows())
	}
}

// levelLabel is what follows the name of a player in a match against the computer.
func (m *match) levelLabel(player seat.Player) string {
	if level := m.view.Computer.Level; level > 0 && player.Role == seat.Guest {
		return " " + m.t("computer.at_level", "level", level)
	}
	return ""
}

package boardtui

import (
	"strconv"

	"github.com/duel/duel/internal/tui"
	"github.com/duel/duel/internal/tui/form"
	"github.com/duel/duel/internal/xiangqi/seat"
)

// openLevels asks for the computer's level in the next game.
func (m *match) openLevels() {
	const width, height = 76, 7
	centred := func(screen tui.Rect) tui.Rect { return screen.Center(width, height) }
	m.show(&liveForm{match: m, title: m.t("computer.next_level"), box: centred, rows: m.levelRows})
}

func (m *match) levelRows() []form.Row {
	chosen := strconv.Itoa(m.view.Computer.NextLevel)
	row := form.Row{Label: m.t("computer.level.label"), Value: &chosen, Changed: func() { m.send(seat.Level, chosen) }}
	for level := range m.view.Computer.MaxLevel {
		number := strconv.Itoa(level + 1)
		row.Options = append(row.Options, form.Option{Value: number, Label: number})
	}
	return []form.Row{row, {}, {Buttons: []form.Button{{Label: m.t("terminal.done"), Press: m.closeCover}}}}
}

// levelLabel is what follows the name of a player in a match against the computer.
func (m *match) levelLabel(player seat.Player) string {
	if level := m.view.Computer.Level; level > 0 && player.Role == seat.Guest {
		return " " + m.t("computer.at_level", "level", level)
	}
	return ""
}

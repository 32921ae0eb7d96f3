package menu

import (
	"strings"

	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/term/form"
	"github.com/duel/duel/internal/term/tui"
)

// tournamentList has a row for each tournament that can still be entered.
func (m *menu) tournamentList(tournaments []hubapi.TournamentSummary) []form.Row {
	var rows []form.Row
	for _, t := range tournaments {
		if t.State == hubapi.TournamentFinished || t.Game != Xiangqi && t.Game != Tetris {
			continue
		}
		rows = append(rows, form.Row{
			Key:    string(t.Code),
			Label:  m.t("link.game." + t.Game),
			Detail: cell(t.Name, playersWidth) + m.t("tournament.entries", "count", t.Players),
			Help:   m.t("menu.hub.to.enter", "name", t.Name),
			Open:   func() { m.submitToHub(intent.Request{Action: intent.Enter, Code: string(t.Code)}) },
		})
	}
	if rows == nil {
		return nil
	}
	return append([]form.Row{{}, {Label: m.t("tournament.list")}}, rows...)
}

// afterTournament shows the last paragraph of a tournament's news: the standings, or all up to the player's leaving.
func (m *menu) afterTournament(news []string) {
	m.outcome = outcome{}
	m.guest = newGuestForm()
	if len(news) == 0 {
		return
	}
	paragraphs := strings.Split(strings.TrimSpace(strings.Join(news, "\n")), "\n\n")
	last := paragraphs[len(paragraphs)-1]
	m.openPage("tournament.list", func(width int) []tui.Line { return tui.Lines(last, m.theme.Text, width) })
}

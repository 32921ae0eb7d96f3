package menu

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/app/lobbytext"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/term/form"
	"github.com/duel/duel/internal/term/tui"
)

// playersWidth is the column for two names in a list of games.
const playersWidth = 22

func (m *menu) lobbyRows() []form.Row {
	f := &m.hub
	change := m.item("menu.hub.change.", m.changeHub)
	if f.needsJoinCode() {
		return append(m.joinCodeRows("menu.hub.join_code.intro", f.address), form.Row{}, change)
	}
	if f.latest == nil {
		return []form.Row{change, {}, {Label: m.t("invite.connecting", "host", f.address)}}
	}
	listing := f.latest.listing
	change.Detail = cmp.Or(f.latest.name, "duel-hub") + "  " + string(f.address)
	rows := []form.Row{
		m.item("menu.hub.pair.", m.opener(m.pairRows)),
		m.item("menu.hub.challenge.", m.opener(m.roomRows("menu.hub.challenge.", true))),
		m.item("menu.hub.private.", m.opener(m.roomRows("menu.hub.private.", false))),
		m.item("menu.hub.enter.", m.opener(m.roomCodeRows)),
		m.item("menu.hub.leaders.", m.openLeaders),
		m.item("menu.hub.finished.", m.opener(m.finishedRows)),
		change,
	}
	rows = append(rows, m.tournamentList(listing.Tournaments)...)
	rows = append(rows, m.poolList(listing.Pools)...)
	rows = append(rows, m.roomList("lobby.challenges", listing.Challenges, intent.Join)...)
	return append(rows, m.roomList("lobby.live", listing.Live, intent.Watch)...)
}

// poolList has a row for each clock on which someone waits to be paired, since no other clock would meet them.
func (m *menu) poolList(pools []hubapi.Pool) []form.Row {
	if len(pools) == 0 {
		return nil
	}
	rows := []form.Row{{}, {Label: m.t("lobby.pairing")}}
	for _, pool := range pools {
		waiting := m.t("lobby.waiting", "count", pool.Waiting)
		rows = append(rows, form.Row{
			Key:    pool.Game + pool.Time,
			Label:  m.t("link.game." + pool.Game),
			Detail: cell(waiting, playersWidth) + pool.Time,
			Help:   m.t("lobby.meet"),
			Open:   func() { m.submitToHub(intent.Request{Action: intent.Pair, Game: pool.Game, Time: pool.Time}) },
		})
	}
	return rows
}

func (m *menu) roomList(heading string, rooms []hubapi.Room, action intent.Action) []form.Row {
	rows := []form.Row{{}, {Label: m.t(heading)}}
	for _, room := range rooms {
		if room.Game != Xiangqi && room.Game != Tetris {
			continue
		}
		players := lobbytext.Players(m.lang(), room)
		terms := lobbytext.Terms(m.lang(), room)
		column := min(tui.Width(players)+2, 38)
		if !m.narrow() {
			column = max(column, playersWidth)
		}
		rows = append(rows, form.Row{
			Key:    room.ID,
			Label:  m.t("link.game." + room.Game),
			Detail: cell(players, column) + terms,
			Help:   m.t("menu.hub.to."+string(action), "players", players, "terms", terms),
			Open:   func() { m.submitToHub(intent.Request{Action: action, Game: room.Game, Room: room.ID}) },
		})
	}
	if len(rooms) == 0 {
		rows[1].Label = m.t("menu.hub.none", "heading", rows[1].Label)
	}
	return rows
}

// finishedRows lists the hub's public games and the player's own, newest first.
func (m *menu) finishedRows() []form.Row {
	var games []hubapi.Finished
	if m.hub.latest != nil {
		games = m.hub.latest.listing.Finished
		if you := m.hub.latest.listing.You; you != nil {
			games = slices.Concat(games, you.Finished)
		}
	}
	games = slices.SortedFunc(slices.Values(games), func(a, b hubapi.Finished) int {
		return cmp.Or(b.Ended.Compare(a.Ended), cmp.Compare(a.ID, b.ID))
	})
	rows := []form.Row{{Label: m.t("menu.hub.finished.label")}}
	for _, game := range slices.CompactFunc(games, func(a, b hubapi.Finished) bool { return a.ID == b.ID }) {
		action, known := map[string]intent.Action{Xiangqi: intent.Review, Tetris: intent.Replay}[game.Game]
		if !known {
			continue
		}
		players := lobbytext.PastPlayers(m.lang(), game)
		row := m.pastGameRow(game.Ended, game.Game, players, lobbytext.Verdict(m.lang(), game))
		row.Key = game.ID
		row.Help = m.t("menu.saved." + string(action))
		row.Open = func() { m.submitToHub(intent.Request{Action: action, Game: game.Game, Room: game.ID}) }
		rows = append(rows, row)
	}
	if len(rows) == 1 {
		rows[0].Label = m.t("menu.hub.none", "heading", rows[0].Label)
	}
	return append(rows, form.Row{}, form.Row{Buttons: []form.Button{{Label: m.t("terminal.back"), Press: m.back}}})
}

func (m *menu) openLeaders() {
	listing := m.hub.latest.listing
	m.openPage("menu.hub.leaders.label", func(width int) []tui.Line {
		if m.hub.latest != nil {
			listing = m.hub.latest.listing
		}
		var lines []tui.Line
		for _, game := range []string{Xiangqi, Tetris} {
			lines = append(lines, tui.Lines("\n"+m.t("link.game."+game), m.theme.Accent, width)...)
			lines = append(lines, m.leaderLines(listing, game, width)...)
		}
		return lines
	})
}

// leaderLines ends with the player's own rating, if that is not among the best.
func (m *menu) leaderLines(listing hubapi.Listing, game string, width int) (lines []tui.Line) {
	var you hubapi.Player
	if listing.You != nil {
		you = listing.You.Ratings[game]
	}
	add := func(rank string, player hubapi.Player) {
		style := m.theme.Text
		if player.ID == you.ID {
			style = m.theme.Good
			you = hubapi.Player{} // Already listed.
		}
		text := fmt.Sprintf("%4s  %s%-7s", rank, cell(player.Name, min(34, width-24)), lobbytext.Rating(player))
		games := m.t("lobby.games", "count", player.Games)
		lines = append(lines, tui.Line{{Text: text, Style: style}, {Text: games, Style: m.theme.Faint}})
	}
	for i, player := range listing.Leaders[game] {
		add(strconv.Itoa(i+1)+".", player)
	}
	if you.Games > 0 {
		add("", you)
	}
	if lines == nil {
		return []tui.Line{{{Text: "  " + m.t("menu.hub.no_leaders"), Style: m.theme.Faint}}}
	}
	return lines
}

package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/command"
	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/lobby"
	"github.com/duel/duel/internal/lobbytext"
)

// lobbyRows is how many rows of each list are printed for a person. --json has them all.
const lobbyRows = 10

var hubGames = []string{lobby.Xiangqi, lobby.Tetris}

func newLobbyCommand(a *app) *cobra.Command {
	var hub hubFlag
	var asJSON bool
	cmd := &cobra.Command{
		Use:     "lobby",
		Short:   "Show a hub's challenges, live games and best players",
		Example: "  duel lobby --hub https://hub.example.org\n  duel lobby --hub 192.168.1.20:10100 --json",
		Args:    command.Needs(),
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.showLobby(cmd.Context(), hub, asJSON) },
	}
	hub.addFlag(cmd, "the hub to look at")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the whole lobby as one JSON object")
	return cmd
}

func (a *app) showLobby(ctx context.Context, hub hubFlag, asJSON bool) error {
	onlooker := *a
	onlooker.name = "" // Looking must not rename the player on the leaderboard.
	client, err := onlooker.hubClient(hub, "")
	if err != nil {
		return err
	}
	defer client.Close()
	listing, err := client.Lobby(ctx)
	if err != nil {
		return err
	}
	if asJSON {
		return json.NewEncoder(a.stdout).Encode(listing)
	}
	page := lobbyPage{app: a}
	if !hub.implied {
		page.hubFlag = " --hub " + client.Address.Quoted()
	}
	page.games(listing)
	page.standings(listing)
	_, err = fmt.Fprint(a.stdout, strings.Join(page.sections, "\n"))
	return err
}

// lobbyPage is a lobby as text.
type lobbyPage struct {
	*app
	// hubFlag is what the commands on the page need to reach the hub.
	hubFlag  string
	sections []string
}

// add leaves out a section that has neither rows nor notes.
func (p *lobbyPage) add(heading string, rows [][]string, notes ...string) {
	if more := len(rows) - lobbyRows; more > 0 {
		rows, notes = rows[:lobbyRows], append([]string{p.lang.T("lobby.more", "count", more)}, notes...)
	}
	var text strings.Builder
	for line := range strings.Lines(inColumns(rows) + strings.Join(append(notes, ""), "\n")) {
		text.WriteString("  " + strings.TrimRight(line, " \n") + "\n")
	}
	if text.Len() > 0 {
		p.sections = append(p.sections, heading+"\n"+text.String())
	}
}

func (p *lobbyPage) games(l lobby.Listing) {
	how := p.lang.T("lobby.no_challenges", "command", "duel xiangqi host --open"+p.hubFlag)
	if len(l.Challenges) > 0 {
		how = p.lang.T("lobby.take", "command", p.command("join", l.Challenges[0]))
	}
	p.add(p.lang.T("lobby.challenges"), p.rooms(l.Challenges), how)
	if len(l.Live) > 0 {
		p.add(p.lang.T("lobby.live"), p.rooms(l.Live), p.lang.T("lobby.watch", "command", p.command("watch", l.Live[0])))
	}
	var pairing [][]string
	for _, game := range hubGames {
		pairing = append(pairing, []string{p.title(game), p.lang.T("lobby.waiting", "count", l.Seeking[game]), "duel " + game + " pair" + p.hubFlag})
	}
	p.add(p.lang.T("lobby.pairing"), pairing)
}

func (p *lobbyPage) standings(l lobby.Listing) {
	for _, game := range hubGames {
		var rows [][]string
		for i, player := range l.Leaders[game] {
			rows = append(rows, append([]string{strconv.Itoa(i+1) + ".", player.Name}, p.record(player)...))
		}
		p.add(p.lang.T("lobby.leaders", "title", p.title(game)), rows)
	}
	if l.You == nil {
		return
	}
	var ratings, finished [][]string
	for _, game := range hubGames {
		if you := l.You.Ratings[game]; you.Games > 0 {
			ratings = append(ratings, append([]string{p.title(game)}, p.record(you)...))
		}
	}
	for _, game := range l.You.Finished {
		finished = append(finished, []string{
			game.Ended.Local().Format("2006-01-02 15:04"), p.title(game.Game), p.versus(game.Host.Name, game.Guest.Name), p.verdict(game),
		})
	}
	p.add(p.lang.T("lobby.your_ratings"), ratings)
	p.add(p.lang.T("lobby.your_games"), finished)
}

func (p *lobbyPage) command(verb string, room lobby.Room) string {
	return "duel " + room.Game + " " + verb + p.hubFlag + " --room " + room.ID
}

func (p *lobbyPage) title(game string) string {
	if key := "link.game." + game; i18n.Has(key) {
		return p.lang.T(key)
	}
	return game
}

func (p *lobbyPage) rooms(rooms []lobby.Room) (rows [][]string) {
	for _, room := range rooms {
		rows = append(rows, []string{room.ID, p.title(room.Game), lobbytext.Players(p.lang, room), lobbytext.Terms(p.lang, room)})
	}
	return rows
}

func (p *lobbyPage) record(player lobby.Player) []string {
	return []string{lobbytext.Rating(player), p.lang.T("lobby.games", "count", player.Games)}
}

func (p *lobbyPage) verdict(game lobby.Finished) string {
	switch game.Winner {
	case string(lobby.Host):
		return p.lang.T("lobby.won", "name", game.Host.Name)
	case string(lobby.Guest):
		return p.lang.T("lobby.won", "name", game.Guest.Name)
	case "draw":
		return p.lang.T("seat.status.drawn")
	}
	return p.lang.T("seat.status.no_result")
}

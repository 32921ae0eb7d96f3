package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/command"
	"github.com/duel/duel/internal/plain"
	"github.com/duel/duel/internal/tetris/battle"
	"github.com/duel/duel/internal/tetris/replay"
	"github.com/duel/duel/internal/tui"
	"github.com/duel/duel/internal/xiangqi/journal"
	"github.com/duel/duel/internal/xiangqi/seat"
	"github.com/duel/duel/xiangqi"
)

// savedKind says what can be done with a saved game.
type savedKind int

const (
	// savedMatch is a Xiangqi match to resume, and savedRecord a game's PGN.
	savedMatch savedKind = iota
	savedRecord
	savedReplay
)

// savedGame is a row of the listing, in the user's language.
type savedGame struct {
	kind                  savedKind
	path                  string
	time                  time.Time
	game, players, result string
	// err says why the file cannot be read.
	err error
}

func newGamesCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "games",
		Short:   "List saved Xiangqi games and Tetris replays",
		Example: "  duel games",
		Args:    command.Needs(),
		RunE:    func(*cobra.Command, []string) error { return a.listGames() },
	}
}

func (a *app) listGames() error {
	games, err := a.savedGames()
	if err != nil {
		return err
	}
	var rows [][]string
	for _, game := range games {
		if game.err != nil {
			fmt.Fprintln(a.stderr, plain.Text(a.lang.Error(game.err)))
			continue
		}
		rows = append(rows, []string{game.time.Format("2006-01-02 15:04"), game.game, game.players, game.result, plain.Text(game.path)})
	}
	if len(games) == 0 {
		fmt.Fprintln(a.stderr, a.lang.T("games.none"))
	}
	_, err = fmt.Fprint(a.stdout, inColumns(rows))
	return err
}

// inColumns aligns by cells on the screen, which text/tabwriter does not for Chinese.
func inColumns(rows [][]string) string {
	widths := map[int]int{}
	for _, row := range rows {
		for column, cell := range row {
			widths[column] = max(widths[column], tui.Width(cell))
		}
	}
	var text strings.Builder
	for _, row := range rows {
		for column, cell := range row[:len(row)-1] {
			text.WriteString(cell + strings.Repeat(" ", widths[column]-tui.Width(cell)+2))
		}
		text.WriteString(row[len(row)-1] + "\n")
	}
	return text.String()
}

// savedGames lists the saved games of both kinds, newest first.
func (a *app) savedGames() ([]savedGame, error) {
	matches, err := seat.ListSaved(journal.In(a.profile))
	if err != nil {
		return nil, err
	}
	replays, err := replay.List(replay.Folder(a.profile))
	if err != nil {
		return nil, err
	}
	var games []savedGame
	for _, saved := range matches {
		games = append(games, a.describeXiangqi(saved))
	}
	for _, summary := range replays {
		games = append(games, a.describeTetris(summary))
	}
	slices.SortStableFunc(games, func(a, b savedGame) int { return b.time.Compare(a.time) })
	return games, nil
}

func (a *app) describeXiangqi(saved seat.Saved) savedGame {
	game := savedGame{
		kind: savedRecord, path: saved.Path, time: saved.Time, err: saved.Err,
		game: a.lang.T("link.game.xiangqi"), players: a.versus(saved.Red, saved.Black),
	}
	key := "games.result"
	switch {
	case saved.Resumable && saved.Result == xiangqi.Unfinished:
		game.kind, key = savedMatch, "games.unfinished"
	case saved.Resumable:
		game.kind, key = savedMatch, "games.unconfirmed"
	}
	game.result = a.lang.T(key, "result", saved.Result, "moves", (saved.Plies+1)/2)
	return game
}

func (a *app) describeTetris(summary replay.Summary) savedGame {
	final := &summary.Final
	host, guest := &final.Sides[battle.Host], &final.Sides[battle.Guest]
	game := savedGame{
		kind: savedReplay, path: summary.Path, time: summary.Ended, err: summary.Err,
		game: a.lang.T("link.game.tetris"), players: a.versus(host.Name, guest.Name),
	}
	mode := a.lang.T("well.mode." + string(final.Setup.Mode))
	game.result = a.lang.T("games.rounds", "mode", mode, "host", host.Wins, "guest", guest.Wins)
	for _, seat := range []battle.Seat{battle.Host, battle.Guest} { // The rounds won would not show who lost.
		if final.Result == (battle.Result{Winner: seat.Other().Wins(), Reason: battle.Left}) {
			game.result = a.lang.T("well.end.left", "name", plain.Name(final.Sides[seat].Name))
		}
	}
	if final.Setup.Mode.Solo() {
		game.players = plain.Name(host.Name)
		game.result = a.lang.T("games.points", "mode", mode, "score", host.Well.Stats().Score)
	}
	return game
}

func (a *app) versus(first, second string) string {
	return a.lang.T("games.versus", "first", plain.Name(first), "second", plain.Name(second))
}

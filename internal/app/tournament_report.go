package app

import (
	"encoding/json"
	"io"
	"slices"
	"strconv"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/term/columns"
	"github.com/duel/duel/internal/text/i18n"
)

// tournamentReport tells an entrant what happens between their games, as JSON or in sentences.
type tournamentReport struct {
	out    io.Writer
	lang   i18n.Lang
	asJSON bool
	// err is the first failure to write.
	err error
	// told has the user's game in each round, as it was last reported.
	told map[int]hubapi.Pairing
}

func (r *tournamentReport) print(event string, fields map[string]any, text string) {
	if r.err != nil {
		return
	}
	if r.asJSON {
		fields["event"] = event
		r.err = json.NewEncoder(r.out).Encode(fields)
		return
	}
	_, r.err = io.WriteString(r.out, text+"\n")
}

func (r *tournamentReport) entered(t hubapi.Tournament, hub hubapi.Address) {
	r.told = map[int]hubapi.Pairing{}
	page := hub.Link(hubapi.RouteTournamentPage, t.Code)
	fields := map[string]any{"code": t.Code, "name": t.Name, "state": t.State, "players": t.Players, "url": page}
	r.print("entered", fields, r.lang.T("tournament.entered", "name", t.Name, "url", page))
}

// progress tells what is new in the user's games, and at the end the standings.
func (r *tournamentReport) progress(t hubapi.Tournament) {
	for _, game := range t.Games {
		if game.Has(t.You) && game != r.told[game.Round] {
			r.told[game.Round] = game
			r.game(game, t)
		}
	}
	if t.State == hubapi.TournamentFinished {
		r.print("standings", map[string]any{"standings": t.Standings}, r.table(t))
	}
}

func (r *tournamentReport) game(game hubapi.Pairing, t hubapi.Tournament) {
	opponent := game.Black
	points := game.RedPoints
	if game.BlackID == t.You {
		opponent = game.Red
		points = game.BlackPoints
	}
	fields := map[string]any{"round": game.Round, "board": game.Board, "opponent": opponent}
	if game.Room != "" {
		text := r.lang.T("tournament.paired", "round", game.Round, "board", game.Board, "name", opponent)
		r.print("pairing", fields, text)
	}
	if game.Result == hubapi.NoResult {
		return
	}
	key := "tournament.scored"
	if game.Forfeit {
		key = "tournament.scored_by_forfeit"
	} else if game.BlackID == "" {
		key = "tournament.scored_bye"
	}
	fields["result"] = game.Result
	fields["forfeit"] = game.Forfeit
	fields["points"] = points
	text := r.lang.T(key, "round", game.Round, "name", opponent, "points", points)
	own := slices.IndexFunc(t.Standings, func(s hubapi.Standing) bool { return s.ID == t.You })
	if own >= 0 && t.State != hubapi.TournamentFinished {
		text += "\n" + r.lang.T("tournament.so_far", "place", t.Standings[own].Place, "players", t.Players)
		if t.Standings[own].KnockedOut {
			text += " " + r.lang.T("tournament.knocked_out")
		}
	}
	r.print("result", fields, text)
}

func (r *tournamentReport) table(t hubapi.Tournament) string {
	rows := [][]string{{"", r.lang.T("tournament.player"), r.lang.T("tournament.points")}}
	for _, standing := range t.Standings {
		rows = append(rows, []string{strconv.Itoa(standing.Place), standing.Name, strconv.Itoa(standing.Points)})
	}
	return "\n" + r.lang.T("tournament.over", "name", t.Name) + "\n" + columns.Format(rows)
}

package start

import (
	"cmp"
	"slices"
	"strings"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/invitation"
	"github.com/duel/duel/internal/text/i18n"
	xiangqimatch "github.com/duel/duel/internal/xiangqi/match"
	"github.com/duel/duel/xiangqi"
)

// form is what the page may ask for. It names no program, no address to listen at, and no file but a saved game.
type form struct {
	Action intent.Action `json:"action"`
	Game   string        `json:"game"`
	Name   string        `json:"name"`

	// Invite is whatever a guest has typed or pasted, and Address the host's, if they have given that too.
	Invite  string `json:"invite"`
	Address string `json:"address"`

	Internet bool   `json:"internet"`
	Level    int    `json:"level"`
	Time     string `json:"time"`
	Side     string `json:"side"`
	Mode     string `json:"mode"`
	Players  int    `json:"players"`
	Rounds   int    `json:"rounds"`

	// Saved is the path of a saved game.
	Saved string `json:"saved"`
}

// firstBySide turns the side that a host wants into who moves first.
var firstBySide = map[string]string{
	xiangqi.Red.String():   xiangqimatch.Host.String(),
	xiangqi.Black.String(): xiangqimatch.Guest.String(),
	app.ChooseRandom:       app.ChooseRandom,
}

// isOffered reports whether the form holds only choices that the page has.
func (f form) isOffered() bool {
	actions := []intent.Action{
		intent.Host, intent.Join, intent.Play, intent.Library, intent.Resume, intent.Review, intent.Replay,
	}
	return slices.Contains(actions, f.Action) &&
		isUnsetOrIn(f.Game, []string{app.Xiangqi, app.Tetris}) &&
		isUnsetOrIn(f.Time, offered.Clocks) &&
		isUnsetOrIn(f.Side, offered.Sides) &&
		isUnsetOrIn(f.Players, offered.Players) &&
		isUnsetOrIn(f.Rounds, offered.Rounds) &&
		isUnsetOrIn(f.Level, offered.Levels[f.Game]) &&
		isUnsetOrIn(f.Mode, offered.Modes[f.Action])
}

func isUnsetOrIn[T comparable](value T, choices []T) bool {
	var unset T
	return value == unset || slices.Contains(choices, value)
}

// request is what a form asks for. A host listens at listen, and saved lists the games that may be opened.
func (f form) request(listen string, saved func() ([]app.SavedGame, error)) (intent.Request, error) {
	r := intent.Request{
		Action: f.Action, Game: f.Game, Internet: f.Internet, Against: f.Level,
		UI: string(app.WebUI), Time: f.Time, Side: f.Side, First: firstBySide[f.Side],
		TetrisPage: true, Mode: f.Mode, Players: f.Players, Rounds: f.Rounds,
	}
	switch f.Action {
	case intent.Join:
		return f.addInvite(r)
	case intent.Resume, intent.Review, intent.Replay:
		games, err := saved()
		if err != nil {
			return r, err
		}
		if !slices.ContainsFunc(games, func(game app.SavedGame) bool { return game.Path == f.Saved }) {
			return r, i18n.Errorf("start.not_saved")
		}
		r.Path = f.Saved
	}
	r.Local = listen
	return r, nil
}

func (f form) addInvite(r intent.Request) (intent.Request, error) {
	r.Game = "" // The code tells.
	r.Remote = strings.TrimSpace(f.Invite)
	pasted, _ := invitation.Parse(f.Invite) // A bad code is refused when it is used.
	// The address may be left over from another code, and must not get a sign-in code.
	if address := strings.TrimSpace(f.Address); address != "" && pasted.Page == "" {
		r.Code = cmp.Or(string(pasted.Code), r.Remote)
		r.Remote = address
	}
	if r.Remote == "" {
		return r, i18n.Errorf("start.need_code")
	}
	return r, nil
}

package menu

import (
	"errors"
	"sync/atomic"
	"testing"

	"github.com/gdamore/tcell/v3"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/text/i18n"
)

func TestPlayingAlone(t *testing.T) {
	for _, c := range []struct {
		item string
		keys []tcell.Key
		want intent.Request
	}{
		{"40 lines against the clock", nil, intent.Request{Action: intent.Play, Game: Tetris, Mode: "sprint"}},
		{"watch two bots play", nil, intent.Request{Action: intent.Demo, Game: Tetris}},
		{
			"Two at one screen", []tcell.Key{tcell.KeyEnter},
			intent.Request{Action: intent.Play, Game: Xiangqi, UI: "web"},
		},
		{
			"Against the bot",
			[]tcell.Key{tcell.KeyRight, tcell.KeyEnter},
			intent.Request{Action: intent.Play, Game: Tetris, Against: 4},
		},
	} {
		t.Run(c.item, func(t *testing.T) {
			u := openMenu(t, config{})
			u.click("Play alone")
			u.click(c.item)
			u.press(c.keys...)
			u.expect(c.want)
		})
	}
}

func TestTetrisOpensInTheBrowserOnceThatIsChosen(t *testing.T) {
	u := openMenu(t, config{})
	u.click("Play alone")
	u.press(tcell.KeyUp, tcell.KeyRight) // It is the last row.
	u.see("● In the browser")
	u.click("40 lines against the clock")
	u.expect(intent.Request{Action: intent.Play, Game: Tetris, Mode: "sprint", TetrisPage: true})
}

func TestPracticeNeedsAFumen(t *testing.T) {
	u := openMenu(t, config{})
	u.click("Play alone")
	u.click("Practice")
	u.press(tcell.KeyEnter)
	u.see("There is no fumen yet")
	u.paste("v115@vhAAgH")
	u.press(tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.Play, Game: Tetris, Mode: "marathon", Fumen: "v115@vhAAgH"})
}

func TestEscGoesBackOneStepAtATime(t *testing.T) {
	u := openMenu(t, config{})
	u.click("Play alone")
	u.click("Practice")
	u.press(tcell.KeyF1)
	u.see("Inviting a friend")
	for _, text := range []string{"Fumen", "Against the bot", "› Play alone"} {
		u.press(tcell.KeyEsc)
		u.see(text)
	}
	u.press(tcell.KeyEsc)
	u.expectClosed()
}

func TestASavedGameOpensAndTheListIsReadAgain(t *testing.T) {
	var played atomic.Bool
	u := openMenu(t, config{Saved: func(i18n.Lang) ([]app.SavedGame, error) {
		match := app.SavedGame{Game: Xiangqi, Path: "match", Result: "unfinished", Resumable: true}
		if played.Load() {
			match.Result = "Ann won"
			match.Resumable = false
		}
		return []app.SavedGame{match, {Game: Tetris, Path: "replay", Result: "Bo won"}}, nil
	}})
	u.open("More", "Saved games")
	u.click("unfinished")
	u.expect(intent.Request{Action: intent.Resume, Game: Xiangqi, Path: "match", UI: "web"})
	played.Store(true)
	u.endRequest(nil)

	u.click("Ann won")
	u.expect(intent.Request{Action: intent.Review, Game: Xiangqi, Path: "match", UI: "web"})
	u.endRequest(nil)

	u.press(tcell.KeyDown, tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.Replay, Game: Tetris, Path: "replay", UI: "web"})
}

func TestAnUnreadableGameSaysWhyAndDoesNotOpen(t *testing.T) {
	u := openMenu(t, config{Saved: func(i18n.Lang) ([]app.SavedGame, error) {
		return []app.SavedGame{{Game: Xiangqi, Path: "torn", Err: errors.New("line 3 is damaged")}}, nil
	}})
	u.open("More", "Saved games")
	u.click("cannot be read")
	u.press(tcell.KeyEnter)
	u.see("line 3 is damaged")
}

func TestAListThatCannotBeReadSaysWhy(t *testing.T) {
	u := openMenu(t, config{Saved: func(i18n.Lang) ([]app.SavedGame, error) {
		return nil, errors.New("the folder is locked")
	}})
	u.open("More", "Saved games")
	u.see("the folder is locked")
}

func TestTheNameAndLanguageAreSentAndSaved(t *testing.T) {
	u := openMenu(t, config{})
	u.open("to Xiangqi", "Options")
	u.fill("Your name", "Bo")
	u.click("Tiếng Việt")
	u.doNotSee("Host the game")
	u.press(tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.Host, Game: Xiangqi, UI: "web", Name: "Bo", Lang: "vi"})

	player, err := u.profile.Player()
	if err != nil || player.Name != "Bo" || player.Language != "vi" {
		t.Errorf("saved %+v, %v", player, err)
	}
}

func TestAnEmptyNameKeepsTheOldOne(t *testing.T) {
	u := openMenu(t, config{})
	u.open("to Xiangqi", "Options")
	u.fill("Your name", "  ")
	u.press(tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.Host, Game: Xiangqi, UI: "web", Name: testName})
}

func TestAWindowThatIsTooSmallIgnoresKeys(t *testing.T) {
	u := openMenuAtWidth(t, config{}, 43)
	u.press(tcell.KeyEnter, tcell.KeyEnter, tcell.KeyCtrlC)
	u.expectClosed()
	if len(u.requests) > 0 {
		t.Error("a hidden form was sent")
	}
}

func TestTheFormWorksAtAPhonesWidth(t *testing.T) {
	u := openMenuAtWidth(t, config{}, 44)
	u.write(testCode)
	u.click("Join the game")
	u.expect(intent.Request{Action: intent.Join, Code: testCode, UI: "web"})
}

package menu

import (
	"errors"
	"testing"
	"time"

	"github.com/gdamore/tcell/v3"

	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/direct"
	"github.com/duel/duel/internal/net/transport"
)

func TestHostingAsksOneQuestion(t *testing.T) {
	u := openMenu(t, config{})
	u.press(tcell.KeyEnter, tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.Host, Game: Xiangqi, UI: "web"})
	u.endRequest(nil)

	u.press(tcell.KeyEsc, tcell.KeyDown, tcell.KeyEnter)
	u.see("Tetris: where is your friend?")
	u.write("2")
	u.expect(intent.Request{Action: intent.Host, Game: Tetris, Internet: true, Mode: "versus", Rounds: 1})
}

func TestTheWheelMovesAmongTheBigChoicesAndStopsAtTheEnds(t *testing.T) {
	u := openMenu(t, config{})
	spin := func(wheel tcell.ButtonMask) {
		for range 6 {
			u.send(tcell.NewEventMouse(10, 10, wheel, 0))
		}
	}
	spin(tcell.WheelDown)
	u.see("› More")
	spin(tcell.WheelUp)
	u.see("› Invite a friend to Xiangqi")
}

func TestACodeCanBeTypedOnTheFirstScreen(t *testing.T) {
	for text, want := range map[string]intent.Request{
		"42-" + testCode:                                       {Code: "42-" + testCode},
		"Come on: " + testCode + " is the code":                {Code: testCode},
		"duel join 42-" + testCode + " --mailbox ws://club/v1": {Code: "42-" + testCode, Mailbox: "ws://club/v1"},
	} {
		t.Run(text, func(t *testing.T) {
			u := openMenu(t, config{})
			u.write(text)
			u.press(tcell.KeyEnter)
			want.Action = intent.Join
			want.UI = "web"
			u.expect(want)
		})
	}
}

func TestTheNextCodeIsTypedIntoAnEmptyField(t *testing.T) {
	u := openMenu(t, config{})
	for _, code := range []string{testCode, "3HB-9TE-WZ1"} {
		u.write(code)
		u.press(tcell.KeyEnter)
		u.expect(intent.Request{Action: intent.Join, Code: code, UI: "web"})
		u.endRequest(nil)
	}
}

func TestAHostsAnswersReachTheRequest(t *testing.T) {
	u := openMenu(t, config{})
	u.open("to Xiangqi", "Options")
	u.click("In this terminal")
	u.click("10+5")
	u.click("Somewhere else")
	u.fill("Code", " my-own-words ")
	u.fill("Local address", ":10001")
	u.fill("Remote address", "192.0.2.7")
	u.press(tcell.KeyEnter)
	u.expect(intent.Request{
		Action: intent.Host, Game: Xiangqi, UI: "terminal", Time: "10+5",
		Internet: true, Code: "my-own-words", Local: ":10001", Remote: "192.0.2.7",
	})
}

func TestAnOpenGameDropsTheCodeThatWasTyped(t *testing.T) {
	u := openMenu(t, config{})
	u.open("to Xiangqi", "Options")
	u.fill("Code", "my-own-words")
	u.click("Anyone")
	u.doNotSee("my-own-words")
	u.press(tcell.KeyEsc)
	u.see("anyone can join, with no code")
	u.press(tcell.KeyUp, tcell.KeyUp)
	u.press(tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.Host, Game: Xiangqi, UI: "web", Open: true})
}

func TestOnlyAScoreMatchHasADuration(t *testing.T) {
	u := openMenu(t, config{})
	u.open("to Tetris", "Options", "Host the game")
	u.expect(intent.Request{Action: intent.Host, Game: Tetris, Mode: "versus", Rounds: 1})
	u.endRequest(nil)

	u.click("Mode")
	u.press(tcell.KeyLeft, tcell.KeyDown, tcell.KeyRight, tcell.KeyDown, tcell.KeyRight)
	u.press(tcell.KeyDown, tcell.KeyRight, tcell.KeyEnter)
	u.expect(intent.Request{
		Action: intent.Host, Game: Tetris, Mode: "score", Players: 3, Rounds: 2, Duration: 5 * time.Minute,
	})
}

func TestABadClockIsRefusedAtItsField(t *testing.T) {
	u := openMenu(t, config{})
	u.open("to Xiangqi", "Options")
	u.click("Other")
	u.fill("Time", "soon")
	u.click("Your name")
	u.press(tcell.KeyEnter)
	u.see("That is not a time")

	u.press(tcell.KeyCtrlU)
	u.write("15+10")
	u.doNotSee("That is not a time")
	u.press(tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.Host, Game: Xiangqi, UI: "web", Time: "15+10"})
}

func TestAGuestDoesNotInheritTheHostsFields(t *testing.T) {
	u := openMenu(t, config{})
	u.open("to Xiangqi", "Options")
	u.fill("Code", "my-own-words")
	u.fill("Remote address", "192.0.2.7")
	u.press(tcell.KeyEsc, tcell.KeyEsc)
	u.click("Join a friend")
	u.press(tcell.KeyEnter)
	u.see("Type the host's code first")

	u.write(testCode)
	u.press(tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.Join, Code: testCode, UI: "web"})
}

func TestAPastedInviteConnectsAtOnce(t *testing.T) {
	const address = "192.0.2.7:10001"
	const hubLink = "https://hub.example.org/join#" + testCode
	for text, want := range map[string]intent.Request{
		testCode:                              {Action: intent.Join},
		"Run duel join " + testCode + " now":  {Action: intent.Join},
		"http://" + address + "/#" + testCode: {Action: intent.Join, Game: Xiangqi, Remote: address},
		"duel://" + address + "/#" + testCode: {Action: intent.Join, Game: Tetris, Remote: address},
		"Here: " + testCode + ", hurry":       {Action: intent.Join},
		hubLink:                               {Action: intent.Join, Remote: hubLink},

		"duel tetris watch " + address + " --code " + testCode: {Action: intent.Watch, Game: Tetris, Remote: address},
	} {
		t.Run(text, func(t *testing.T) {
			u := openMenu(t, config{})
			u.click("Play alone")
			u.paste(text)
			want.Code = testCode
			want.UI = "web"
			u.expect(want)
		})
	}
}

func TestAPasteAmongTheOptionsWaitsForEnter(t *testing.T) {
	u := openMenu(t, config{})
	u.open("Join a friend", "Options")
	u.paste("duel join 42-" + testCode + ` --mailbox "ws://a/v1,ws://b/v1"`)
	u.see("The invite is filled in")
	u.click("In this terminal")
	u.press(tcell.KeyEnter)
	u.expect(intent.Request{
		Action: intent.Join, Code: "42-" + testCode, Mailbox: "ws://a/v1,ws://b/v1", UI: "terminal",
	})
}

func TestACodePastedIntoAHostsFieldIsTheirOwn(t *testing.T) {
	u := openMenu(t, config{})
	u.open("to Xiangqi", "Options")
	u.click("Code")
	u.paste(testCode)
	u.press(tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.Host, Game: Xiangqi, UI: "web", Code: testCode})
}

func TestTextInTheWrongFieldIsMoved(t *testing.T) {
	for _, c := range []struct {
		field, text string
		want        intent.Request
	}{
		{"Remote address", testCode, intent.Request{Code: testCode}},
		{"Code", "192.0.2.7", intent.Request{Game: Xiangqi, Remote: "192.0.2.7"}},
		{
			"Code", "duel://192.0.2.7:9/#" + testCode,
			intent.Request{Game: Tetris, Remote: "192.0.2.7:9", Code: testCode},
		},
	} {
		t.Run(c.text, func(t *testing.T) {
			u := openMenu(t, config{})
			u.open("Join a friend", "Options")
			u.fill(c.field, c.text)
			u.press(tcell.KeyEnter)
			c.want.Action = intent.Join
			c.want.UI = "web"
			u.expect(c.want)
		})
	}
}

func TestARefusalCorrectsTheForm(t *testing.T) {
	for _, c := range []struct {
		refusal     error
		role, note  string
		first, next intent.Action
		nextGame    string
	}{
		{transport.ErrWatchCode, "Join", "That code is for spectators", intent.Join, intent.Watch, Xiangqi},
		{transport.ErrSeatCode, "Watch", "That code is for the player", intent.Watch, intent.Join, Xiangqi},
		{transport.ErrWrongGame, "Join", "That host is playing Tetris", intent.Join, intent.Join, Tetris},
		{errors.New("the cable\x1b[2J is cut"), "Join", "is cut", intent.Join, intent.Join, Xiangqi},
	} {
		t.Run(c.note, func(t *testing.T) {
			u := openMenu(t, config{})
			u.open("Join a friend", "Options", " "+c.role+"  ")
			u.fill("Code", testCode)
			u.fill("Remote address", "192.0.2.7")
			u.press(tcell.KeyEnter)
			u.expect(intent.Request{Action: c.first, Game: Xiangqi, Remote: "192.0.2.7", Code: testCode, UI: "web"})
			u.endRequest(c.refusal)
			u.see(c.note)
			u.doNotSee("\x1b")
			u.press(tcell.KeyEnter)
			u.expect(intent.Request{Action: c.next, Game: c.nextGame, Remote: "192.0.2.7", Code: testCode, UI: "web"})
		})
	}
}

func TestARefusalFocusesTheFieldAtFault(t *testing.T) {
	u := openMenu(t, config{})
	u.paste("duel xiangqi join 192.0.2.7:1000")
	want := intent.Request{Action: intent.Join, Game: Xiangqi, Remote: "192.0.2.7:1000", UI: "web"}
	u.expect(want)

	u.endRequest(direct.ErrNoAnswer)
	u.write("1")
	u.press(tcell.KeyEnter)
	want.Remote = "192.0.2.7:10001"
	u.expect(want)

	u.endRequest(transport.ErrNeedCode)
	u.see("This game needs a code")
	u.write(testCode)
	u.press(tcell.KeyEnter)
	want.Code = testCode
	u.expect(want)
}

func TestAWaitShowsTheInviteAndEscStopsIt(t *testing.T) {
	u := openMenu(t, config{})
	u.press(tcell.KeyEnter, tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.Host, Game: Xiangqi, UI: "web"})
	u.print("  duel join " + testCode)
	u.see("duel join " + testCode)

	u.press(tcell.KeyEsc)
	u.see("where is your friend?")
	u.doNotSee("canceled")
}

func TestAWaitForAnUnknownGamePromisesNoBrowser(t *testing.T) {
	u := openMenu(t, config{})
	u.write(testCode)
	u.press(tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.Join, Code: testCode, UI: "web"})
	u.print("Waiting for the others.")
	u.see("Waiting for the others.")
	u.doNotSee("browser")
}

func TestCtrlCDuringAWaitClosesTheMenu(t *testing.T) {
	u := openMenu(t, config{})
	u.press(tcell.KeyEnter, tcell.KeyEnter)
	u.expect(intent.Request{Action: intent.Host, Game: Xiangqi, UI: "web"})
	u.press(tcell.KeyCtrlC)
	u.expectClosed()
}

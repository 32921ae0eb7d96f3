package pages

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
)

func TestATeacherRunsAClosedHub(t *testing.T) {
	hub := testkit.StartHub(t, "--join-code", "room twelve")
	link, secret := hub.OperatorLink(t)
	teacher := browser.Open(t, link+"#"+secret, browser.Laptop)
	teacher.Click("[name=sign_in]")

	rival := testkit.Command(t, t.TempDir(), "player", "sign-in", "room twelve", "--hub", hub.URL, "--name", "Mei")
	testkit.StartCommand(t, rival).WantExit(0)
	pupil := browser.Open(t, front(hub), browser.Phone)
	pupil.Fill("[name=code]", "Room Twelve")
	audit(t, pupil, "the question for a join code")
	pupil.Press(kb.Enter)
	pupil.Fill("[name=name]", "MEI")
	pupil.Press(kb.Enter)
	pupil.WaitText(".alert", "has that name")
	pupil.Fill("[name=name]", hostileName)
	pupil.Press(kb.Enter)
	pupil.Click("[name=invite]")
	pupil.Wait(".qr")
	join := testkit.Command(t, t.TempDir(), "xiangqi", "join", "--hub", hub.URL, "--code", pupil.Texts(".code")[0],
		"--name", "Mei", "--ui", "json")
	join.Env = rival.Env
	mei := testkit.StartCommand(t, join)
	pupil.Click("[name=me]")
	move(pupil, "h2e2")

	pupil.Click("[name=players]")
	pupil.Click("dialog [value=muted]")
	pupil.WaitText("dialog", "Mei is muted")
	pupil.Press(kb.Escape)
	mei.Send("say boo")
	mei.Want("refused", "reason", "Chat is off in this game.")

	teacher.WaitText(".tile", "private")
	audit(t, teacher, "the boards")
	teacher.Click("[name=decide]")
	teacher.Click("dialog [name=host]")
	mei.Want("end", "result", "1-0", "reason", "adjudicated")
	pupil.WaitText("main", "by the arbiter's decision")

	teacher.Click("[name=tab][value=players]")
	teacher.Click("[name=manage]")
	teacher.Fill("dialog [name=name]", "Quang")
	teacher.Press(kb.Enter)
	teacher.WaitText(".members li + li", "Quang")
	audit(t, teacher, "the players")
	teacher.Click("li + li [name=manage]")
	teacher.Click("[name=recover]")
	teacher.Wait("dialog .qr")
	pupil.WaitText("h2", "This device is signed out")
	pupil.Fill("[name=code]", teacher.Texts(".sign-in-code")[0])
	pupil.Press(kb.Enter)
	pupil.WaitText("h2", "Sign in as Quang?")
	pupil.Click("[name=sign_in]")
	waitPlies(pupil, 1)
	pupil.Click("h1 a")
	pupil.Click(".finished .won a")
	pupil.WaitText(".profile", "Quang")
	pupil.WaitText(".finished", "Mei")
	audit(t, pupil, "a player's page")

	pupil.Click("[name=account]")
	pupil.Wait("[name=sign_out]")
	audit(t, pupil, "the account")
	pupil.Click("[name=sign_out]")
	pupil.Click("dialog [name=leave]")
	pupil.WaitText("h2", "This hub needs a code")

	teacher.Press(kb.Escape)
	teacher.Click("[name=tab][value=settings]")
	teacher.Wait(".hub-settings")
	audit(t, teacher, "the hub's settings")
	teacher.Click("[name=tab][value=log]")
	teacher.Wait(".deeds")
	audit(t, teacher, "the log")
	teacher.Go(strings.TrimSuffix(link, "operator") + "lists")
	teacher.Wait("main .card")
	audit(t, teacher, "the longer lists")
}

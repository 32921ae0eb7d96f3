package pages

import (
	"testing"

	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
	"github.com/duel/duel/internal/text/i18n"
	"github.com/duel/duel/internal/xiangqi/journal"
	"github.com/duel/duel/internal/xiangqi/match"
	"github.com/duel/duel/internal/xiangqi/session"
	xiangqiweb "github.com/duel/duel/internal/xiangqi/ui/web"
	"github.com/duel/duel/internal/xiangqi/view"
)

// unsaving is a seat whose referee refuses each move before any view has shown it as pending, which
// one with a full disk may do.
type unsaving struct {
	view.Front
	asked chan string
}

func (u unsaving) Send(intent view.Intent) error {
	u.asked <- string(intent.Action) + " " + intent.Text
	return u.Front.Send(view.Intent{Action: match.Premove}) // This only brings a new view.
}

// inviting is a seat that waits with an invitation, such as only a host on a real network has.
type inviting struct {
	view.Front
	invite view.Invite
}

func (i inviting) View(lang i18n.Lang) (view.View, <-chan struct{}) {
	view, changed := i.Front.View(lang)
	view.Seat = match.Host
	view.Phase = match.Waiting
	view.Invite = &i.invite
	return view, changed
}

// showAltered opens the page of a hot seat, as altered by the test.
func showAltered(t *testing.T, device browser.Device, alter func(view.Front) view.Front) *browser.Page {
	t.Helper()
	files := profile.At(t.TempDir())
	s, err := session.NewHotSeat(
		session.Options{Folder: journal.In(files), Name: "Mei"}, match.Terms{Red: match.Host}, "Quang",
	)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { s.Close() })
	server, err := xiangqiweb.Listen(xiangqiweb.Options{Profile: files, Lang: i18n.English})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	server.Show(alter(s))
	return browser.Open(t, server.URL(xiangqiweb.PlayPage), device)
}

func TestTheHostsCardShowsEveryWayIn(t *testing.T) {
	invite := view.Invite{
		Lead: "Send this:", Command: "duel join K7Q-M2X-PD4", Link: "http://192.168.1.20:10000/#K7Q-M2X-PD4",
		Others: []view.WayIn{{Label: "Or this:", Text: "duel xiangqi join 192.168.1.20 --code K7Q-M2X-PD4"}},
		Hint:   "Nobody has come yet.",
	}
	page := showAltered(t, browser.Phone, func(s view.Front) view.Front { return inviting{s, invite} })
	page.Wait(".qr")
	page.Click("summary")
	expect(t, "what there is to copy",
		page.Texts(".copy-field code"), invite.Command, invite.Link, invite.Others[0].Text)
	expect(t, "the hint", page.Texts(".hint"), invite.Hint)
	page.Until(`(card => card.scrollHeight <= card.clientHeight)(document.querySelector(".sheet"))`)
}

func TestTheHostsCardHasNoLinkThatAFarFriendCannotOpen(t *testing.T) {
	invite := view.Invite{Lead: "Send this:", Command: "duel join 42-K7Q-M2X-PD4", Notes: []string{"Servers help."}}
	page := showAltered(t, browser.Laptop, func(s view.Front) view.Front { return inviting{s, invite} })
	page.Wait(".invitation")
	expect(t, "what there is to copy", page.Texts(".copy-field code"), invite.Command)
	expect(t, "the notes", page.Texts(".invitation-note"), invite.Notes...)
	page.Until(`!document.querySelector(".qr")`)
}

func TestMoveThatTheRefereeRefusesAtOnceGoesBack(t *testing.T) {
	asked := make(chan string, 1)
	page := showAltered(t, browser.Laptop, func(s view.Front) view.Front { return unsaving{s, asked} })
	page.Wait(".my-turn")
	for _, move := range []string{"h2e2", "h2g2"} {
		drag(page, move)
		if !testkit.Eventually(func() bool { return len(asked) > 0 }) || <-asked != "move "+move {
			t.Fatalf("%s was not sent as a move", move)
		}
		page.Wait(piece("red cannon", "h2"))
	}
}

package xiangqiweb

import (
	"testing"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/profile"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
	"github.com/duel/duel/internal/xiangqi/journal"
	"github.com/duel/duel/internal/xiangqi/seat"
	"github.com/duel/duel/internal/xiangqi/table"
	"github.com/duel/duel/internal/xiangqi/webui"
)

// unsaving is a seat whose referee refuses each move before any view has shown it as pending, which
// one with a full disk may do.
type unsaving struct {
	seat.Front
	asked chan string
}

func (u unsaving) Send(intent seat.Intent) error {
	u.asked <- string(intent.Action) + " " + intent.Text
	return u.Front.Send(seat.Intent{Action: seat.Premove}) // This only brings a new view.
}

func TestMoveThatTheRefereeRefusesAtOnceGoesBack(t *testing.T) {
	chromium, files := browser.Start(t), profile.At(t.TempDir())
	s, err := seat.NewHotSeat(seat.Options{Folder: journal.In(files), Name: "Mei"}, table.Terms{Red: table.Host}, "Quang")
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	server, err := webui.Listen(webui.Options{Profile: files, Lang: i18n.English})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	front := unsaving{s, make(chan string, 1)}
	server.Show(front)

	page := chromium.Open(server.URL(webui.PlayPage), browser.Laptop)
	page.Wait(".my-turn")
	for _, move := range []string{"h2e2", "h2g2"} {
		drag(page, move)
		if !testkit.Eventually(func() bool { return len(front.asked) > 0 }) || <-front.asked != "move "+move {
			t.Fatalf("%s was not sent as a move", move)
		}
		page.Wait(piece("red cannon", "h2"))
	}
}

package pages

import (
	"regexp"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
)

var invitedAt = regexp.MustCompile(`http://\S+`)

// BenchmarkStartToFirstMove is the program's share of a newcomer's wait: from running "duel start" in a new home until
// a friend with only a browser has the first move. The browser is running already, and nobody stops to read.
func BenchmarkStartToFirstMove(b *testing.B) {
	b.Run("Xiangqi", func(b *testing.B) {
		befriend(b, "xiangqi", func(host, guest *browser.Page) {
			host.Wait(".my-turn")
			drag(host, "h2e2")
			guest.Wait(piece("red cannon", "e2"))
		})
	})
	// This one includes the countdown.
	b.Run("Tetris", func(b *testing.B) {
		befriend(b, "tetris", func(host, guest *browser.Page) {
			guest.Click("[name=ready]")
			startRound(host)
			host.Press(" ")
			guest.Until(`document.querySelector(".tally").dataset.landed.split(" ")[1] === "1"`)
		})
	})
}

// befriend has a new user invite a friend in each iteration, and times it up to the end of firstMove.
func befriend(b *testing.B, game string, firstMove func(host, guest *browser.Page)) {
	testkit.Binary(b)
	host := browser.Open(b, "about:blank", fullMotion)
	guest := browser.Open(b, "about:blank", fullMotion)
	for b.Loop() {
		duel, url := serveStart(b, b.TempDir())
		host.Go(url)
		host.Click(".start." + game + " [name=here]")
		host.WaitText(".invitation code", "http://")
		link := invitedAt.FindString(strings.Join(host.Texts(".invitation code"), " "))
		guest.Go(testkit.FromAfar(link))
		guest.Click("[name=join]")
		firstMove(host, guest)

		b.StopTimer()
		guest.Go("about:blank")
		host.Go("about:blank")
		duel.Kill()
		b.StartTimer()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/first-move")
}

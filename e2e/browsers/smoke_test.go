package browsers

import (
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/webdriver"
)

// repeatUntil acts until an element is there. On a starved machine a page may be between two sockets just then.
func repeatUntil(t *testing.T, page *webdriver.Page, selector string, act func()) {
	t.Helper()
	isThere := testkit.Eventually(func() bool {
		act()
		return len(page.Texts(selector)) > 0
	})
	if !isThere {
		t.Fatalf("%s never comes. The page says: %q", selector, page.Texts("body"))
	}
}

func TestEachBrowserMakesAMoveAndDropsAPiece(t *testing.T) {
	for _, browser := range browsers {
		t.Run(browser.Name, func(t *testing.T) {
			// Neither game has a clock, and Zen has no gravity, so a slow machine changes nothing.
			tetris := serve(t, "tetris", "play", "--mode", "zen", "--ui", "web")
			host, link := invite(t, "xiangqi", "--first", "guest")

			page := browser.Open(t, link, webdriver.Laptop)
			takeSeat(page, "Mei")
			page.Wait(".my-turn")
			repeatUntil(t, page, ".piece[data-at=e2]", func() { page.Drag(point("h2"), point("e2")) })
			host.Want("move", "move", "h2e2")

			page.Go(tetris)
			page.Wait(".tally")
			// Enter goes on after the pause that a lost socket brings.
			repeatUntil(t, page, `.tally:not([data-pieces="0"])`, func() { page.Press(webdriver.Enter + " ") })
		})
	}
}

package browsers

import (
	"testing"

	"github.com/duel/duel/internal/testkit/webdriver"
)

func TestAVisitorPlaysXiangqiInEveryWay(t *testing.T) {
	everywhere(t, func(t *testing.T, open opener) {
		host, link := invite(t, "xiangqi", "--first", "guest")
		page := open(link)
		page.Until("!isSecureContext")
		page.Wait("[name=join]")
		look(t, page, "join")
		takeSeat(page, "小梅")
		host.Want("start", "opponent", "小梅")
		plies := 0
		answer := func(played, reply string) {
			t.Helper()
			host.Want("move", "move", played)
			host.Send(reply)
			host.Want("move", "move", reply)
			plies += 2
			waitPlies(page, plies)
			page.Wait(".my-turn")
		}

		page.Wait(".my-turn")
		drag(page, "h2e2")
		answer("h2e2", "h9g7")
		tap(page, "h0g2")
		answer("h0g2", "i9h9")
		page.Until("getSelection().isCollapsed")

		// Firefox would take a slash for its quick find.
		page.Press("/r1=2" + webdriver.Enter)
		answer("i0h0", "b9c7")
		page.Fill("[name=chat]", "Good luck"+webdriver.Enter)
		host.Want("chat", "text", "Good luck")

		page.Reload()
		waitPlies(page, plies)
		page.TabTo(point("e0"))
		page.Press(webdriver.Left + webdriver.Enter + webdriver.Right + webdriver.Up + " ")
		answer("d0e1", "a9b9")
		look(t, page, "match")

		// The browser may keep the page in its cache, with a socket that has closed.
		page.Go("about:blank")
		page.Back()
		tap(page, "b0c2")
		answer("b0c2", "c6c5")

		page.Click("[name=resign]")
		page.Wait("dialog")
		page.Press(webdriver.Escape)
		page.WaitGone("dialog")
		page.Click("[name=resign]")
		page.Click("dialog .primary")
		host.Want("end", "result", "0-1")
		page.WaitText(".result", "Red resigned")
	})
}

func TestTheStartPageLeadsToEachGameAndBack(t *testing.T) {
	everywhere(t, func(t *testing.T, open opener) {
		page := open(serve(t, "start", "--listen", "127.0.0.1:0"))
		page.Fill("[name=name]", "Mei")
		look(t, page, "start")
		page.Click(".start.xiangqi [name=here]")
		page.Wait(".invitation")
		look(t, page, "invitation")
		page.Back()
		page.Click(".yours [name=close]")
		page.Click("dialog .primary")
		page.WaitGone(".yours")

		page.TabTo(".start.xiangqi [name=computer]")
		page.Press(webdriver.Enter)
		page.Wait(".my-turn")
		tap(page, "h2e2")
		waitPlies(page, 2)
		page.Click("[title=Settings]")
		page.Click("label:has([value=dark])")
		page.Click("label:has([value=zh-Hans])")
		page.Wait(":root[lang=zh-Hans][data-theme=dark]")
		look(t, page, "settings")
		page.Press(webdriver.Escape)
		page.WaitGone("dialog")
		look(t, page, "chinese")
		page.Back()

		page.Click("[name=sprint]")
		waitPhase(page, "playing")
		page.Click("[name=quit]")
		page.Click("dialog .primary")
		page.Wait("[name=sprint]")
	})
}

package pages

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
)

// operateTournament runs one of the operator's commands, and returns the tournament's code.
func operateTournament(t *testing.T, hub *testkit.Hub, args ...string) string {
	t.Helper()
	command := testkit.Operate(t, hub.Home, 0, append([]string{"tournament"}, args...)...)
	var printed struct{ Code string }
	_ = json.Unmarshal([]byte(command.Stdout()), &printed)
	return printed.Code
}

func TestATournamentLeadsABrowserFromGameToGame(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	teacher := signInOperator(t, hub)
	teacher.Click("label:has([value=tournaments])")
	teacher.Fill("[name=title]", hostileName)
	audit(t, teacher, "the form for a tournament")
	teacher.Click("[name=create]")
	teacher.WaitText(".about h2", hostileName)
	teacher.Click("[name=start]")
	teacher.WaitText(".alert", "two players")

	mei := arrive(t, front(hub), browser.Phone, "Mei")
	mei.Until(`document.querySelector(".tournaments a")?.getBoundingClientRect().bottom < innerHeight`)
	mei.Click(".tournaments a")
	mei.Wait(".about")
	mei.Fill("[name=name]", "小梅")
	mei.Click("[name=enter]")
	mei.Wait(".entered")
	mei.Reload()
	mei.Wait(".entered")
	if len(mei.Texts("[name=start], [name=remove]")) > 0 {
		t.Error("a player has the operator's buttons")
	}
	command := teacher.Texts(".invitation code")[1]
	bo := paste(t, command, "--name", "Bo")
	bo.Expect("entered")
	cat := paste(t, command, "--name", "Cat")
	teacher.WaitText(".standings", "Cat")
	teacher.Click("[name=start]")

	// Round 1: 小梅 and Bo play, and Cat has the bye.
	bo.Expect("start")
	move(mei, "h2e2")
	bo.Want("move", "move", "h2e2")
	bo.Send("resign")
	mei.Click(".back-to-tournament a")

	// Round 2: the teacher stops the game of 小梅 and Cat.
	cat.Expect("start")
	mei.Wait(".to-move")
	teacher.WaitText(".round h2", "Round 2")
	teacher.Click("[name=correct]")
	teacher.Click(`dialog [value="1/2-1/2"]`)
	cat.Want("end", "result", "1/2-1/2", "reason", "adjudicated")
	mei.Click(".back-to-tournament a")
	mei.Wait(".standings .you")
	teacher.WaitText(".round h2", "Round 3")
	teacher.Click("[name=finish]")
	teacher.Click("dialog .primary")
	cat.Expect("standings")
	mei.WaitText(".state", "First place: 小梅")
	if points := mei.Texts(".standings .total"); !slices.Equal(points, []string{"5", "3", "2"}) {
		t.Errorf("the points are %v", points)
	}
	audit(t, mei, "a tournament")
	audit(t, teacher, "the operator's tournament")
}

func TestTheWinnerByANoShowIsLedStraightBackToTheStandings(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	code := operateTournament(t, hub, "create", "Cup", "--wait", "2s", "--manual")
	absent := testkit.Start(t, "xiangqi", "join", "--hub", hub.URL, "--tournament", code, "--ui", "json")
	absent.Expect("entered")
	absent.Kill()
	mei := browser.Open(t, front(hub)+"tournament#"+code, browser.Phone)
	mei.Fill("[name=name]", "Mei")
	mei.Click("[name=enter]")
	mei.Wait(".entered")
	operateTournament(t, hub, "start", code)
	mei.Wait(".board")
	mei.Until(`document.querySelector(".standings .you .won, .card-page .alert") !== null`)
	expect(t, "the points", mei.Texts(".standings .you .total"), "2")
}

func TestARoundRobinsCrossTableFitsTheProjector(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	code := operateTournament(t, hub, "create", "Cup", "--system", "round-robin")
	for range 12 {
		player := testkit.Start(t, "join", hub.URL+"/tournament#"+code, "--ui", "json", "--name", "Nguyễn Thị Minh")
		player.Expect("entered")
		player.Kill()
	}
	operateTournament(t, hub, "start", code)
	page := browser.Open(t, front(hub)+"tournament#"+code, browser.Laptop)
	page.Click("[name=project]")
	page.Wait(".projecting .self")
	const hidden = `(table => table.scrollWidth - table.clientWidth)(document.querySelector(".standings .scrolls"))`
	if width := browser.Eval[int](page, hidden); width > 0 {
		t.Errorf("%d pixels of it are out of sight", width)
	}
}

func TestAKnockoutOffersItsLoserNoRematchAndNoMoreGames(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	code := operateTournament(t, hub, "create", "Cup", "--game", "tetris", "--system", "knockout", "--manual")
	for _, name := range []string{"Ann", "Bo"} {
		join := []string{"tetris", "join", "--hub", hub.URL, "--tournament", code, "--ui", "json", "--name", name}
		testkit.Start(t, join...).Expect("entered")
	}
	mei := browser.Open(t, front(hub)+"tournament#"+code, browser.Phone)
	mei.Fill("[name=name]", "Mei")
	mei.Click("[name=enter]")
	mei.Wait(".entered")
	operateTournament(t, hub, "start", code)

	startRound(mei)
	mei.Press(strings.Repeat(" ", 20))
	mei.WaitText(".sheet h2", "Bo wins")
	mei.Wait(".back-to-tournament")
	if len(mei.Texts("[name=ready]")) > 0 {
		t.Error("a rematch is offered")
	}
	mei.WaitText(".entry", "knocked out")
}

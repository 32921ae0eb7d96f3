package computer

import (
	"os"
	"testing"

	"github.com/duel/duel/internal/testkit/term"
)

func TestTheMenuLeadsToAGameWithHintsAndLevels(t *testing.T) {
	t.Parallel()
	m := term.Duel(t, term.Options{Env: []string{"NO_COLOR=1"}})
	m.ClickText("Play alone")
	m.ClickText("Against the computer")
	m.ClickText(" 2 ")
	m.Type(term.Enter)
	m.Wait("Computer level 2", "Your turn")
	m.Type("!")
	points := m.Match(`(?s)Hint: .*?([a-i]\d) to.*?([a-i]\d)\.`)
	m.Wait("~")
	m.Type(points[1], points[2], term.Enter)
	m.Match(`1\. +[a-i]\d[a-i]\d +[a-i]\d[a-i]\d`)
	m.WaitGone("~")

	m.Type("#", term.Right, term.Esc)
	m.Wait("The next game is at level 3")
	m.Type("x", "y")
	m.Wait("Rematch")
	m.Type("m")
	m.Wait("Computer level 3")
}

func TestTheDemoPlaysAndLeavesNoGamesBehind(t *testing.T) {
	t.Parallel()
	home, scratch := t.TempDir(), t.TempDir()
	demo := term.Duel(t, term.Options{Home: home, Env: []string{"TMPDIR=" + scratch}}, "demo", "xiangqi")
	demo.Wait("Level 8 host", "Level 6 guest")
	demo.Match(`1\. +[a-i]\d[a-i]\d +[a-i]\d[a-i]\d`)
	demo.Type("q")
	if status := demo.Exit(); status != 0 {
		t.Errorf("the demo exits %d", status)
	}
	games := run(t, home, nil, "games")
	games.WantExit(0)
	if left, err := os.ReadDir(scratch); games.Stdout() != "" || len(left) > 0 || err != nil {
		t.Errorf("the demo left %q and %v (%v)", games.Stdout(), left, err)
	}
}

func TestABareDemoShowsTheGameLastPlayed(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	term.Duel(t, term.Options{Home: home}, "demo").Wait("Bot 9")
	p := play(t, home)
	p.Send("resign")
	p.WantExit(0)
	term.Duel(t, term.Options{Home: home}, "demo").Wait("Level 8")
}

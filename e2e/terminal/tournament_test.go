package terminal_test

import (
	"encoding/json"
	"testing"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/term"
)

func TestATournamentsNewsComesBackBetweenItsGames(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	operate := func(args ...string) string {
		return testkit.Operate(t, hub.Home, 0, append([]string{"tournament"}, args...)...).Stdout()
	}
	var cup hubapi.Tournament
	created := operate("create", "Spring cup", "--system", "round-robin", "--time", "10+5", "--manual")
	if err := json.Unmarshal([]byte(created), &cup); err != nil {
		t.Fatal(err)
	}
	code := string(cup.Code)
	for _, name := range []string{"Ann", "Cat", "Dan"} {
		entrant := testkit.Start(t, "join", hub.URL+"/tournament#"+code, "--ui", "json", "--name", name)
		entrant.Expect("entered")
	}

	bob := openLobby(t, hub, "Bob")
	bob.ClickText("Spring cup")
	bob.Wait("You have entered Spring cup")
	operate("start", code)
	bob.Wait("X Resign")
	bob.Type("x", "y")
	bob.WaitGone("X Resign")
	// The board makes way by itself.
	bob.Wait("Round 1 against", "Your points: 0")
	operate("finish", code)
	bob.Wait("Spring cup is over", "Points", "Esc Close")
	bob.Type(term.Esc)
	bob.Wait("Find an opponent")
}

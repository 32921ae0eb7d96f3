package computer

import (
	"testing"

	"github.com/duel/duel/internal/testkit"
)

const (
	// mateInOne is Red's to win at once.
	mateInOne = "4k4/R8/1R7/9/9/9/9/9/9/3K5 w"
	// redIsWinning has no quick end.
	redIsWinning = "2bakab2/9/9/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"
)

// player is a duel with --ui json.
type player struct {
	*testkit.Process
	t *testing.T
}

func run(t *testing.T, home string, env []string, args ...string) player {
	t.Helper()
	cmd := testkit.Command(t, home, args...)
	cmd.Env = append(cmd.Env, env...)
	return player{testkit.StartCommand(t, cmd), t}
}

func play(t *testing.T, home string, args ...string) player {
	t.Helper()
	return run(t, home, nil, append([]string{"xiangqi", "play", "--name", "Ann", "--ui", "json"}, args...)...)
}

// exchange makes a move and waits for the reply.
func (p player) exchange(move string) {
	p.t.Helper()
	p.Send(move)
	p.Want("move", "move", move)
	p.Want("move")
}

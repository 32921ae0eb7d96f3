package welltui

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/profile"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/term"
	"github.com/duel/duel/internal/tetris/battle"
	"github.com/duel/duel/internal/tetris/runner"
	"github.com/duel/duel/tetris"
)

// faultyGame panics at an action, if it is called from the function that it names.
type faultyGame struct {
	runner.Front
	caller string
}

func (faultyGame) View() runner.View        { return matchView(battle.Playing) }
func (faultyGame) Changed() <-chan struct{} { return nil }

func (g faultyGame) Do(tetris.Action) bool {
	if strings.Contains(string(debug.Stack()), "(*session)."+g.caller) {
		panic("on purpose")
	}
	return false
}

func TestPanicRestoresTheTerminal(t *testing.T) {
	if caller := os.Getenv("PANIC_UNDER"); caller != "" {
		defer fmt.Println("the caller's deferred calls ran")
		t.Fatal(Run(context.Background(), faultyGame{caller: caller}, profile.Default(), i18n.English))
	}
	for _, caller := range []string{"loop", "hurry"} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
		screen := term.Run(t, term.Options{Env: []string{"PANIC_UNDER=" + caller, "DUEL_HOME=" + t.TempDir()}}, child)
		screen.Wait("HOLD")
		testkit.Eventually(func() bool {
			if strings.Contains(screen.Output(), "\x1b[?1049l") {
				return true
			}
			screen.Type(term.Left)
			return false
		})
		if status, output := screen.Exit(), screen.Output(); status == 0 || !strings.Contains(output, "on purpose") || !strings.Contains(output, "deferred calls ran") {
			t.Errorf("under %s: exit status %d:\n%s", caller, status, screen.Screen())
		}
	}
}

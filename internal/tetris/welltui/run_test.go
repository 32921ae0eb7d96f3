package welltui

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/profile"
	"github.com/duel/duel/internal/testkit/term"
	"github.com/duel/duel/internal/tetris/battle"
	"github.com/duel/duel/internal/tetris/runner"
	"github.com/duel/duel/tetris"
)

// faultyGame panics at the first action.
type faultyGame struct{ runner.Front }

func (faultyGame) View() runner.View        { return matchView(battle.Playing) }
func (faultyGame) Changed() <-chan struct{} { return nil }
func (faultyGame) Do(tetris.Action) bool    { panic("on purpose") }

func TestPanicRestoresTheTerminal(t *testing.T) { // T8
	const homeVariable = "FAULTY_GAME_HOME"
	if home := os.Getenv(homeVariable); home != "" {
		t.Fatal(Run(context.Background(), faultyGame{}, profile.At(home), i18n.English))
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", t.Name())
	screen := term.Run(t, term.Options{Kitty: true, Env: []string{homeVariable + "=" + t.TempDir()}}, child)
	screen.Wait("HOLD")
	screen.Type(term.Left)
	if status := screen.Exit(); status == 0 || !strings.Contains(screen.Output(), "on purpose") {
		t.Errorf("exit status %d:\n%s", status, screen.Screen())
	}
}

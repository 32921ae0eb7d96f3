package terminal

import (
	"testing"

	"github.com/duel/duel/internal/testkit"
)

func TestMain(m *testing.M) {
	testkit.RunAtOnce(4)
	m.Run()
}

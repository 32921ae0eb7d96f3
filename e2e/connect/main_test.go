package connect

import (
	"testing"

	"github.com/duel/duel/internal/testkit"
)

func TestMain(m *testing.M) {
	testkit.RunAtOnce(16)
	m.Run()
}

package lan_test

import (
	"testing"

	"github.com/duel/duel/internal/testkit"
)

func TestMain(m *testing.M) {
	testkit.RunAtOnce(8)
	m.Run()
}

package xiangqimatch

import (
	"testing"

	"github.com/duel/duel/internal/testkit"
)

func TestMain(m *testing.M) {
	testkit.RunAtOnce(6)
	m.Run()
}

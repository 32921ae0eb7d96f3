package review

import (
	"testing"

	"github.com/duel/duel/internal/testkit/browser"
)

func TestMain(m *testing.M) {
	defer browser.Share()()
	m.Run()
}

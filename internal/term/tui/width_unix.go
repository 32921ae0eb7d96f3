//go:build unix

package tui

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/duel/duel/internal/sys/task"
)

// measuresWide asks the terminal only in an East Asian locale, where a box line's width depends on its settings.
func measuresWide() bool {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"))
	language, _, _ := strings.Cut(locale, "_")
	if !slices.Contains([]string{"zh", "ja", "ko"}, language) {
		return false
	}
	return !measuresNarrow()
}

// measuresNarrow prints one box line, asks where the cursor is, and erases it.
func measuresNarrow() bool {
	const timeout = 500 * time.Millisecond
	tty, err := openTerminal()
	if err == nil {
		err = tty.Start()
	}
	if err != nil {
		return false
	}
	var reader task.Group
	defer func() {
		_ = tty.Drain() // It ends a read that is still waiting.
		reader.Wait()
		_ = tty.Stop()
	}()
	if _, err := tty.Write([]byte("\r─\x1b[6n\r\x1b[K")); err != nil {
		return false
	}
	answer := make(chan bool, 1)
	reader.Go(func() {
		reply, _ := bufio.NewReader(io.LimitReader(tty, 64)).ReadString('R')
		answer <- strings.HasSuffix(reply, ";2R")
	})
	select {
	case narrow := <-answer:
		return narrow
	case <-time.After(timeout):
		return false
	}
}

package tui

import (
	"fmt"
	"io"
	"strings"
)

// ProgressBar redraws one line of ordinary output, with no Screen open.
type ProgressBar struct {
	Out   io.Writer
	Cells int

	width int // of the line now showing
}

// Draw shows the share that is done, and then the label.
func (b *ProgressBar) Draw(done, total int64, label string) {
	filled := int(done * int64(b.Cells) / total)
	line := "[" + strings.Repeat("#", filled) + strings.Repeat(".", b.Cells-filled) + "] " + label
	b.width = Width(line)
	fmt.Fprint(b.Out, "\r", line)
}

// Clear uses spaces, which an old Windows console understands too.
func (b *ProgressBar) Clear() {
	if b.width > 0 {
		fmt.Fprint(b.Out, "\r", strings.Repeat(" ", b.width), "\r")
		b.width = 0
	}
}

package convert

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/duel/duel/internal/tui"
)

const (
	// progressDelay spares short work a bar that would only flash.
	progressDelay    = 400 * time.Millisecond
	progressInterval = 100 * time.Millisecond
	barCells         = 30
)

// progress draws a bar, by bytes read, on one line of a terminal.
type progress struct {
	bar     tui.ProgressBar
	enabled bool
	due     time.Time

	total, finished, current int64
}

func newProgress(out io.Writer, enabled bool) *progress {
	return &progress{bar: tui.ProgressBar{Out: out, Cells: barCells}, enabled: enabled, due: time.Now().Add(progressDelay)}
}

// watch counts what is read from a file.
func (p *progress) watch(source io.Reader) io.Reader { return watched{source, p} }

type watched struct {
	source   io.Reader
	progress *progress
}

func (w watched) Read(buffer []byte) (int, error) {
	n, err := w.source.Read(buffer)
	w.progress.current += int64(n)
	w.progress.draw()
	return n, err
}

// Stat lets a reader refuse a file that is too large without reading it.
func (w watched) Stat() (fs.FileInfo, error) {
	if file, ok := w.source.(*os.File); ok {
		return file.Stat()
	}
	return nil, fs.ErrInvalid
}

func (p *progress) finishFile(size int64) { p.finished, p.current = p.finished+size, 0 }

func (p *progress) draw() {
	if !p.enabled || p.total == 0 || time.Now().Before(p.due) {
		return
	}
	p.due = time.Now().Add(progressInterval)
	done := min(p.finished+p.current, p.total)
	p.bar.Draw(done, p.total, fmt.Sprintf("%3d%%  %.1f of %.1f MB", done*100/p.total, float64(done)/1e6, float64(p.total)/1e6))
}

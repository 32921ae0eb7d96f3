// Package child runs another program that talks on its standard input and
// output, and makes sure that it ends. No call blocks on the program without a limit.
//
// A [Process] owns three goroutines, which write, read and wait for the exit. [Process.Close] waits for them.
package child

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/duel/duel/internal/sys/task"
	"github.com/duel/duel/internal/text/sanitize"
)

const (
	// Grace is a fair time for a program to exit by itself.
	Grace = 500 * time.Millisecond

	maxUnsent     = 64 // lines that wait for the program to read
	maxLastLine   = 160
	keptErrorText = 4 << 10
)

// Process is a running program, whose output is read as messages of type M.
type Process[M any] struct {
	// Received is closed at the end of the output, or at the first error in it.
	Received <-chan M

	cmd     *exec.Cmd
	kill    func() // It also ends what the program has started.
	output  *os.File
	stderr  tail
	unsent  chan string
	readErr error

	exited, closing chan struct{}
	once            sync.Once
	workers         task.Group
}

// Start runs a command that has no standard streams set. The reader is given its output,
// and returns a function that gives each message in turn. The quitLine asks it to exit.
func Start[M any](cmd *exec.Cmd, reader func(io.Reader) func() (M, error), quitLine string) (*Process[M], error) {
	received := make(chan M)
	p := &Process[M]{
		Received: received, cmd: cmd, unsent: make(chan string, maxUnsent),
		exited: make(chan struct{}), closing: make(chan struct{}),
	}
	// A pipe of our own, since Wait would close StdoutPipe's with the last lines unread.
	output, farEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer farEnd.Close()
	p.output = output
	cmd.Stdout = farEnd
	cmd.Stderr = &p.stderr
	cmd.WaitDelay = Grace
	input, err := cmd.StdinPipe()
	if err == nil {
		p.kill, err = startGroup(cmd)
	}
	if err != nil {
		output.Close()
		return nil, err
	}
	p.workers.Go(func() { p.write(input, quitLine) })
	p.workers.Go(func() { p.read(reader(output), received) })
	p.workers.Go(func() {
		_ = cmd.Wait() // ProcessState tells the same
		p.kill()       // whatever it left running
		close(p.exited)
	})
	return p, nil
}

func (p *Process[M]) write(input io.WriteCloser, quitLine string) {
	defer input.Close()
	// An error means that the program has gone, which the reader reports.
	for {
		select {
		case line := <-p.unsent:
			_, _ = io.WriteString(input, line+"\n")
		case <-p.closing:
			_, _ = io.WriteString(input, quitLine+"\n")
			return
		}
	}
}

func (p *Process[M]) read(next func() (M, error), received chan<- M) {
	defer close(received)
	for {
		var m M
		m, p.readErr = next()
		if p.readErr != nil {
			return
		}
		select {
		case received <- m:
		case <-p.closing:
		}
	}
}

// Send writes a line, or drops it if the program has long stopped reading. It then fails to answer, too.
func (p *Process[M]) Send(line string) { task.TrySend(p.unsent, line) }

// Err returns the reader's error, once Received is closed.
func (p *Process[M]) Err() error { return p.readErr }

// Close asks the program to exit, kills it if it has not within the grace, and
// waits until it has gone. It may be called at any time, and more than once.
func (p *Process[M]) Close(grace time.Duration) {
	p.once.Do(func() {
		close(p.closing)
		select {
		case <-p.exited:
		case <-time.After(grace):
			p.kill()
			<-p.exited
		}
		p.output.Close()
		p.workers.Wait()
	})
}

// Stderr returns the end of what the program wrote there. Call it after Close.
func (p *Process[M]) Stderr() string { return string(p.stderr.end) }

// ExitSummary says how the program ended, with its last line of errors. Call it after Close.
func (p *Process[M]) ExitSummary() string {
	status := p.cmd.ProcessState.String()
	text := strings.TrimSpace(p.Stderr())
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	if line := sanitize.Line(lastLine, maxLastLine); line != "" {
		status += ": " + line
	}
	return status
}

// tail keeps the end of what is written to it.
type tail struct{ end []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.end = append(t.end, data...)
	t.end = append(t.end[:0], t.end[max(len(t.end)-keptErrorText, 0):]...)
	return len(data), nil
}

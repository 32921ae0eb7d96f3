package tbp

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/plain"
)

const (
	grace     = 500 * time.Millisecond // to exit by itself
	maxUnsent = 64                     // messages that wait for the bot to read
)

// process is a running bot. No call to it blocks on the bot without a time limit.
type process struct {
	cmd    *exec.Cmd
	output *os.File
	stderr tail
	grace  time.Duration

	unsent   chan object
	received chan message // closed when readErr is set
	readErr  error

	exited  chan struct{}
	closing chan struct{}
	once    sync.Once
	workers sync.WaitGroup
}

func startProcess(words []string) (*process, error) {
	p := &process{
		cmd: exec.Command(words[0], words[1:]...), grace: grace,
		unsent: make(chan object, maxUnsent), received: make(chan message),
		exited: make(chan struct{}), closing: make(chan struct{}),
	}
	// A pipe of our own, since Wait would close StdoutPipe's with the bot's last lines unread.
	output, botEnd, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer botEnd.Close()
	p.output, p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = output, botEnd, &p.stderr, grace
	isolate(p.cmd)
	input, err := p.cmd.StdinPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		output.Close()
		return nil, err
	}
	p.workers.Go(func() { p.write(input) })
	p.workers.Go(p.read)
	p.workers.Go(func() {
		_ = p.cmd.Wait() // ProcessState tells the same
		kill(p.cmd)      // whatever it left running
		close(p.exited)
	})
	return p, nil
}

func (p *process) write(input io.WriteCloser) {
	defer input.Close()
	// An error means that the bot has gone, which the reader reports.
	for lines := json.NewEncoder(input); ; {
		select {
		case m := <-p.unsent:
			_ = lines.Encode(m)
		case <-p.closing:
			_ = lines.Encode(object{"type": "quit"})
			return
		}
	}
}

func (p *process) read() {
	defer close(p.received)
	for r := newReader(p.output); ; {
		var m message
		if m, p.readErr = r.next(); p.readErr != nil {
			return
		}
		select {
		case p.received <- m:
		case <-p.closing:
		}
	}
}

// send drops the message if the bot has long stopped reading. It then fails to answer, too.
func (p *process) send(m object) {
	select {
	case p.unsent <- m:
	default:
	}
}

// await gives the next message of a type, and passes over others.
func (p *process) await(ctx context.Context, kind string, patience time.Duration) (message, error) {
	timeout := time.NewTimer(patience)
	defer timeout.Stop()
	for {
		select {
		case <-ctx.Done():
			return message{}, ctx.Err()
		case <-timeout.C:
			return message{}, i18n.Errorf("tbp.silent", "message", kind, "seconds", patience.Seconds())
		case m, open := <-p.received:
			switch {
			case !open && errors.Is(p.readErr, io.EOF):
				return m, p.obituary()
			case !open:
				return m, p.readErr
			case m.Type == "error":
				return m, i18n.Errorf("tbp.refuses", "reason", plain.Line(m.Reason, maxExcerpt))
			case m.Type == kind:
				return m, nil
			}
		}
	}
}

// obituary says how a bot whose output has ended came to stop.
func (p *process) obituary() error {
	p.close()
	status := p.cmd.ProcessState.String()
	if words := p.stderr.lastLine(); words != "" {
		status += ": " + words
	}
	return i18n.Errorf("tbp.died", "status", status)
}

// close asks the bot to quit, kills it if it does not, and waits until it has gone.
func (p *process) close() {
	p.once.Do(func() {
		close(p.closing)
		select {
		case <-p.exited:
		case <-time.After(p.grace):
			kill(p.cmd)
			<-p.exited
		}
		p.output.Close()
		p.workers.Wait()
	})
}

// tail keeps the end of what is written to it.
type tail struct{ end []byte }

func (t *tail) Write(data []byte) (int, error) {
	const kept = 4 << 10
	t.end = append(t.end, data...)
	t.end = append(t.end[:0], t.end[max(len(t.end)-kept, 0):]...)
	return len(data), nil
}

func (t *tail) lastLine() string {
	text := bytes.TrimSpace(t.end)
	return plain.Line(string(text[bytes.LastIndexByte(text, '\n')+1:]), 2*maxExcerpt)
}

package menu

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/duel/duel/internal/app/intent"
	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/sys/task"
	"github.com/duel/duel/internal/text/sanitize"
)

// maxOutputLines bounds what is kept of a job's output; older lines go. The largest tournament's standings fit.
const maxOutputLines = 1000

// job is a request being carried out.
type job struct {
	request intent.Request
	cancel  context.CancelFunc
	wrote   chan struct{}
	done    chan struct{}
	running task.Group
	err     error // set before done closes

	mu    sync.Mutex
	lines []string
}

func startJob(
	ctx context.Context, run func(context.Context, intent.Request, *os.File) error, request intent.Request,
) (*job, error) {
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(ctx)
	j := &job{request: request, cancel: cancel, wrote: make(chan struct{}, 1), done: make(chan struct{})}
	j.running.Go(func() {
		var collector task.Group
		collector.Go(func() { j.collect(reader) })
		j.err = run(ctx, request, writer)
		_ = writer.Close()
		collector.Wait()
		cancel()
		close(j.done)
	})
	return j, nil
}

func (j *job) collect(output io.ReadCloser) {
	defer output.Close()
	lines := bufio.NewScanner(output)
	for lines.Scan() {
		j.mu.Lock()
		j.lines = append(j.lines[max(0, len(j.lines)-maxOutputLines):], sanitize.Text(lines.Text()))
		j.mu.Unlock()
		select {
		case j.wrote <- struct{}{}:
		default:
		}
	}
}

func (j *job) output() []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.lines)
}

// finish waits for the job's end and shows what came of it: its error, or its last line after a game.
func (m *menu) finish(j *job) {
	before := len(j.output())
	j.running.Wait()
	if output := j.output(); len(output) > before {
		m.outcome.text = output[len(output)-1]
	}
	if j.err != nil && !errors.Is(j.err, context.Canceled) {
		m.outcome.err = j.err
	}
	switch {
	case j.request.Action == intent.SignIn:
		m.afterSignIn(j)
	case errors.Is(j.err, hubapi.ErrJoinCode):
		m.askJoinCode(j.request.HubAddress(), &j.request)
	case j.request.Action == intent.Enter && m.outcome.err == nil:
		m.afterTournament(j.output())
	default:
		m.returnToSection(j)
	}
}

// returnToSection readies the form from which a job has come.
func (m *menu) returnToSection(j *job) {
	switch m.section {
	case joinSection:
		m.explainRefusal(j.err)
	case hostSection:
		if errors.Is(j.err, secure.ErrBadCode) {
			m.focusOn(&m.host.code)
		}
	case hubSection:
		// After a game, the lobby is what a player wants to see.
		played := j.request.Action != intent.Review && j.request.Action != intent.Replay
		if played && j.err == nil {
			m.leaveInner()
		}
	case savedSection:
		m.listSaved()
	}
}

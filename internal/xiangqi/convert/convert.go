// Package convert turns record files and folders of them into PGN or JSON, one game at a time.
package convert

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/duel/duel/internal/plain"
	"github.com/duel/duel/xiangqi/notation"
	"github.com/duel/duel/xiangqi/record"
)

// Format is what to write, and the extension of the files written.
type Format string

// The formats.
const (
	PGN  Format = "pgn"
	JSON Format = "json"
)

// Job is one run of the converter.
type Job struct {
	Paths    []string // files and folders; "-" is Stdin
	To       Format
	Notation notation.Style
	OutDir   string // gets a file for each input; without it everything goes to Stdout

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	ShowProgress   bool // Stderr is a terminal that the games do not go to
}

// ErrFaults says that something could not be converted, and that Stderr has been told what.
var ErrFaults = errors.New("not everything could be converted")

type run struct {
	Job
	progress *progress
	buffer   []byte

	games, files int
	faulty       bool
	// outAmongInputs is set when OutDir lies in a folder that was named, so that its files may be originals.
	outAmongInputs bool
}

// Run converts all that it can. It stops early only if it cannot write, or when ctx ends.
func Run(ctx context.Context, job Job) error {
	r := &run{Job: job, progress: newProgress(job.Stderr, job.ShowProgress)}
	defer r.progress.bar.Clear()

	inputs := r.findInputs()
	for _, in := range inputs {
		r.progress.total += in.size()
	}
	names := newOutputNames(inputs, job.OutDir, job.To)
	for _, in := range inputs {
		if err := r.convertInput(ctx, in, names); err != nil {
			return err
		}
	}
	if r.games == 0 && !r.faulty {
		r.fault(errors.New("no record was found: name a file or a folder that holds PGN, XQF, DhtmlXQ, CBR or CBL"))
	}
	if job.OutDir != "" && r.games > 0 {
		r.note("Wrote %s from %s into %s.", count(r.games, "game"), count(r.files, "file"), job.OutDir)
	}
	if r.faulty {
		return ErrFaults
	}
	return nil
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func (r *run) convertInput(ctx context.Context, in input, names *outputNames) error {
	defer r.progress.finishFile(in.size())
	source, err := r.open(ctx, in)
	if err != nil {
		r.fault(unreadable(in.path, err))
		return nil
	}
	defer source.Close()

	// The first game shows that this is a record, and so deserves a file.
	games := record.NewReader(in.path, r.progress.watch(source))
	first, err := games.Read()
	if err != nil {
		return r.readFailed(ctx, in, err)
	}
	write := func(out io.Writer) error { return r.writeGames(ctx, in, first, games, out) }
	if r.OutDir == "" {
		return write(r.Stdout)
	}
	path, renamed, err := names.claim(in)
	if err != nil {
		r.fault(err)
		return nil
	}
	gamesBefore := r.games
	replaced, err := writeFile(path, !r.outAmongInputs, write)
	switch {
	case errors.Is(err, errWouldReplace):
		r.games, r.files = gamesBefore, r.files-1
		r.fault(fmt.Errorf("%s was not converted, as that would overwrite %s, which is inside a folder to convert: choose another folder with --out", in.path, path))
	case err != nil:
		return err
	case renamed:
		r.note("%s went to %s, as another input has the same name.", in.path, path)
	}
	if replaced {
		r.note("%s has replaced an earlier file of that name.", path)
	}
	return nil
}

func (r *run) writeGames(ctx context.Context, in input, game *record.Game, games *record.Reader, out io.Writer) error {
	r.files++
	buffered := bufio.NewWriterSize(out, 64<<10)
	var readErr error
	for ; readErr == nil && ctx.Err() == nil; game, readErr = games.Read() {
		r.games++
		if r.To == JSON {
			r.buffer = appendJSON(r.buffer[:0], game)
		} else {
			r.buffer = game.AppendPGN(r.buffer[:0], r.Notation)
		}
		if _, err := buffered.Write(r.buffer); err != nil {
			return unwritable(err)
		}
		for _, warning := range game.Warnings {
			r.fault(warning)
		}
	}
	if err := buffered.Flush(); err != nil {
		return unwritable(err)
	}
	return r.readFailed(ctx, in, readErr)
}

// readFailed reports why a file ended, and returns an error only if the whole run must.
func (r *run) readFailed(ctx context.Context, in input, err error) error {
	switch fault, isFault := errors.AsType[*record.Fault](err); {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, io.EOF):
	case !isFault:
		r.fault(unreadable(in.path, err))
	case fault.Cause == record.NoGame && in.inFolder:
		r.note("%s was skipped, as it holds no game.", in.path)
	default:
		r.fault(fault)
	}
	return nil
}

func (r *run) open(ctx context.Context, in input) (io.ReadCloser, error) {
	if in.path != stdinPath {
		return os.Open(in.path)
	}
	// A read of a terminal cannot be interrupted, but one of a pipe can.
	reader, writer := io.Pipe()
	go func() {
		defer context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })()
		_, err := io.Copy(writer, r.Stdin)
		writer.CloseWithError(err)
	}()
	return reader, nil
}

func (r *run) fault(err error) {
	r.faulty = true
	r.note("%v", err)
}

func (r *run) note(format string, args ...any) {
	r.progress.bar.Clear()
	fmt.Fprintln(r.Stderr, plain.Text(fmt.Sprintf(format, args...)))
}

func unreadable(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("%s cannot be read (%w): check its name and its permissions", path, err)
}

func unwritable(err error) error {
	return fmt.Errorf("the output cannot be written (%w): free some space, or choose another folder with --out", err)
}

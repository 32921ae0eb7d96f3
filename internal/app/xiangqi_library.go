package app

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/duel/duel/internal/sys/command"
	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/sys/task"
	"github.com/duel/duel/internal/term/columns"
	"github.com/duel/duel/internal/term/progress"
	"github.com/duel/duel/internal/text/i18n"
	"github.com/duel/duel/internal/text/sanitize"
	"github.com/duel/duel/internal/xiangqi/export"
	"github.com/duel/duel/internal/xiangqi/journal"
	"github.com/duel/duel/internal/xiangqi/library"
	"github.com/duel/duel/internal/xiangqi/library/opening"
	"github.com/duel/duel/internal/xiangqi/study"
	"github.com/duel/duel/internal/xiangqi/words"
	"github.com/duel/duel/xiangqi/notation"
	"github.com/duel/duel/xiangqi/record"
)

func (a *App) withLibrary(ctx context.Context, use func(*library.Library) error) error {
	games, err := library.Open(ctx, journal.In(a.Profile))
	if err != nil {
		return err
	}
	return errors.Join(use(games), games.Close())
}

// AddToLibrary imports files, folders and archives, and prints the counts. The path "-" is standard input.
func (a *App) AddToLibrary(ctx context.Context, paths []string, options library.ImportOptions) error {
	refused, err := a.importGames(ctx, paths, options, func(counts library.Counts) error {
		return json.NewEncoder(a.Stdout).Encode(counts)
	})
	if err == nil && refused {
		return command.ErrReported
	}
	return err
}

// importGames shows an import's progress and problems on standard error, and hands its counts to report. It fails if
// there was no game, and says whether any record was refused.
func (a *App) importGames(
	ctx context.Context, paths []string, options library.ImportOptions, report func(library.Counts) error,
) (refused bool, err error) {
	inputs := a.libraryInputs(ctx, paths)
	var total int64
	if IsTerminal(a.Stderr) {
		for in := range inputs {
			total += in.Size
		}
	}
	bar := progress.Bar{Out: a.Stderr, Cells: 20}
	if total > 0 {
		options.Progress = func(c library.Counts, read int64) { bar.Draw(min(read, total), total, a.countsText(c)) }
	}
	options.Problem = func(problem library.Problem) {
		refused = refused || problem.Kind == library.Refused
		bar.Clear()
		text := a.Lang.T("library.problem."+string(problem.Kind), "why", words.Translated(problem.Err))
		fmt.Fprintln(a.Stderr, strings.ReplaceAll(sanitize.Text(text), "\n", " "))
	}
	err = a.withLibrary(ctx, func(games *library.Library) error {
		counts, err := games.Import(ctx, inputs, options)
		bar.Clear()
		printErr := report(counts)
		switch {
		case ctx.Err() != nil:
			return i18n.Errorf("library.interrupted")
		case err == nil && counts == library.Counts{}:
			return i18n.Errorf("convert.no_record")
		case err == nil && counts.Added+counts.Duplicates == 0:
			return command.ErrReported
		}
		return errors.Join(err, printErr)
	})
	return refused, err
}

func (a *App) countsText(c library.Counts) string {
	return a.Lang.T("library.counts", "added", c.Added, "duplicates", c.Duplicates, "refused", c.Refused)
}

func (a *App) libraryInputs(ctx context.Context, paths []string) iter.Seq[library.Input] {
	open := func() (io.ReadCloser, error) { return task.Interruptible(ctx, a.Stdin), nil }
	stdin := library.Input{Path: "-", Open: open}
	return func(yield func(library.Input) bool) {
		for _, path := range paths {
			inputs := library.Files(path)
			if path == stdin.Path {
				inputs = slices.Values([]library.Input{stdin})
			}
			for in := range inputs {
				if !yield(in) {
					return
				}
			}
		}
	}
}

// FindOptions choose games of the library, and say how to write them.
type FindOptions struct {
	Query library.Query
	Order library.Order
	// Limit is the most games to write, or 0 for all.
	Limit int
	// To is empty for a list that a person reads.
	To       export.Format
	Notation notation.Style
	// Out is a new file, or empty for standard output.
	Out string
}

// FindInLibrary lists or exports games.
func (a *App) FindInLibrary(ctx context.Context, o FindOptions) error {
	return a.withLibrary(ctx, func(games *library.Library) error {
		if o.To == "" {
			return a.listGames(ctx, games, o)
		}
		ids, err := games.IDs(ctx, o.Query, o.Order)
		if err != nil {
			return err
		}
		if o.Limit > 0 {
			ids = ids[:min(len(ids), o.Limit)]
		}
		write := func(out io.Writer) error {
			buffered := bufio.NewWriter(out)
			losses, err := games.Export(ctx, ids, export.NewWriter(buffered, o.To, o.Notation, len(ids)), a.Lang)
			for _, loss := range losses {
				fmt.Fprintln(a.Stderr, loss)
			}
			return errors.Join(err, buffered.Flush())
		}
		switch {
		case len(ids) == 0 && (o.Out != "" || o.To == export.XQF):
			return i18n.Errorf("library.nothing_to_export")
		case o.Out == "" && o.To == export.XQF && IsTerminal(a.Stdout):
			return command.Usagef("XQF is not text: give --out, or send the output to a file")
		case o.Out == "":
			return write(a.Stdout)
		case o.To.IsArchive(len(ids)) && !strings.EqualFold(filepath.Ext(o.Out), ".zip"):
			return i18n.Errorf("library.needs_zip", "count", len(ids))
		}
		if err := writeNewFile(o.Out, write); err != nil {
			return err
		}
		a.say("library.exported", "count", len(ids), "file", o.Out)
		return nil
	})
}

// writeNewFile replaces no file, and leaves none that is incomplete.
func writeNewFile(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return i18n.Errorf("study.refused.exists", "file", path)
	}
	if err != nil {
		return profile.Unwritable(path, err)
	}
	err = errors.Join(write(file), file.Close())
	if err != nil {
		_ = os.Remove(path)
	}
	return err
}

func (a *App) listGames(ctx context.Context, games *library.Library, o FindOptions) error {
	const usualLimit = 50
	if o.Limit == 0 {
		o.Limit = usualLimit
	}
	found, err := games.Find(ctx, o.Query, library.Page{Order: o.Order, Size: o.Limit})
	if err != nil {
		return err
	}
	var rows [][]string
	for _, game := range found.Games {
		entry := study.EntryOf(game, a.Lang)
		rows = append(rows, []string{entry.Key, entry.Title, string(game.Result), entry.ECCO, entry.Detail})
	}
	if _, err := fmt.Fprint(a.Stdout, columns.Format(rows)); err != nil {
		return err
	}
	a.say("study.listed", "count", len(rows), "total", found.Total)
	return nil
}

// ExploreLibrary prints the moves that have been played at the end of a line. With names, it adds their openings.
func (a *App) ExploreLibrary(ctx context.Context, line record.Line, query library.Query, names bool) error {
	type continuation struct {
		library.Continuation
		ECCO    string `json:"ecco,omitempty"`
		Opening string `json:"opening,omitempty"`
	}
	return a.withLibrary(ctx, func(games *library.Library) error {
		found, err := games.Explore(ctx, line.End, query, 0)
		if err != nil {
			return err
		}
		moves := make([]continuation, len(found.Moves))
		for i, move := range found.Moves {
			moves[i].Continuation = move
			if names {
				named := opening.Of(line.Start, append(slices.Clip(line.Moves), move.Move))
				moves[i].ECCO, moves[i].Opening = named.Code, named.In(a.Lang)
			}
		}
		return json.NewEncoder(a.Stdout).Encode(map[string]any{"games": found.Games, "moves": moves})
	})
}

// PrintCollections lists the library's collections, each with its number of games.
func (a *App) PrintCollections(ctx context.Context) error {
	return a.withLibrary(ctx, func(games *library.Library) error {
		collections, err := games.Collections(ctx)
		if err != nil {
			return err
		}
		var rows [][]string
		for _, collection := range collections {
			rows = append(rows, []string{fmt.Sprint(collection.Games), collection.Name})
		}
		_, err = fmt.Fprint(a.Stdout, columns.Format(rows))
		return err
	})
}

// DeleteFromLibrary deletes the games that a query chooses, or restores them if it is for deleted games.
func (a *App) DeleteFromLibrary(ctx context.Context, query library.Query) error {
	return a.withLibrary(ctx, func(games *library.Library) error {
		ids, err := games.IDs(ctx, query, library.AsAdded)
		if err != nil {
			return err
		}
		change, done := games.Delete, "library.deleted"
		if query.Deleted {
			change, done = games.Restore, "library.restored"
		}
		if len(ids) == 0 {
			return library.ErrNoGame
		}
		if err := change(ctx, ids...); err != nil {
			return err
		}
		a.say(done, "count", len(ids), "days", library.KeptDays)
		return nil
	})
}

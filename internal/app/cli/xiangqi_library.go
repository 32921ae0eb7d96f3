package cli

import (
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/app"
	"github.com/duel/duel/internal/sys/command"
	"github.com/duel/duel/internal/xiangqi/export"
	"github.com/duel/duel/internal/xiangqi/library"
	"github.com/duel/duel/internal/xiangqi/words"
	"github.com/duel/duel/xiangqi/record"
)

func newLibraryCommand(a *app.App) *cobra.Command {
	o := app.ReviewOptions{Library: true}
	cmd := command.Group("library", "Keep, search and explore your games", `  duel xiangqi library
  duel xiangqi library add masters.cbl
  duel xiangqi library find --player 许银川 --year 1990-1999`)
	cmd.Long = `Keep, search and explore your games: those played, studied and imported.

With no command, this opens the library beside a board.`
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return a.Review(cmd.Context(), o) }
	addBoardUIFlags(cmd, &o.Board)
	cmd.AddCommand(
		newLibraryAddCommand(a),
		newLibraryFindCommand(a),
		newLibraryExploreCommand(a),
		newLibraryDeleteCommand(a),
		newLibraryRestoreCommand(a),
		&cobra.Command{
			Use:     "collections",
			Short:   "List the collections, each with its number of games",
			Example: "  duel xiangqi library collections",
			Args:    command.Needs(),
			RunE:    func(cmd *cobra.Command, _ []string) error { return a.PrintCollections(cmd.Context()) },
		},
	)
	return cmd
}

func newLibraryAddCommand(a *app.App) *cobra.Command {
	var o library.ImportOptions
	cmd := &cobra.Command{
		Use:   "add FILE...",
		Short: "Add files, folders and zip archives of games",
		Long: `Add files, folders and zip archives of games.

The same game twice is kept once, with the notes of both. The files are never
changed, and an import that was interrupted can be run again. What is refused
is named on standard error, and the last line counts it all as JSON.`,
		Example: `  duel xiangqi library add game.xqf masters.cbl
  duel xiangqi library add collection --collection "Old manuals"`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return command.Usagef("FILE is missing")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.AddToLibrary(cmd.Context(), command.Files(args), o)
		},
	}
	encodingFlag(cmd, &o.Encoding)
	cmd.Flags().StringVar(&o.Collection, "collection", "",
		"put the games into the collection with this `NAME` (default: that of their folder or file)")
	return cmd
}

func newLibraryFindCommand(a *app.App) *cobra.Command {
	var o app.FindOptions
	var moves string
	var exact bool
	order := "added"
	cmd := &cobra.Command{
		Use:   "find [TEXT]",
		Short: "Find games, and list or export them",
		Long: `Find games, and list or export them.

TEXT is words from the tags and comments, in either Chinese script, and with or
without accents. A game must meet all that is given. A position is also found
as its mirror image.`,
		Example: `  duel xiangqi library find 许银川
  duel xiangqi library find --moves "h2e2 h9g7" --result draw --to pgn
  duel xiangqi library find --material "RP v RA*E*" --ecco C`,
	}
	position := toolPositionFlag(cmd)
	style := notationFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		o.Query.Text = strings.Join(args, " ")
		o.Query.Mirrored = !exact
		o.Order = map[string]library.Order{"added": library.AsAdded, "date": library.ByDate}[order]
		o.Notation = style()
		switch {
		case o.Limit < 0:
			return command.Usagef("--limit must not be negative")
		case o.Out != "" && o.To == "":
			return command.Usagef("--out needs --to: choose pgn, xqf, dhtmlxq or json")
		}
		if cmd.Flags().Changed("fen") || cmd.Flags().Changed("moves") {
			line, err := lineAfter(position, moves)
			if err != nil {
				return err
			}
			o.Query.Position = &line.End
		}
		if err := o.Query.Check(); err != nil {
			return command.AsUsage(err)
		}
		return a.FindInLibrary(cmd.Context(), o)
	}
	flags := cmd.Flags()
	flags.Lookup("fen").Usage = "games that reach the position with this `FEN`"
	flags.StringVar(&moves, "moves", "", "games that reach the position after these `MOVES`, in any order")
	flags.BoolVar(&exact, "no-mirror", false, "leave out the position's mirror image")
	flags.BoolVar(&o.Query.Variations, "variations", false, "look for the position in variations too")
	addQueryFlags(cmd, &o.Query)
	flags.BoolVar(&o.Query.Deleted, "deleted", false, "list the games that can be restored")
	flags.Func("id", "only the game with this `NUMBER`; may be repeated", func(text string) error {
		ids, err := parseIDs(strings.Split(text, ","))
		o.Query.IDs = append(o.Query.IDs, ids...)
		return err
	})
	choiceFlag(cmd, &order, "sort", "the order: as added, last added first, or last played first",
		"added", "latest", "date")
	flags.IntVar(&o.Limit, "limit", 0, "at most this `NUMBER` of games (default: 50 in a list, and else all)")
	choiceFlag(cmd, &o.To, "to", "write the games in this format, and not as a list",
		export.JSON, export.PGN, export.XQF, export.DhtmlXQ)
	flags.StringVar(&o.Out, "out", "", "write to this new `FILE`, which is a zip archive for many games as XQF")
	return cmd
}

func newLibraryExploreCommand(a *app.App) *cobra.Command {
	var query library.Query
	var names bool
	cmd := &cobra.Command{
		Use:   "explore [MOVE...]",
		Short: "Count the moves played in a position, with their results",
		Example: `  duel xiangqi library explore
  duel xiangqi library explore h2e2 h9g7 --black 胡荣华`,
	}
	position := toolPositionFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		line, err := lineAfter(position, strings.Join(args, " "))
		if err != nil {
			return err
		}
		if err := query.Check(); err != nil {
			return command.AsUsage(err)
		}
		return a.ExploreLibrary(cmd.Context(), line, query, names)
	}
	cmd.Flags().BoolVar(&query.Mirrored, "mirror", false, "count the position's mirror image too")
	cmd.Flags().BoolVar(&names, "names", false, "add the code and the name of each move's opening")
	addQueryFlags(cmd, &query)
	return cmd
}

func newLibraryDeleteCommand(a *app.App) *cobra.Command {
	var query library.Query
	cmd := &cobra.Command{
		Use:   "delete [NUMBER...]",
		Short: "Delete games, which can be restored for 30 days",
		Example: `  duel xiangqi library delete 1
  duel xiangqi library delete --collection masters`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			query.IDs, err = parseIDs(args)
			if err != nil {
				return err
			}
			if len(args) == 0 && query.Collection == "" {
				return command.Usagef("NUMBER is missing: give games as \"find\" lists them, or --collection")
			}
			return a.DeleteFromLibrary(cmd.Context(), query)
		},
	}
	cmd.Flags().StringVar(&query.Collection, "collection", "", "the games of the collection with this `NAME`")
	return cmd
}

func newLibraryRestoreCommand(a *app.App) *cobra.Command {
	return &cobra.Command{
		Use:     "restore [NUMBER...]",
		Short:   "Restore deleted games: those given, or else all",
		Example: "  duel xiangqi library restore",
		RunE: func(cmd *cobra.Command, args []string) error {
			ids, err := parseIDs(args)
			if err != nil {
				return err
			}
			return a.DeleteFromLibrary(cmd.Context(), library.Query{Deleted: true, IDs: ids})
		},
	}
}

func addQueryFlags(cmd *cobra.Command, q *library.Query) {
	flags := cmd.Flags()
	flags.StringVar(&q.Player, "player", "", "games in which this `NAME` has either side")
	flags.StringVar(&q.Opponent, "opponent", "", "games in which this `NAME` has the other side")
	flags.StringVar(&q.Red, "red", "", "games in which this `NAME` has Red")
	flags.StringVar(&q.Black, "black", "", "games in which this `NAME` has Black")
	flags.StringVar(&q.Event, "event", "", "games with these `WORDS` in their event or title")
	flags.StringVar(&q.Comment, "comment", "", "games with these `WORDS` in their comments")
	flags.StringVar(&q.Year, "year", "", "games of these `YEARS`, such as 1998 or 1990-1999")
	flags.StringVar(&q.Result, "result", "", "games with this `RESULT`: red, black, draw or unknown, or 1-0 and so on")
	flags.StringVar(&q.ECCO, "ecco", "", "games with this opening `CODE`, such as C45, C4 or C30-C49")
	flags.StringVar(&q.Material, "material", "", "games that come down to these `PIECES`, such as \"RP v RAA\"")
	flags.StringVar(&q.Keyword, "label", "", "games that you have given this `LABEL`")
	flags.StringVar(&q.Collection, "collection", "", "games of the collection with this `NAME`")
	flags.BoolVar(&q.Played, "played", false, "games that you have played")
	flags.BoolVar(&q.Studied, "studied", false, "games that you have studied")
}

// lineAfter plays moves, in any notation, after those of --fen.
func lineAfter(position func() (record.Line, error), moves string) (record.Line, error) {
	line, err := position()
	if err != nil || strings.TrimSpace(moves) == "" {
		return line, err
	}
	more, err := record.ParseLine(line.End.FEN() + " moves " + moves)
	line.End, line.Moves = more.End, append(line.Moves, more.Moves...)
	return line, words.TranslatedForScripts(err)
}

func parseIDs(texts []string) (ids []library.ID, err error) {
	for _, text := range texts {
		id, err := strconv.ParseInt(text, 10, 64)
		if err != nil || id < 1 {
			return nil, command.Usagef("%.20q is not a game's number: give one that \"find\" lists", text)
		}
		ids = append(ids, library.ID(id))
	}
	return ids, nil
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/duel/duel/internal/hub/practice"
	"github.com/duel/duel/internal/hub/store"
	"github.com/duel/duel/internal/sys/command"
	"github.com/duel/duel/internal/text/i18n"
	"github.com/duel/duel/internal/text/sanitize"
)

func newPuzzlesGroup(db *database) *cobra.Command {
	group := command.Group("puzzles", "Give the hub's players collections of Xiangqi puzzles",
		"  duel-hub puzzles add mates.pgn\n  duel-hub puzzles list")
	group.AddCommand(newAddPuzzlesCommand(db), newListPuzzlesCommand(db), newRemovePuzzlesCommand(db))
	return group
}

func newAddPuzzlesCommand(db *database) *cobra.Command {
	var name string
	var draft practice.Draft
	cmd := &cobra.Command{
		Use: "add FILE...",
		Short: fmt.Sprintf("Make one collection of up to %d puzzles, from PGN, XQF, CBR, CBL or DhtmlXQ files",
			practice.MaxPuzzles),
		Example: "  duel-hub puzzles add mates.pgn\n  duel-hub puzzles add --name \"Week 3\" homework/*.xqf",
		Args:    cobra.MinimumNArgs(1),
		RunE: db.administer(func(ctx context.Context, s *store.Store, args []string) error {
			files := command.Files(args)
			for _, file := range files {
				if err := readPuzzles(&draft, file); err != nil {
					return err
				}
			}
			for _, note := range draft.Notes(i18n.English) {
				fmt.Fprintln(os.Stderr, note)
			}
			name = sanitize.Name(cmp.Or(name, strings.TrimSuffix(filepath.Base(files[0]), filepath.Ext(files[0]))))
			if err := draft.Save(ctx, s, name); err != nil {
				return err
			}
			fmt.Println(i18n.English.T("practice.import.added", "name", name, "count", draft.Size()))
			return nil
		}),
	}
	cmd.Flags().StringVar(&name, "name", "", "the `NAME` that players see (default: the first file's)")
	cmd.Flags().StringVar(&draft.Encoding, "encoding", "",
		"the `NAME` of the text's encoding, such as big5, if titles come out garbled")
	return cmd
}

func readPuzzles(draft *practice.Draft, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return draft.Read(path, file)
}

func newListPuzzlesCommand(db *database) *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the collections: the number of puzzles in each, a tab, and its name",
		Example: "  duel-hub puzzles list",
		Args:    command.Needs(),
		RunE: db.administer(func(ctx context.Context, s *store.Store, _ []string) error {
			collections, err := s.Collections(ctx)
			for _, collection := range collections {
				fmt.Printf("%d\t%s\n", collection.Size, collection.Name)
			}
			return err
		}),
	}
}

func newRemovePuzzlesCommand(db *database) *cobra.Command {
	return &cobra.Command{
		Use:     "remove NAME",
		Short:   "Remove a collection, but keep the players' results in case its puzzles come back",
		Example: "  duel-hub puzzles remove \"Week 3\"",
		Args:    command.Needs("a collection's name"),
		RunE: db.administer(func(ctx context.Context, s *store.Store, args []string) error {
			err := s.RemoveCollection(ctx, args[0])
			if errors.Is(err, store.ErrNotFound) {
				return fmt.Errorf("no collection is named %q: \"duel-hub puzzles list\" has the names", args[0])
			}
			return err
		}),
	}
}

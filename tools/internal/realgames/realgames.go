// Package realgames reads the records of real Xiangqi games that the tools learn from.
package realgames

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/record"
)

// Read returns the main line of each game from the usual start, in a file or in all those under a folder. It reads
// each file as far as its first fault.
func Read(root string) (games [][]xiangqi.Move, err error) {
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		for game, err := range record.NewReader(path, file).All() {
			if err == nil && game.Root().Position() == xiangqi.Start() {
				games = append(games, game.Moves())
			}
		}
		return nil
	})
	return games, err
}

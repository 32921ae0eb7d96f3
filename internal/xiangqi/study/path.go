package study

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/duel/duel/internal/i18n"
)

// OpenRecord opens a file to read games from, or says why not.
func OpenRecord(path string) (*os.File, os.FileInfo, error) {
	info, err := os.Stat(path)
	if err == nil && info.IsDir() {
		return nil, nil, i18n.Errorf("study.refused.folder", "file", path)
	}
	var file *os.File
	if err == nil {
		file, err = os.Open(path)
	}
	if err != nil {
		return nil, nil, i18n.Errorf("study.refused.unreadable", "file", path, "cause", i18n.Cause(err))
	}
	return file, info, nil
}

// cleanPath takes a path as a terminal pastes a dropped file, or as a shell would read it.
func cleanPath(path string) string {
	if _, err := os.Stat(path); err == nil {
		return path
	}
	path = strings.Trim(path, `"' `)
	if filepath.Separator == '/' {
		path = strings.ReplaceAll(path, `\ `, " ")
	}
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[2:])
	}
	return path
}

// target settles where to write. The open file is never replaced: it may hold other games, or parts that
// could not be read.
func (s *Study) target(path, extension string, sure bool) (string, error) {
	if path = cleanPath(path); path == "" {
		return "", i18n.Errorf("study.refused.no_name")
	}
	if filepath.Ext(path) == "" {
		path += extension
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	switch info, err := os.Stat(path); {
	case err != nil:
	case s.shelf.source != nil && os.SameFile(info, s.shelf.source):
		return "", i18n.Errorf("study.refused.source", "file", path)
	case !sure && (path != s.savedTo || extension != ".pgn"):
		return "", &Doubt{Message: i18n.Msg("study.ask.replace", "file", path)}
	}
	return path, nil
}

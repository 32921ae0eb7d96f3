package profile

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"time"

	"github.com/rogpeppe/go-internal/robustio"
)

// DraftPrefix begins the name of a file that is being written, and that is renamed once it is whole.
const DraftPrefix = ".duel-draft-"

// draftLife is how long a draft may stand unchanged before it counts as left by a crash.
const draftLife = time.Minute

var (
	draftName = regexp.MustCompile(`^` + regexp.QuoteMeta(DraftPrefix))
	// The first release's drafts do not say whose they are, so they are cleared from duel's own folders only.
	anyDraftName = regexp.MustCompile(draftName.String() + `|^\.draft-\d+$`)
)

// WriteFile creates or replaces a file, readable by its owner only, and the folders above it. After
// a crash the file holds either all of the old content or all of the new.
func WriteFile(path string, content []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target // A settings file is often a link into the user's dotfiles.
	}
	return Unwritable(path, replace(path, content))
}

func replace(path string, content []byte) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	ClearDrafts(dir)
	draft, err := os.CreateTemp(dir, DraftPrefix+"*")
	if err != nil {
		return err
	}
	_, err = draft.Write(content)
	err = cmp.Or(err, draft.Sync(), draft.Close())
	if err == nil {
		err = Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
		return err
	}
	SyncDir(dir)
	return nil
}

// Rename gives a draft its name. Windows refuses that while either file is open, as it is for a moment in a virus
// scanner or in another duel, so there it keeps trying for two seconds.
func Rename(draft, path string) error { return robustio.Rename(draft, path) }

// ClearDrafts deletes the drafts that a crash has left in a folder.
func ClearDrafts(dir string) { clearDrafts(dir, draftName) }

// ClearDrafts deletes the drafts that a crash has left in the profile's folders.
func (p Profile) ClearDrafts() {
	for _, dir := range []string{p.configDir, p.dataDir, p.Path("replays"), p.Path("xiangqi", "games")} {
		clearDrafts(dir, anyDraftName)
	}
}

// clearDrafts ignores failures, since a draft that stays does no harm.
func clearDrafts(dir string, name *regexp.Regexp) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if !name.MatchString(file.Name()) || !file.Type().IsRegular() {
			continue
		}
		info, err := file.Info()
		if err == nil && time.Since(info.ModTime()) > draftLife {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}

// SyncDir makes a new or renamed file's name survive a power cut. Windows and some network file
// systems cannot sync a folder, so a failure is not an error.
func SyncDir(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

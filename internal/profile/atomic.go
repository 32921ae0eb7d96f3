package profile

import (
	"cmp"
	"os"
	"path/filepath"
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
	draft, err := os.CreateTemp(dir, ".draft-*")
	if err != nil {
		return err
	}
	_, err = draft.Write(content)
	if err = cmp.Or(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
		return err
	}
	SyncDir(dir)
	return nil
}

// SyncDir makes a new or renamed file's name survive a power cut. Windows and some network file
// systems cannot sync a folder, so a failure is not an error.
func SyncDir(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

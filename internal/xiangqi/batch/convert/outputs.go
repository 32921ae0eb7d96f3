package convert

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/text/i18n"
	"github.com/duel/duel/internal/xiangqi/export"
)

// outputNames gives each input a file of its own in the output folder.
type outputNames struct {
	dir    string
	format export.Format
	inputs map[int64][]input // by size, to find a file under another name without comparing it with all
	uses   map[string]int    // by path in lower case, as many disks ignore case
}

func newOutputNames(inputs []input, dir string, format export.Format) *outputNames {
	names := &outputNames{dir: dir, format: format, inputs: map[int64][]input{}, uses: map[string]int{}}
	for _, in := range inputs {
		names.inputs[in.size()] = append(names.inputs[in.size()], in)
	}
	return names
}

// claim reports whether the path had to be numbered. It refuses one that is an input.
func (n *outputNames) claim(in input) (path string, renamed bool, err error) {
	stem := filepath.Join(n.dir, strings.TrimSuffix(in.name, filepath.Ext(in.name)))
	path = stem + n.format.Extension()
	plain := strings.ToLower(path)
	for n.uses[strings.ToLower(path)] > 0 {
		renamed = true
		n.uses[plain]++
		path = fmt.Sprintf("%s-%d%s", stem, n.uses[plain], n.format.Extension())
	}
	if existing, err := os.Stat(path); err == nil {
		for _, other := range n.inputs[existing.Size()] {
			if os.SameFile(existing, other.info) {
				return "", false, i18n.Errorf("convert.overwrites_input", "file", in.path, "other", other.path)
			}
		}
	}
	n.uses[strings.ToLower(path)]++
	return path, renamed, nil
}

var errWouldReplace = errors.New("a file that duel did not write has that name")

// outputFolder writes files, and keeps those that are not its own.
type outputFolder struct {
	dir, manifestDir string
	force            bool

	manifest *manifest       // nil until the folder exists
	prepared map[string]bool // the folders that were made and cleared of old drafts
}

func (o *outputFolder) prepare(dir string) error {
	if o.prepared[dir] {
		return nil
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	profile.ClearDrafts(dir)
	if o.manifest == nil {
		o.manifest = openManifest(o.manifestDir, o.dir)
		o.prepared = map[string]bool{}
	}
	o.prepared[dir] = true
	return nil
}

// writeFile makes the file appear whole or not at all, and reports whether it took the place of
// different content.
func (o *outputFolder) writeFile(path string, write func(io.Writer) error) (replaced bool, err error) {
	dir := filepath.Dir(path)
	if err := o.prepare(dir); err != nil {
		return false, unwritable(err)
	}
	draft := filepath.Join(dir, profile.DraftPrefix+rand.Text())
	defer os.Remove(draft)
	if err := writeDraft(draft, write); err != nil {
		return false, err
	}

	name, _ := filepath.Rel(o.dir, path) // The path is below the folder.
	entry := entryOf(name, draft)
	oldEntry := entryOf(name, path)
	old, err := os.Lstat(path)
	exists := !errors.Is(err, fs.ErrNotExist)
	isOwn := err == nil && oldEntry != "" && old.Mode().IsRegular() && o.manifest.entries[oldEntry]
	switch {
	case entry != "" && entry == oldEntry:
		o.manifest.add(entry)
		return false, nil
	case err != nil && exists:
		return false, unwritable(err)
	case exists && !isOwn && !o.force:
		return false, errWouldReplace
	}
	if err := profile.Rename(draft, path); err != nil {
		return false, unwritable(err)
	}
	o.manifest.add(entry)
	return exists, nil
}

func writeDraft(path string, write func(io.Writer) error) error {
	// os.CreateTemp would make the file private, whatever the user's umask says.
	draft, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return unwritable(err)
	}
	if err := write(draft); err != nil {
		_ = draft.Close()
		return err
	}
	if err := draft.Close(); err != nil {
		return unwritable(err)
	}
	return nil
}

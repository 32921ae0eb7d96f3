package convert

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/duel/duel/internal/i18n"
)

// outputNames gives each input a file of its own in the output folder.
type outputNames struct {
	dir    string
	format Format
	inputs map[int64][]input // by size, to find a file under another name without comparing it with all
	uses   map[string]int    // by path in lower case, as many disks ignore case
}

func newOutputNames(inputs []input, dir string, format Format) *outputNames {
	names := &outputNames{dir: dir, format: format, inputs: map[int64][]input{}, uses: map[string]int{}}
	for _, in := range inputs {
		names.inputs[in.size()] = append(names.inputs[in.size()], in)
	}
	return names
}

// claim reports whether the path had to be numbered. It refuses one that is an input.
func (n *outputNames) claim(in input) (path string, renamed bool, err error) {
	stem := filepath.Join(n.dir, strings.TrimSuffix(in.name, filepath.Ext(in.name))+".")
	path = stem + string(n.format)
	for plain := strings.ToLower(path); n.uses[strings.ToLower(path)] > 0; renamed = true {
		n.uses[plain]++
		path = fmt.Sprintf("%s-%d.%s", strings.TrimSuffix(stem, "."), n.uses[plain], n.format)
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

var errWouldReplace = errors.New("a different file has that name")

// writeFile makes the file appear whole or not at all, and reports whether it took the place of
// different content.
func writeFile(path string, mayReplace bool, write func(io.Writer) error) (replaced bool, err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return false, unwritable(err)
	}
	// os.CreateTemp would make the file private, whatever the user's umask says.
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".draft-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return false, unwritable(err)
	}
	defer os.Remove(draft.Name())
	if err := write(draft); err != nil {
		_ = draft.Close()
		return false, err
	}
	closeErr := draft.Close()
	if old := digest(path); old != nil {
		replaced = !bytes.Equal(old, digest(draft.Name()))
	}
	if replaced && !mayReplace {
		return false, errWouldReplace
	}
	if closeErr == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err = cmp.Or(closeErr, err); err != nil {
		return false, unwritable(err)
	}
	return replaced, nil
}

// digest returns nil if there is no such file to read.
func digest(path string) []byte {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	hash := sha256.New()
	if file, err := os.Open(path); err == nil {
		_, _ = io.Copy(hash, file) // What cannot be read counts as different.
		_ = file.Close()
	}
	return hash.Sum(nil)
}

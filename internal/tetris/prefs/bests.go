package prefs

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/profile"
)

const (
	bestsName     = "tetris-bests.json"
	bestsVersion  = 1
	maxBestsBytes = 64 << 10
)

// Best is a personal best: a score, or the ticks that a race took. The zero value is none yet.
type Best struct {
	Score int `json:"score,omitempty"`
	Ticks int `json:"ticks,omitempty"`
}

// beats reports whether b is a higher score, or a shorter time, than old.
func (b Best) beats(old Best) bool {
	if b.Ticks > 0 {
		return old.Ticks <= 0 || b.Ticks < old.Ticks
	}
	return b.Score > old.Score
}

type bestsFile struct {
	Version int             `json:"version"`
	Modes   map[string]Best `json:"modes"`
}

// LoadBest gives the personal best in a mode.
func LoadBest(p profile.Profile, mode string) (Best, error) {
	file, err := readBests(p)
	return file.Modes[mode], err
}

// OfferBest keeps a result if it beats the personal best in its mode, and
// reports whether it did. A file that cannot be read is left alone.
func OfferBest(p profile.Profile, mode string, result Best) (beaten bool, err error) {
	file, err := readBests(p)
	if err != nil || !result.beats(file.Modes[mode]) {
		return false, err
	}
	if file.Modes == nil {
		file.Modes = map[string]Best{}
	}
	file.Version, file.Modes[mode] = bestsVersion, result
	text, err := json.MarshalIndent(file, "", "  ")
	if err != nil {
		return false, err
	}
	return true, profile.WriteFile(p.Path(bestsName), append(text, '\n'))
}

func readBests(p profile.Profile) (bestsFile, error) {
	var bests bestsFile
	path := p.Path(bestsName)
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return bests, nil
	} else if err != nil {
		return bests, profile.Unreadable(path, err)
	}
	defer file.Close()
	text := transform.NewReader(io.LimitReader(file, maxBestsBytes), unicode.BOMOverride(transform.Nop))
	if err := json.NewDecoder(text).Decode(&bests); err != nil && !errors.Is(err, io.EOF) || bests.Version > bestsVersion {
		return bestsFile{}, i18n.Errorf("well.bad.bests", "file", path)
	}
	return bests, nil
}

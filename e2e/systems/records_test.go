package systems

import (
	"path/filepath"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/duel/duel/internal/testkit"
)

const record = "[Red \"胡荣华\"]\r\n[Black \"杨官璘\"]\r\n\r\n1. 炮二平五 马８进７ 2. 马二进三 车９平８ *\r\n"

// writeRecords makes a folder with one game, as a Chinese Windows program saves it.
func writeRecords(t *testing.T) (folder string) {
	folder = filepath.Join(t.TempDir(), "象棋 棋谱[1960]")
	text, err := simplifiedchinese.GBK.NewEncoder().String(record)
	must(t, err)
	testkit.WriteFile(t, folder, "中炮對屏風馬.PGN", text)
	return folder
}

func importFromChinesePaths(t *testing.T, other system, _ linux) {
	u := newUser(t, other)
	testkit.WantText(t, u.run("xiangqi", "library", "add", other.path(writeRecords(t))), `"added":1`)
	found := u.run("xiangqi", "library", "find", "--player", "胡榮華", "--collection", "象棋 棋谱[1960]")
	testkit.WantText(t, found, "胡荣华 vs 杨官璘")
}

func convertAsLinuxDoes(t *testing.T, other system, peer linux) {
	records := writeRecords(t)
	for _, format := range []string{"xqf", "pgn"} {
		var written []string
		for _, on := range []system{peer, other} {
			u := newUser(t, on)
			u.run("xiangqi", "convert", on.path(records), "--to", format, "--out", on.path(filepath.Join(u.home, "转换")))
			file := u.onlyFile("转换/中炮對屏風馬." + format)
			written = append(written, testkit.ReadFile(t, file))
			testkit.WantText(t, u.run("xiangqi", "library", "add", on.path(file)), `"added":1`)
		}
		if written[0] != written[1] {
			t.Errorf("as %s, Linux writes\n%q\nand not\n%q", format, written[0], written[1])
		}
	}
}

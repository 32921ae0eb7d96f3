package record_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/record"
)

// TestMain fixes the seed of the property tests, unless the deep runs or -rapid.seed ask for others.
func TestMain(m *testing.M) {
	if !testkit.Deep() {
		_ = flag.Set("rapid.seed", "1")
	}
	m.Run()
}

// read returns a file's games, and the error that ended them.
func read(content string) (games []*record.Game, _ error) {
	for game, err := range record.NewReader("test", strings.NewReader(content)).All() {
		if err != nil {
			return games, err
		}
		games = append(games, game)
	}
	return games, nil
}

func readAll(t testing.TB, content string) []*record.Game {
	t.Helper()
	games, err := read(content)
	if err != nil {
		t.Fatal(err)
	}
	return games
}

func readOne(t testing.TB, content string) *record.Game {
	t.Helper()
	games := readAll(t, content)
	if len(games) != 1 {
		t.Fatalf("read %d games from %.500q", len(games), content)
	}
	return games[0]
}

func mainLine(game *record.Game) string { return strings.Trim(fmt.Sprint(game.Moves()), "[]") }

// tree draws a game's moves and comments on one line, without the help of the PGN writer.
func tree(game *record.Game) string {
	var out strings.Builder
	notes := func(node *record.Node) {
		for _, glyph := range node.Glyphs {
			fmt.Fprintf(&out, "$%d", glyph)
		}
		if node.Comment != "" {
			fmt.Fprintf(&out, "{%s}", node.Comment)
		}
	}
	var line func(*record.Node)
	line = func(first *record.Node) {
		for node := first; node != nil; node = node.Next() {
			if node != first {
				out.WriteString(" ")
			}
			out.WriteString(node.Move().String())
			notes(node)
			if node.Parent().Next() == node {
				for _, variation := range node.Parent().Children()[1:] {
					out.WriteString(" (")
					line(variation)
					out.WriteString(")")
				}
			}
		}
	}
	notes(game.Root())
	line(game.Root().Next())
	return out.String()
}

// outline is all that a game holds, but for its warnings.
func outline(game *record.Game) string {
	var out strings.Builder
	for _, tag := range game.Tags {
		fmt.Fprintf(&out, "%s=%s\n", tag.Name, tag.Value)
	}
	return out.String() + game.Root().Position().FEN() + "\n" + tree(game)
}

func move(t testing.TB, text string) xiangqi.Move {
	t.Helper()
	m, err := xiangqi.ParseMove(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

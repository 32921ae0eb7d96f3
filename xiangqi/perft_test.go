package xiangqi_test

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/xiangqi"
)

func TestPerftFromTheStart(t *testing.T) {
	for depth, want := range []uint64{1, 44, 1920, 79666, 3290240} {
		if got := xiangqi.Start().Perft(depth); got != want {
			t.Errorf("depth %d: got %d, want %d", depth, got, want)
		}
	}
}

func TestPerftMatchesOtherPrograms(t *testing.T) {
	const quickNodes = 5_000_000
	for _, row := range testkit.Table(t, "xiangqi/perft.tsv") {
		want := must(strconv.ParseUint(row["nodes"], 10, 64))
		if want > quickNodes && !testkit.Deep() {
			continue
		}
		if got := must(xiangqi.ParseFEN(row["fen"])).Perft(must(strconv.Atoi(row["depth"]))); got != want {
			t.Errorf("%s at depth %s: got %d, want %d", row["fen"], row["depth"], got, want)
		}
	}
}

func BenchmarkPlay(b *testing.B) {
	pos, m := xiangqi.Start(), moves("h2e2")[0]
	for b.Loop() {
		_, _ = pos.Play(m)
	}
}

// BenchmarkPerftBesideFairyStockfish times perft 5 from the start, on one
// thread, in both programs in turn. The peer's start-up is not counted.
func BenchmarkPerftBesideFairyStockfish(b *testing.B) {
	peerPerft := startFairyStockfish(b)
	var ours, theirs time.Duration
	var nodes uint64
	for b.Loop() {
		began := time.Now()
		count := xiangqi.Start().Perft(5)
		ours += time.Since(began)

		began = time.Now()
		peerCount := peerPerft(5)
		theirs += time.Since(began)

		if peerCount != count {
			b.Fatalf("we count %d, and the peer %d", count, peerCount)
		}
		nodes += count
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(nodes)/1e6/ours.Seconds(), "duel-Mnodes/s")
	b.ReportMetric(float64(nodes)/1e6/theirs.Seconds(), "peer-Mnodes/s")
	b.ReportMetric(theirs.Seconds()/ours.Seconds(), "times-as-fast")
}

func startFairyStockfish(b *testing.B) (perft func(depth int) uint64) {
	cmd := exec.CommandContext(b.Context(), testkit.Program(b, "fairy-stockfish"))
	in := must(cmd.StdinPipe())
	out := bufio.NewScanner(must(cmd.StdoutPipe()))
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = cmd.Wait() })
	ask := func(command, answer string) string {
		must(io.WriteString(in, command+"\n"))
		for out.Scan() {
			if rest, ok := strings.CutPrefix(out.Text(), answer); ok {
				return rest
			}
		}
		b.Fatalf("the peer did not answer %q", command)
		return ""
	}
	b.Log(ask("uci", "id name "))
	ask("setoption name UCI_Variant value xiangqi\nposition startpos\nisready", "readyok")
	return func(depth int) uint64 {
		return must(strconv.ParseUint(ask(fmt.Sprint("go perft ", depth), "Nodes searched: "), 10, 64))
	}
}

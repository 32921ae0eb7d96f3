package installed

import (
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
)

func command(t *testing.T, args ...string) *exec.Cmd {
	path := os.Getenv("DUEL_INSTALLED")
	if path == "" {
		path = testkit.Binary(t)
	}
	cmd := exec.CommandContext(t.Context(), path, args...)
	cmd.Dir = t.TempDir()
	cmd.Env = testkit.Env(cmd.Dir)
	return cmd
}

func meet(t *testing.T, game string) (host, guest *testkit.Process, url string) {
	host = testkit.StartCommand(t, command(t, game, "host", "--listen", "127.0.0.1:0", "--ui", "json"))
	url = host.Expect("listening").Text("url")
	guest = testkit.StartCommand(t, command(t, game, "join", url, "--ui", "json"))
	host.Expect("start")
	guest.Expect("start")
	return host, guest, url
}

func wantEnd(t *testing.T, players []*testkit.Process, fields ...any) {
	t.Helper()
	for _, player := range players {
		if _, err := os.Stat(player.Want("end", fields...).Text("file")); err != nil || player.Wait() != 0 {
			t.Errorf("the game was not saved, or duel failed: %v\n%s", err, player.Stderr())
		}
	}
}

func get(t *testing.T, url string) string {
	t.Helper()
	response, err := http.Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK || len(body) == 0 {
		t.Fatalf("%s: %s, %v", url, response.Status, err)
	}
	return string(body)
}

func TestXiangqi(t *testing.T) {
	t.Parallel()
	host, guest, url := meet(t, "xiangqi")
	base, _, _ := strings.Cut(url, "#")
	script := regexp.MustCompile(`src="[./]*([^"]+\.js)`).FindStringSubmatch(get(t, base))
	if script == nil {
		t.Fatal("the page has no script")
	}
	get(t, base+script[1])

	players := []*testkit.Process{host, guest}
	for ply, move := range strings.Fields("h2e2 a9a8 e2e6 a8a9 b2b4 a9a8 b4e4") {
		players[ply%2].Send(move)
		host.Want("move", "move", move)
		guest.Want("move", "move", move)
	}
	wantEnd(t, players, "result", "1-0", "reason", "checkmate")
}

func TestTetris(t *testing.T) {
	t.Parallel()
	host, guest, _ := meet(t, "tetris")
	guest.Send(strings.Fields(strings.Repeat("drop ", 30))...)
	wantEnd(t, []*testkit.Process{host, guest}, "winner", "host", "reason", "top-out")
}

func TestVersionFailsWhenItCannotWrite(t *testing.T) {
	t.Parallel()
	readOnly, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer readOnly.Close()
	cmd := command(t, "version")
	cmd.Stdout = readOnly
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("got %v, want exit status 1", err)
	}
}

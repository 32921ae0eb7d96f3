package manual

import (
	"encoding/json"
	"io"
	"net"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/netns"
	"github.com/duel/duel/internal/testkit/pebble"
	"github.com/duel/duel/internal/testkit/postgres"
)

// The manual's stand-ins.
const (
	reader      = "192.168.1.10"
	friend      = "192.168.1.20"
	movedFriend = "192.168.1.31"
	hubName     = "hub.example.org"
	databaseAt  = "db.example.org"
	seatCode    = "K7Q-M2X-PD4"
	watchCode   = "3HB-9TE-WZ1"
)

// world is all that one command line takes for granted: files, a friend who is hosting, a hub.
type world struct {
	t       *testing.T
	machine *netns.Machine
	// dir is the reader's home and working folder.
	dir  string
	env  []string
	line string
}

var needsOthers = regexp.MustCompile(`duel-hub|duel player|--hub|wss://|\b(join|watch|resume)\b`)

func newWorld(t *testing.T, alone *netns.Machine, line string) *world {
	w := &world{t: t, machine: alone, dir: t.TempDir(), line: line}
	if needsOthers.MatchString(line) {
		w.machine = netns.NewNetwork(t).Machine(reader+"/24", friend+"/24", movedFriend+"/24", "10.0.0.5/24")
	}
	w.addFiles()
	if w.mentions(hubName, "fullchain.pem") {
		w.addCertificate()
	}
	if w.mentions("duel-hub --domain") {
		w.env = append(w.env, pebble.Start(t, w.machine, friend, time.Hour).Trust)
		w.replace("duel-hub --domain", "duel-hub --acme-directory "+pebble.Directory+" --domain")
	}
	if w.mentions(databaseAt) {
		w.addDatabase()
	}
	var hub []string
	if !w.mentions("duel-hub") && w.mentions("--hub", hubName) {
		hub = []string{"--hub", w.addHub()}
	}
	switch {
	case w.mentions("duel-hub tournament", "--tournament"):
		w.addTournament(hub)
	case w.mentions("duel-hub puzzles"):
		w.addPuzzles()
	case w.mentions("duel-hub unban"):
		w.addPlayer()
		w.start(w.dir, "duel-hub ban Mallory").WantExit(0)
	case w.mentions("duel-hub ban", "duel-hub players", "duel-hub backup", "duel-hub rename", "duel-hub recover",
		"duel-hub operator", "duel-hub settings"):
		w.addPlayer()
	case w.mentions("duel player"):
		w.addNeighbour(hub)
	case w.mentions("duel resume"):
		w.addUnfinishedMatch()
	case w.mentions(" join", " watch"):
		w.addHost(hub)
	}
	return w
}

func (w *world) mentions(texts ...string) bool {
	for _, text := range texts {
		if strings.Contains(w.line, text) {
			return true
		}
	}
	return false
}

func (w *world) replace(standIn, actual string) { w.line = strings.ReplaceAll(w.line, standIn, actual) }

func (w *world) write(name, content string) {
	if err := os.Chmod(testkit.WriteFile(w.t, w.dir, name, content), 0o700); err != nil {
		w.t.Fatal(err)
	}
}

// shell prepares a script that knows the world's host names.
func (w *world) shell(script string) *exec.Cmd {
	cmd := exec.CommandContext(w.t.Context(), testkit.Program(w.t, "bash"), "-c", script)
	testkit.HubBinary(w.t) // It lies beside duel.
	cmd.Dir = w.dir
	path := filepath.Dir(testkit.Binary(w.t)) + ":" + os.Getenv("PATH")
	cmd.Env = append(testkit.Env(w.dir), w.env...)
	cmd.Env = append(cmd.Env, "HOME="+w.dir, "PATH="+path)
	return w.machine.EnterWithFile(cmd, "/etc/hosts", filepath.Join(w.dir, "hosts"))
}

// start runs a program in the background, with its files in home.
func (w *world) start(home string, words ...string) *testkit.Process {
	return testkit.StartCommand(w.t, w.shell("DUEL_HOME='"+home+"' exec "+strings.Join(words, " ")))
}

func (w *world) addFiles() {
	w.write("hosts", "127.0.0.1 localhost\n"+friend+" "+hubName+" "+databaseAt+"\n")
	w.write(".config/fish/completions/.keep", "")
	// A record's format is found from its content, so PGN will do under every name.
	const game = "[Game \"Chinese Chess\"]\n[Result \"1-0\"]\n\n1. h2e2 1-0\n\n"
	for _, name := range []string{"game.pgn", "game.xqf", "games.xqf", "pasted.txt", "collection/game.pgn"} {
		w.write(name, game)
	}
	w.write("masters.cbl", strings.Repeat(game, 12))
	if w.mentions("library delete", "library restore", "library find") {
		w.line = "duel xiangqi library add game.pgn masters.cbl >/dev/null\n" + w.line
		w.replace("duel xiangqi library restore", "duel xiangqi library delete 1 && duel xiangqi library restore")
	}
	w.write("pikafish", "#!/bin/sh\nexec duel xiangqi engine\n")
	w.replace("/usr/games/fairy-stockfish", "./pikafish")
	w.write("my bots/stacker.py", "")
	w.replace("python3", "./stacker")
	w.write("stacker", `#!/bin/sh
test -f "$1" || exit
echo '{"type":"info","name":"Stacker","version":"1","author":"","features":[]}'
read -r rules && echo '{"type":"ready"}'
exec cat >/dev/null
`)
	replay := filepath.Join(testkit.Root(w.t), "internal/tetris/replay/testdata/version1.replay")
	w.replace("replay FILE", "replay "+replay)
}

func (w *world) addPuzzles() {
	w.addPlayer() // That makes the database.
	for _, name := range []string{"mates.pgn", "homework/1.xqf"} {
		w.write(name, "[FEN \"4k4/R8/9/9/9/9/9/9/9/3K4R w\"]\n1. i0i9 1-0\n")
	}
	if w.mentions("puzzles remove") {
		w.start(w.dir, "duel-hub puzzles add --name 'Week 3' mates.pgn").WantExit(0)
	}
}

func (w *world) addCertificate() {
	certificate, key := testkit.Certificate(w.t, hubName)
	w.write("fullchain.pem", string(certificate))
	w.write("privkey.pem", string(key))
	w.env = append(w.env, "SSL_CERT_FILE=fullchain.pem")
}

// addDatabase leads the machine's port 5432 to a PostgreSQL on loopback.
func (w *world) addDatabase() {
	address, _ := url.Parse(postgres.Shared(w.t).Database(w.t))
	password, _ := address.User.Password()
	w.env = append(w.env, "PGPASSWORD="+password)
	w.replace(databaseAt+"/duel", databaseAt+address.Path)
	var listener net.Listener
	var err error
	w.machine.Do(func() { listener, err = net.Listen("tcp", friend+":5432") })
	if err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(func() { listener.Close() })
	forward := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		to.Close()
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", address.Host); err == nil {
				go forward(near, far)
				go forward(far, near)
			}
		}
	}()
}

// addHub returns the hub's address. Its files are the reader's, for the operator's commands.
func (w *world) addHub() string {
	if w.mentions("https://"+hubName, "wss://"+hubName) {
		w.start(w.dir, "duel-hub --listen :443 --tls-cert fullchain.pem --tls-key privkey.pem").Expect("listening")
		return "https://" + hubName
	}
	w.start(w.dir, "duel-hub").Expect("listening")
	return friend
}

func (w *world) addPlayer() {
	home, hub := w.t.TempDir(), w.addHub()
	if w.mentions("recover Mei") {
		w.start(w.t.TempDir(), "duel xiangqi host --ui json --name Mei --hub", hub).Expect("listening")
	}
	w.start(home, "duel xiangqi host --ui json --name Mallory --hub", hub).Expect("listening")
	w.replace("eh7ddx5bksrgcytl7bka", listingFrom(w.t, w.start(home, "duel lobby --json --hub", hub)).You.ID)
}

// addNeighbour is another player on the reader's hub, which has a join code if the line gives one.
func (w *world) addNeighbour(hub []string) {
	if hub == nil {
		hub = []string{"--hub", w.addHub()}
	}
	w.env = append(w.env, "DUEL_HUB="+hub[1])
	w.start(w.t.TempDir(), "duel xiangqi host --ui json --name Mallory --hub", hub[1]).Expect("listening")
	if w.mentions("sign-in") {
		w.replace("CODE", "HUB-"+seatCode)
		w.start(w.dir, "duel-hub settings --join-code HUB-"+seatCode).WantExit(0)
	}
}

// addTournament has two entrants. Its first round is in play if the line sets a result.
func (w *world) addTournament(hub []string) {
	if hub == nil {
		hub = []string{"--hub", w.addHub()}
	}
	var created hubapi.Tournament
	if err := json.Unmarshal([]byte(w.start(w.dir, "duel-hub tournament create Cup").Line()), &created); err != nil {
		w.t.Fatal(err)
	}
	code := string(created.Code)
	w.replace("HUB-"+seatCode, code)
	for _, name := range []string{"Ann", "Mei"} {
		join := append([]string{"duel xiangqi join --ui json --tournament", code, "--name", name}, hub...)
		w.start(w.t.TempDir(), join...).Expect("entered")
	}
	if w.mentions("tournament result") {
		w.start(w.dir, "duel-hub tournament start", code).WantExit(0)
	}
}

func (w *world) addHost(hub []string) {
	game := hubapi.Xiangqi
	if w.mentions("duel tetris") {
		game = hubapi.Tetris
	}
	host := append([]string{"duel", game, "host --ui json"}, hub...)
	if !w.mentions("ROOM") {
		code := seatCode
		if w.mentions("HUB-" + seatCode) {
			code = "HUB-" + seatCode
		}
		invite := w.start(w.t.TempDir(), append(host, "--code", code)...).Expect("listening")
		w.replace("HUB-"+watchCode, watchCode)
		w.replace(watchCode, invite.Text("watch_code"))
		return
	}
	w.start(w.t.TempDir(), append(host, "--open")...).Expect("listening")
	var challenges []hubapi.Room
	listed := testkit.Eventually(func() bool {
		lobby := w.start(w.t.TempDir(), append([]string{"duel lobby --json"}, hub...)...)
		challenges = listingFrom(w.t, lobby).Challenges
		return len(challenges) > 0
	})
	if !listed {
		w.t.Fatal("the challenge is not in the lobby")
	}
	w.replace("ROOM", challenges[0].ID)
}

// addUnfinishedMatch leaves the reader as the guest of a friend who has resumed.
func (w *world) addUnfinishedMatch() {
	home := w.t.TempDir()
	host := w.start(home, "duel xiangqi host --ui json --code", seatCode)
	host.Expect("listening")
	guest := w.start(w.dir, "duel xiangqi join --ui json", friend, "--code", seatCode)
	host.Send("h2e2")
	guest.Expect("move")
	guest.Send("h9g7", "quit")
	w.replace("20261225-1930", filepath.Base(guest.Expect("end").Text("file"))[:len("20261225-1930")])
	guest.Wait()
	host.Wait()
	w.start(home, "duel resume --ui json").Expect("listening")
}

func listingFrom(t *testing.T, p *testkit.Process) (listing hubapi.Listing) {
	if err := json.Unmarshal([]byte(p.Line()), &listing); err != nil {
		t.Fatal(err)
	}
	return listing
}

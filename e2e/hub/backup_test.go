package hub

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/duel/duel/internal/net/hubapi"
	"github.com/duel/duel/internal/testkit"
)

func contentOf(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	check(t, err)
	return content
}

// keepBusy has several players open rooms without a pause, until it is stopped. It returns once they have begun.
func keepBusy(t *testing.T, hub *testkit.Hub) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var players sync.WaitGroup
	var opened atomic.Int64
	for range 4 {
		busy := newPlayer(t, hub.URL, "Busy")
		players.Go(func() {
			for ctx.Err() == nil {
				if _, err := busy.Open(ctx, hostIsRed); err != nil && ctx.Err() == nil {
					t.Errorf("a write failed: %v", err)
				}
				opened.Add(1)
			}
		})
	}
	eventually(t, "the hub to be busy", func() bool { return opened.Load() > 200 })
	return func() {
		cancel()
		players.Wait()
	}
}

func TestABackupOfABusyHubCanBeRestored(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t, "--max-rooms", "0", "--max-requests", "0")
	ann := newPlayer(t, hub.URL, "Ann")
	bo := newPlayer(t, hub.URL, "Bo")
	meet(ann, bo).finish()
	g := meet(ann, bo)
	g.play(0, "h2e2", "h9g7")

	folder := t.TempDir()
	backup := filepath.Join(folder, "hub's backup #1?.db")
	stop := keepBusy(t, hub)
	testkit.Operate(t, hub.Home, 0, "backup", backup)
	stop()
	info, err := os.Stat(backup)
	check(t, err)
	if runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("the backup's mode is %v", info.Mode())
	}
	if files, _ := os.ReadDir(folder); len(files) != 1 {
		t.Errorf("the backup left %v", files)
	}
	later := ann.open(hostIsRed)

	hub.Kill()
	database := filepath.Join(hub.Home, "hub.db")
	for _, ending := range []string{"", "-wal", "-shm"} {
		check(t, os.Rename(database+ending, filepath.Join(folder, "old.db"+ending)))
	}
	check(t, os.WriteFile(database, contentOf(t, backup), 0o600))
	hub.Restart(t)

	g.play(2, "h0g2") // The passes still hold, so the secret has come along.
	if moves := g[0].moves(); !slices.Equal(moves, []string{"h2e2", "h9g7", "h0g2"}) {
		t.Errorf("the game is %v", moves)
	}
	ann.awaitLobby("Ann's finished game", func(l hubapi.Listing) bool { return len(l.You.Finished) == 1 })
	bo.isRefused(hubapi.Enter{Code: later.Code}, hubapi.ErrWrongCode)
}

func TestABackupReplacesNothing(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	folder := t.TempDir()
	notes := filepath.Join(folder, "notes")
	empty := filepath.Join(folder, "empty")
	check(t, os.WriteFile(notes, []byte("my notes"), 0o600))
	check(t, os.WriteFile(empty, nil, 0o600))
	for _, taken := range []string{notes, empty, folder, filepath.Join(hub.Home, "hub.db")} {
		testkit.WantText(t, testkit.Operate(t, hub.Home, 1, "backup", taken).Stderr(), "replaces nothing")
	}
	for want, args := range map[string][]string{
		"cannot write":               {filepath.Join(folder, "no folder", "copy")},
		"there is no hub's database": {filepath.Join(folder, "copy"), "--database", filepath.Join(folder, "missing")},
		"is not a hub's":             {filepath.Join(folder, "copy"), "--database", empty},
		"pg_dump":                    {filepath.Join(folder, "copy"), "--database", "postgres://duel@127.0.0.1/duel"},
	} {
		testkit.WantText(t, testkit.Operate(t, hub.Home, 1, append([]string{"backup"}, args...)...).Stderr(), want)
	}
	if files, _ := os.ReadDir(folder); len(files) != 2 || string(contentOf(t, notes)) != "my notes" {
		t.Errorf("the folder now has %v", files)
	}
}

func TestADamagedDatabaseSaysToRestoreABackup(t *testing.T) {
	t.Parallel()
	const pageSize = 4096
	hub := testkit.StartHub(t)
	meet(newPlayer(t, hub.URL, "Ann"), newPlayer(t, hub.URL, "Bo")).finish()
	path := filepath.Join(t.TempDir(), "hub.db")
	testkit.Operate(t, hub.Home, 0, "backup", path)
	sound := contentOf(t, path)
	garbage := bytes.Repeat([]byte{0xff}, len(sound))
	firstPageOnly := slices.Concat(sound[:pageSize], garbage[pageSize:])
	for _, damaged := range [][]byte{garbage, sound[:len(sound)/2], firstPageOnly} {
		check(t, os.WriteFile(path, damaged, 0o600))
		for _, args := range [][]string{{"backup", path + ".copy"}, {"players"}, {"--listen", "127.0.0.1:0"}} {
			complaint := testkit.Operate(t, hub.Home, 1, append(args, "--database", path)...).Stderr()
			testkit.WantText(t, complaint, path, "restore a backup")
		}
	}
}

func TestASecondHubIsRefusedThroughALink(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("a link needs a privilege on Windows")
	}
	database := filepath.Join(t.TempDir(), "hub.db")
	folder := t.TempDir()
	toFile := filepath.Join(folder, "link.db")
	toFolder := filepath.Join(folder, "data")
	check(t, os.Symlink(database, toFile))
	check(t, os.Symlink(filepath.Dir(database), toFolder))
	testkit.StartHub(t, "--database", toFile) // The link leads nowhere yet.
	info, err := os.Stat(database)
	check(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the database's mode is %v", info.Mode())
	}
	for _, name := range []string{database, toFile, filepath.Join(toFolder, "hub.db")} {
		second := testkit.Operate(t, folder, 1, "--listen", "127.0.0.1:0", "--database", name)
		testkit.WantText(t, second.Stderr(), "another hub is running")
	}
}

func TestADatabaseIsNotOpenedThroughAHardLink(t *testing.T) {
	t.Parallel()
	database := filepath.Join(t.TempDir(), "hub.db")
	testkit.StartHub(t, "--database", database)
	folder := t.TempDir()
	linked := filepath.Join(folder, "linked.db")
	check(t, os.Link(database, linked))
	for _, args := range [][]string{{"--listen", "127.0.0.1:0"}, {"ban", "Ann"}, {"backup", linked + ".copy"}} {
		second := testkit.Operate(t, folder, 1, append(args, "--database", linked)...)
		testkit.WantText(t, second.Stderr(), "hard link")
	}
}

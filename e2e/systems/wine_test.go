package systems

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/netns"
)

// wine is Windows on amd64. It has a folder and a network of its own.
type wine struct {
	machine     *netns.Machine
	dir, loader string
	builds      *builds
}

func startWine(t testing.TB) wine {
	testkit.Heavy(t, "Wine")
	w := wine{
		machine: netns.New(t),
		dir:     t.TempDir(),
		loader:  testkit.Program(t, "wine"),
		builds:  &builds{dir: t.TempDir(), env: []string{"GOOS=windows", "GOARCH=amd64"}, adapt: avoidNetReset},
	}
	server := testkit.Program(t, "wineserver")
	linker := testkit.Program(t, "x86_64-w64-mingw32-ld")
	must(t, os.Mkdir(w.prefix(), 0o700))

	// These get no pipes, because Wine's services would keep them open.
	run := func(program string, args ...string) error {
		cmd := exec.Command(program, args...)
		cmd.Env = w.environment()
		return w.machine.Enter(cmd).Run()
	}
	// The server outlasts the pauses between programs, but not for ever if the test is killed.
	must(t, run(server, "--persistent=1800"))
	t.Cleanup(func() {
		_ = run(server, "--kill") // It fails if the server has gone already.
		must(t, run(server, "--wait"))
	})
	// The first program also fills the prefix.
	must(t, run(w.loader, "reg", "add", `HKCU\Software\Wine`, "/v", "Version", "/d", "win10"))
	must(t, run(w.loader, "reg", "add", `HKCU\Software\Wine\WineBrowser`, "/v", "Browsers", "/d", w.writeBrowser(t)))
	w.addRandomNumbers(t, linker)
	return w
}

func (w wine) prefix() string { return filepath.Join(w.dir, "prefix") }

// openedFile lists the addresses that the default browser has been given.
func (w wine) openedFile() string { return filepath.Join(w.dir, "opened") }

// writeBrowser makes a script that stands in for a browser, and returns its path.
func (w wine) writeBrowser(t testing.TB) string {
	script := testkit.WriteFile(t, w.dir, "browser", "#!/bin/sh\necho \"$1\" >>'"+w.openedFile()+"'\n")
	must(t, os.Chmod(script, 0o700))
	return script
}

func (w wine) environment() []string {
	return []string{
		"WINEPREFIX=" + w.prefix(), "HOME=" + w.dir, "TMPDIR=" + w.dir, "PATH=" + os.Getenv("PATH"),
		"WINEDEBUG=-all",
		"LC_ALL=C.UTF-8", // Wine reads the names of files in the locale's encoding.
		"WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe=", // It offers no downloads, and makes no menus.
	}
}

func (w wine) command(t testing.TB, program, home string, args ...string) *exec.Cmd {
	return w.windowsCommand(t, home, w.exe(t, program), args...)
}

// exe is the Windows path of duel or duel-hub.
func (w wine) exe(t testing.TB, program string) string {
	return w.path(w.builds.program(t, program+".exe", "./cmd/"+program))
}

// windowsCommand prepares a run of any Windows program.
func (w wine) windowsCommand(t testing.TB, home, program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), w.loader, append([]string{program}, args...)...)
	cmd.Env = append(testkit.Env(w.path(home)), w.environment()...)
	return w.machine.Enter(cmd)
}

func (wine) path(local string) string { return "Z:" + strings.ReplaceAll(local, "/", `\`) }

// addRandomNumbers makes the library from which Go takes them, which Wine 8 lacks.
func (w wine) addRandomNumbers(t testing.TB, linker string) {
	library := filepath.Join(w.prefix(), "drive_c", "windows", "system32", "bcryptprimitives.dll")
	if _, err := os.Stat(library); err == nil {
		return
	}
	exports := testkit.WriteFile(t, w.dir, "bcryptprimitives.def",
		"LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
	mustRun(t, exec.Command(linker, "--shared", "--entry=0", "-o", library, exports))
}

// avoidNetReset lets a program open UDP sockets. Go sets SIO_UDP_CONNRESET and SIO_UDP_NETRESET on each, and Wine 8
// refuses the second, so this copy of the program sets the first twice. An -overlay of Go's source would do the same,
// but Go takes none for a toolchain that it has downloaded.
func avoidNetReset(t testing.TB, file string) {
	const connReset, netReset = 0x9800000c, 0x9800000f
	load := func(code uint32) []byte { return binary.LittleEndian.AppendUint32([]byte{0xbb}, code) } // MOVL $code, BX
	program := []byte(testkit.ReadFile(t, file))
	if count := bytes.Count(program, load(netReset)); count > 1 {
		t.Fatalf("%s seems to set SIO_UDP_NETRESET in %d places, where Go had one", file, count)
	}
	must(t, os.WriteFile(file, bytes.Replace(program, load(netReset), load(connReset), 1), 0o700))
}

// overlayWith returns the flag that adds a file of testdata to a build, at a path in the module.
func overlayWith(t testing.TB, name, path string) (flag string) {
	dir := t.TempDir()
	source := testkit.ReadFile(t, filepath.Join("testdata", name))
	source = strings.Replace(source, "package added", "package "+filepath.Base(filepath.Dir(path)), 1)
	replaced := map[string]string{filepath.Join(testkit.Root(t), path): testkit.WriteFile(t, dir, name, source)}
	overlay, err := json.Marshal(map[string]any{"Replace": replaced})
	must(t, err)
	return "-overlay=" + testkit.WriteFile(t, dir, "overlay.json", string(overlay))
}

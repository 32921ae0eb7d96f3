package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"golang.org/x/sys/unix"
)

// pieceBytes is little enough for a small machine to promise.
const pieceBytes = 32 << 20

// UseHugePages asks for them for the first so many bytes of the heap, where Linux gives them only on request.
// Each move touches a game that no cache holds any more, and in a virtual machine small pages nearly double
// the cost of that.
//
// Go cannot be told to ask. But it reuses the lowest addresses first, so this takes them, marks them and
// gives them back untouched.
func UseHugePages(size int) {
	if mode, _ := os.ReadFile("/sys/kernel/mm/transparent_hugepage/enabled"); !strings.Contains(string(mode), "[madvise]") {
		return
	}
	pieces := make([][]byte, size/pieceBytes)
	for i := range pieces {
		pieces[i] = make([]byte, pieceBytes)
		_ = unix.Madvise(pieces[i], unix.MADV_HUGEPAGE) // Small pages will do.
	}
	runtime.KeepAlive(pieces)
	debug.FreeOSMemory()
}

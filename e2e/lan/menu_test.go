package lan_test

import (
	"os"
	"testing"

	"github.com/duel/duel/internal/testkit/term"
)

func TestTheMenuListsWhatIsNearbyAsItComesAndGoes(t *testing.T) {
	r := newRoom(t)
	bob := r.guest.Terminal(term.Options{}, "--name", "Bob")
	bob.Wait("Join a friend")
	ann, _ := host(r.host, "xiangqi", "Ann", "--code", code)
	bob.ClickText("Ann (Xiangqi)")
	bob.Wait("needs a code")
	bob.Type("ZZZ", term.Up) // This is no part of Ann's code, and goes when her game is picked.
	bob.Match(`› Ann +Xiangqi +needs a code +` + hostAddress)

	// One says goodbye, and one just falls silent. The focus stays on its game as they sort above it.
	polite, _ := host(r.host, "tetris", "Abe", "--open")
	abrupt, _ := host(r.host, "tetris", "Ada")
	host(r.host, "tetris", "Zoe")
	bob.Wait("Abe", "open to all", "Ada", "› Ann", "Zoe", "(4)")
	polite.Signal(os.Interrupt)
	abrupt.Kill()
	bob.WaitGone("Abe")
	bob.WaitGone("Ada")

	bob.Type(term.Enter)
	bob.Wait("Type the code from the screen of Ann")
	bob.Type(code, term.Enter)
	ann.Want("start", "opponent", "Bob")
}

func TestTwoMenusMeetByACodeOrAnOpenGame(t *testing.T) {
	r := newRoom(t)
	ann := r.host.Terminal(term.Options{}, "--name", "Ann")
	bob := r.guest.Terminal(term.Options{}, "--name", "Bob")
	ann.ClickText("to Tetris")
	ann.Type("1")
	bob.Wait("Join a friend")
	bob.Type(ann.Match(`duel join (\S{11})`)[1], term.Enter)
	bob.Wait("Ann", "Versus")

	cat := r.host.Terminal(term.Options{}, "--name", "Cat")
	dan := r.guest.Terminal(term.Options{}, "--name", "Dan")
	cat.ClickText("to Xiangqi")
	cat.ClickText("Options")
	cat.ClickText("○ Anyone")
	cat.Type(term.Enter)
	dan.ClickText("Join a friend")
	dan.Wait("open to all", "in play")
	dan.ClickText("open to all")
	cat.Wait("Who takes Red")
}

func TestAHubPickedFromTheListIsRemembered(t *testing.T) {
	r := newRoom(t)
	startHub(t, r.Machine(hubAddress+"/24"))
	opts := term.Options{Home: t.TempDir()}
	bob := r.guest.Terminal(opts)
	bob.ClickText("More")
	bob.ClickText("Hub  ")
	bob.ClickText("has a lobby")
	bob.Wait("› Find an opponent", "http://"+hubAddress+":10100")

	ann, room := host(r.host, "xiangqi", "Ann", "--hub", hubAddress)
	r.guest.Terminal(opts, "join", room.Text("code"), "--name", "Bob")
	ann.Want("start", "opponent", "Bob")
}

package child

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"golang.org/x/sys/windows"
)

// The test's own program plays the part that this variable names.
const partVariable = "DUEL_TEST_PART"

func TestMain(m *testing.M) {
	switch os.Getenv(partVariable) {
	case "script":
		_, _ = fmt.Scanln() // It is in its job by the time that it is sent a line.
		engine := playPart("engine")
		if engine.Start() == nil {
			fmt.Println(engine.Process.Pid)
			_ = engine.Wait()
		}
	case "engine":
		time.Sleep(10 * time.Minute)
	default:
		m.Run()
	}
}

func playPart(part string) *exec.Cmd {
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), partVariable+"="+part)
	return cmd
}

func TestAScriptsChildEndsWithIt(t *testing.T) {
	numbers := func(output io.Reader) func() (uint32, error) {
		reader := bufio.NewReader(output)
		return func() (number uint32, err error) {
			_, err = fmt.Fscanln(reader, &number)
			return number, err
		}
	}
	script, err := Start(playPart("script"), numbers, "quit")
	if err != nil {
		t.Fatal(err)
	}
	defer script.Close(0)
	script.Send("")
	engine, err := windows.OpenProcess(windows.SYNCHRONIZE|windows.PROCESS_TERMINATE, false, <-script.Received)
	if err != nil {
		t.Fatal(err)
	}
	defer windows.CloseHandle(engine)

	script.Close(0)
	event, err := windows.WaitForSingleObject(engine, uint32(time.Minute.Milliseconds()))
	if event != windows.WAIT_OBJECT_0 {
		t.Errorf("the engine is still running: %v", err)
		_ = windows.TerminateProcess(engine, 1) // It would keep the test's output open.
	}
}

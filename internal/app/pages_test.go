package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyTheMenuIsToldToStayOpenForAPage(t *testing.T) {
	startPage := &Home{Show: func(string) bool { return true }}
	callers := map[string]App{"command": {}, "menu": {InMenu: true}, "start": {InMenu: true, Home: startPage}}
	for name, a := range callers {
		output, err := os.Create(filepath.Join(t.TempDir(), "output"))
		if err != nil {
			t.Fatal(err)
		}
		a.Lang = "en"
		a.Stderr = output
		a.openPage("http://127.0.0.1:1/", true)
		output.Close()
		said, err := os.ReadFile(output.Name())
		if err != nil || strings.Contains(string(said), "Keep this window open") != (name == "menu") {
			t.Errorf("%s: the output is %q: %v", name, said, err)
		}
	}
}

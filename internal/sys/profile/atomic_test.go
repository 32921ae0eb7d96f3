package profile

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

// Only Windows has to wait for the reader.
func TestAFileIsReplacedThoughSomeoneIsReadingIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.toml")
	if err := WriteFile(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	time.AfterFunc(300*time.Millisecond, func() { _ = reader.Close() })

	if err := WriteFile(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if content, err := os.ReadFile(path); string(content) != "new" {
		t.Errorf("the file holds %q: %v", content, err)
	}
}

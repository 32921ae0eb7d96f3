package link

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/duel/duel/internal/testkit"
)

// counting yields first, first+1 and so on, in place of random bytes.
func counting(first byte, count int) []byte {
	numbers := make([]byte, count)
	for i := range numbers {
		numbers[i] = first + byte(i)
	}
	return numbers
}

// The vectors live in the protocol's page, so neither it nor the wire can change unnoticed.
func TestTheDocumentedVectorsHold(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testkit.Root(t), "docs", "protocol.md"))
	if err != nil {
		t.Fatal(err)
	}
	door := NewDoor(DoorConfig{Protocol: chess, Name: "Lan", Code: seatCode, WatchCode: watchCode})
	copy(door.salt, counting(0xf0, saltBytes))
	guest, err := newGuestHandshake(bytes.NewReader(counting(0x00, 68)),
		Ticket{Protocol: chess, Name: "Bo", Code: seatCode, Token: Token(counting(0xc0, 32))})
	if err != nil {
		t.Fatal(err)
	}
	host, challenge := door.answerKnock(bytes.NewReader(counting(0x80, 64)), guestAddr, guest.knock)
	if err := guest.readChallenge(challenge); err != nil {
		t.Fatal(err)
	}
	proof, _ := guest.prove()
	_, welcome := host.answerProof(time.Unix(0, 0), proof)
	if err := guest.readVerdict(welcome); err != nil {
		t.Fatal(err)
	}

	digest := func(packet []byte) []byte {
		sum := sha256.Sum256(packet)
		return sum[:]
	}
	for name, value := range map[string][]byte{
		"pre-shared key":       door.seatKey(),
		"SHA-256 of knock":     digest(guest.knock),
		"SHA-256 of challenge": digest(challenge),
		"SHA-256 of proof":     digest(proof),
		"verdict":              welcome,
		"data":                 guest.out.seal(kindData, []byte("hello")),
	} {
		if row := "| " + name + " | `" + hex.EncodeToString(value) + "` |"; !strings.Contains(string(page), row) {
			t.Errorf("the page lacks %s", row)
		}
	}
}

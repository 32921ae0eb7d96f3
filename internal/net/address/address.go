// Package address reads addresses as people write them, looks names up, and knows this machine's own addresses.
//
// The callers of [OnMove] share a goroutine that polls the routes. The last to stop waits for it.
package address

import (
	"net"
	"net/netip"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/duel/duel/internal/text/i18n"
)

// DefaultPort is a host's, for TCP and for UDP.
const DefaultPort = 10000

const noPort = -1

// ErrBad matches the error for text that is no address at all.
var ErrBad = i18n.Errorf("link.bad_address")

func badAddress(text string) error {
	return i18n.Errorf("link.bad_address", "text", strconv.Quote(text))
}

// Split reads HOST, HOST:PORT, :PORT, a bare IPv6 address or one in brackets. The port is negative if there is none.
func Split(text string) (host string, port int, err error) {
	host = closeUp(Tidy(text))
	bad := badAddress(text)
	if addr, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil && !strings.Contains(host, "]:") {
		return addr.String(), noPort, nil
	}
	port = noPort
	if strings.Contains(host, ":") {
		var digits string
		host, digits, err = net.SplitHostPort(host)
		if err != nil {
			return "", 0, bad
		}
		number, err := strconv.ParseUint(digits, 10, 16)
		if err != nil {
			return "", 0, bad
		}
		port = int(number)
	}
	if _, err := netip.ParseAddr(host); err != nil && !isHostName(host) {
		return "", 0, bad
	}
	return host, port, nil
}

// closeUp takes the spaces out of an address, but for those inside an IPv6 zone: Windows has zones like "Ethernet 2".
func closeUp(text string) string {
	withoutSpaces := func(part string) string { return strings.Join(strings.Fields(part), "") }
	start := strings.Index(text, "%") + 1
	if start == 0 {
		return withoutSpaces(text)
	}
	zone, _, _ := strings.Cut(text[start:], "]")
	return withoutSpaces(text[:start]) + strings.TrimSpace(zone) + withoutSpaces(text[start+len(zone):])
}

// isHostName refuses digits and dots alone, which are a mistyped IPv4 address.
func isHostName(text string) bool {
	const digitsAndDots = "0123456789."
	const others = "abcdefghijklmnopqrstuvwxyz-_"
	return text == "" || len(text) <= 253 &&
		strings.Trim(strings.ToLower(text), digitsAndDots+others) == "" && strings.Trim(text, digitsAndDots) != ""
}

// Tidy undoes what input methods and chat programs do to an address.
func Tidy(text string) string {
	text = strings.NewReplacer("。", ".", "\u200b", "", "\ufeff", "").Replace(norm.NFKC.String(text))
	return strings.TrimRight(strings.Trim(strings.TrimSpace(text), "\"'`<>“”‘’"), ".,")
}

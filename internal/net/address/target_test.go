package address

import (
	"errors"
	"testing"

	"github.com/duel/duel/internal/net/secure"
)

func TestParseTarget(t *testing.T) {
	for text, want := range map[string]struct {
		target string
		code   secure.Code
	}{
		"192.168.1.20":             {"192.168.1.20:10000", ""},
		"  192.168.1.20 : 10001\n": {"192.168.1.20:10001", ""},
		"１９２。１６８。１。２０：１０００１": {"192.168.1.20:10001", ""},
		"lans-laptop.local":                       {"lans-laptop.local:10000", ""},
		"::1":                                     {"[::1]:10000", ""},
		"[::1]":                                   {"[::1]:10000", ""},
		"[fe80::1%eth0]:7":                        {"[fe80::1%eth0]:7", ""},
		"[fe80::1%Ethernet 2] : 7":                {"[fe80::1%Ethernet 2]:7", ""},
		"fe80:: 1%以太网 2 ":                         {"[fe80::1%以太网 2]:10000", ""},
		"[fe80::1%vEthernet (Default Switch)]":    {"[fe80::1%vEthernet (Default Switch)]:10000", ""},
		"http://10.0.0.5/#K7Q%20M2X- PD4":         {"10.0.0.5:80", seatCode},
		"http://10.0.0.5:10000/#K7Q-M2X-PD4":      {"10.0.0.5:10000", seatCode},
		" <http://[::1]:9/#K7Q-M2X-PD4>":          {"[::1]:9", seatCode},
		"10.0.0.5:10000/#K7Q-M2X-PD4.":            {"10.0.0.5:10000", seatCode},
		"https://tunnel.example/#K7Q%20M2X-PD4":   {"tunnel.example:443", seatCode},
		"duel://10.0.0.5/":                        {"10.0.0.5:10000", ""},
		"duel tetris join ::1 --code K7Q-M2X-PD4": {"[::1]:10000", seatCode},
	} {
		if target, code, err := ParseTarget(text); err != nil || target.String() != want.target || code != want.code {
			t.Errorf("%q gave %v, %q, %v", text, target, code, err)
		}
	}
	texts := []string{
		"", ":10000", "host:", "host:0", "host:65536", "host:x", "192.168.1", "1.2.3.456", "a@b", "\x1b[2J",
	}
	for _, text := range texts {
		if target, _, err := ParseTarget(text); !errors.Is(err, ErrBad) {
			t.Errorf("%q gave %v, %v", text, target, err)
		}
	}
}

func FuzzParseTarget(f *testing.F) {
	f.Add("http://[::1]:9/#K7Q-M2X-PD4")
	f.Add("duel xiangqi join host:1 --code=K7Q-M2X-PD4")
	f.Fuzz(func(t *testing.T, text string) {
		if target, _, err := ParseTarget(text); err == nil &&
			(target.Host == "" || target.Port < 1 || target.Port > 65535) {
			t.Errorf("%q gave %+v", text, target)
		}
	})
}

const seatCode = "K7Q-M2X-PD4"

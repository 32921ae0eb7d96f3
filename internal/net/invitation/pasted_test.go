package invitation

import (
	"errors"
	"testing"

	"github.com/duel/duel/internal/net/secure"
	"github.com/duel/duel/internal/net/transport"
)

const code = "K7Q-M2X-PD4"

var examples = map[string]Pasted{
	"":                            {},
	code:                          {Code: code},
	" K7Q M2X PD4 ":               {Code: code},
	"duel join":                   {IsLinkOrCommand: true},
	"$ duel join " + code:         {Code: code, IsLinkOrCommand: true},
	"duel join --code=" + code:    {Code: code, IsLinkOrCommand: true},
	"laptop":                      {Address: "laptop:10000"},
	"longhostname:10001":          {Address: "longhostname:10001"},
	"192.168.1.20":                {Address: "192.168.1.20:10000"},
	"longhostname --code " + code: {Address: "longhostname:10000", Code: code},

	"duel xiangqi join longhostname": {
		Game:            "xiangqi",
		Role:            transport.Player,
		Address:         "longhostname:10000",
		IsLinkOrCommand: true,
	},
	"duel tetris join --code " + code: {Game: "tetris", Role: transport.Player, Code: code, IsLinkOrCommand: true},
	`duel tetris watch "[::1]:9" --code ` + code: {
		Game:            "tetris",
		Role:            transport.Spectator,
		Address:         "[::1]:9",
		Code:            code,
		IsLinkOrCommand: true,
	},
	"http://10.0.0.2:10000/#" + code: {Game: "xiangqi", Address: "10.0.0.2:10000", Code: code, IsLinkOrCommand: true},
	"https://tunnel.example/#" + code: {
		Game:            "xiangqi",
		Address:         "https://tunnel.example:443",
		Code:            code,
		IsLinkOrCommand: true,
	},
	"duel://10.0.0.2:10001/#" + code: {Game: "tetris", Address: "10.0.0.2:10001", Code: code, IsLinkOrCommand: true},

	"HUB-" + code: {Code: "HUB-" + code},
	"Come on, one-two-six: " + code + ". Hurry!": {Code: code},
	"邀请码：HUB-" + code + "，快来":                    {Code: "HUB-" + code},
	"Run duel join " + code + " and wait":        {Code: code, IsLinkOrCommand: true},
	"Open http://10.0.0.2:9/#" + code + " now": {
		Game: "xiangqi", Address: "10.0.0.2:9", Code: code, IsLinkOrCommand: true,
	},
	"快来 http://10.0.0.2:9/，我等你":         {Game: "xiangqi", Address: "10.0.0.2:9", IsLinkOrCommand: true},
	"http://10.0.0.2:9/tetris is open!": {Game: "tetris", Address: "10.0.0.2:9", IsLinkOrCommand: true},
	"Come and join (http://10.0.0.2:9/#SUNDAY-CHESS), Lan": {
		Game: "xiangqi", Address: "10.0.0.2:9", Code: "SUNDAY-CHESS", IsLinkOrCommand: true,
	},
	"http://10.0.0.2:9/#K7Q M2X PD4": {
		Game: "xiangqi", Address: "10.0.0.2:9", Code: "K7QM2XPD4", IsLinkOrCommand: true,
	},
	"duel xiangqi watch http://10.0.0.2:9/": {
		Game: "xiangqi", Role: transport.Spectator, Address: "10.0.0.2:9", IsLinkOrCommand: true,
	},
	"code:" + code:                    {Code: code},
	"lab-mac-001:10000":               {Address: "lab-mac-001:10000"},
	"lab-mac-001.local":               {Address: "lab-mac-001.local:10000"},
	"lab-mac-001 --code my-own-words": {Address: "lab-mac-001:10000", Code: "my-own-words"},
	"duel tetris join lab-mac-001": {
		Game: "tetris", Role: transport.Player, Address: "lab-mac-001:10000", IsLinkOrCommand: true,
	},

	"https://club.example/duel/join#" + code: {Hub: "https://club.example/duel", Code: code, IsLinkOrCommand: true},
	"Enter at https://club.example/duel/tournament#" + code + " today": {
		Hub: "https://club.example/duel", Page: "tournament", Code: code, IsLinkOrCommand: true,
	},
	"10.0.0.9:10100/sign-in#ROOM-TWELVE": {
		Hub: "http://10.0.0.9:10100", Page: "sign-in", Code: "ROOM-TWELVE", IsLinkOrCommand: true,
	},
	"https://club.example/sign-in#%E5%8D%81%E4%BA%8C%E5%8F%B7-ROOM-12": {
		Hub: "https://club.example", Page: "sign-in", Code: "十二号-ROOM-12", IsLinkOrCommand: true,
	},
	"http://tournament#" + code: {Game: "xiangqi", Address: "tournament:80", Code: code, IsLinkOrCommand: true},
	"duel tetris join --hub 10.0.0.9 --tournament " + code: {
		Game:            "tetris",
		Role:            transport.Player,
		Hub:             "http://10.0.0.9:10100",
		Page:            "tournament",
		Code:            code,
		IsLinkOrCommand: true,
	},
	"duel tetris join --hub 10.0.0.9 --code " + code: {
		Game:            "tetris",
		Role:            transport.Player,
		Hub:             "http://10.0.0.9:10100",
		Code:            code,
		IsLinkOrCommand: true,
	},
	"duel xiangqi watch --hub 10.0.0.9 --room a1": {
		Game:            "xiangqi",
		Role:            transport.Spectator,
		Hub:             "http://10.0.0.9:10100",
		Room:            "a1",
		IsLinkOrCommand: true,
	},
}

func TestParse(t *testing.T) {
	for text, want := range examples {
		if got, err := Parse(text); err != nil || got != want {
			t.Errorf("%q gave %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestAShortCodeIsNotLookedUpAsAName(t *testing.T) {
	if got, err := Parse("K7Q-M2X"); !errors.Is(err, secure.ErrBadCode) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func FuzzParse(f *testing.F) {
	for text := range examples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if in, err := Parse(text); err == nil && in.Address != "" && in.Hub != "" {
			t.Errorf("%q is both at a host and on a hub: %+v", text, in)
		}
	})
}

package welltui

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/tetris/battle"
	"github.com/duel/duel/internal/tetris/prefs"
	"github.com/duel/duel/internal/tetris/runner"
	"github.com/duel/duel/internal/tetris/welltui/canvas"
	"github.com/duel/duel/internal/tui"
	"github.com/duel/duel/tetris"
)

var (
	trueColour = tui.Caps{Colors: 1 << 24, Graphics: true, Chinese: true}
	terminals  = map[string]tui.Caps{
		"true colour": trueColour,
		"256 colours": {Colors: 256, Graphics: true, Chinese: true},
		"East Asian":  {Colors: 256, Chinese: true},
		"console":     {Colors: 8, Graphics: true},
		"ASCII":       {},
	}
)

// wellWith gives a well with rows of garbage, drawn top first, and the first pieces.
func wellWith(rows []string, queue ...tetris.Kind) tetris.Well {
	options := tetris.Options{Queue: queue}
	for i, row := range rows {
		for x := range row {
			if row[x] == '#' {
				options.Board[len(rows)-1-i][x] = tetris.Garbage
			}
		}
	}
	return tetris.NewWell(options)
}

func play(w *tetris.Well, actions ...tetris.Action) {
	for _, a := range actions {
		w.Apply(a)
	}
}

func matchView(phase battle.Phase) runner.View {
	view := runner.View{View: battle.View{
		Setup: battle.Setup{Mode: battle.Versus, Rounds: 3}, Phase: phase, Round: 2, Tick: 83 * tetris.TicksPerSecond,
		Link: battle.Link{Remote: true, Ping: 24 * time.Millisecond, Loss: 3},
	}}
	view.Sides[battle.Host] = battle.Side{Name: "Ana", Wins: 1, Well: wellWith([]string{"#### #####"}, tetris.T)}
	view.Sides[battle.Guest] = battle.Side{Name: "Bo", Well: wellWith(nil, tetris.I)}
	return view
}

func sceneOf(view runner.View) *scene {
	s := &scene{keys: prefs.Default().Keys}
	s.update(view)
	return s
}

func frame(p *painter, draw func(*painter)) []byte {
	p.Clear(p.page)
	draw(p)
	return p.Flush()
}

func blankPainter(caps tui.Caps, lang i18n.Lang) *painter {
	p := newPainter(caps, lang, prefs.Standard)
	p.Reset(canvas.Width, canvas.Height, p.page)
	return p
}

func shown(caps tui.Caps, lang i18n.Lang, draw func(*painter)) string {
	terminal := vt.NewEmulator(canvas.Width, canvas.Height)
	_, _ = terminal.Write(frame(blankPainter(caps, lang), draw))
	return terminal.String()
}

func wantShown(t *testing.T, s *scene, texts ...string) {
	t.Helper()
	screen := shown(trueColour, i18n.English, s.draw)
	for _, text := range texts {
		if absent, negated := strings.CutPrefix(text, "not: "); negated == strings.Contains(screen, absent) {
			t.Errorf("want %q on the screen:\n%s", text, screen)
		}
	}
}

func TestMatchShowsClockLinkAndPendingGarbage(t *testing.T) {
	view := matchView(battle.Playing)
	mine := &view.Sides[battle.Host].Well
	mine.Receive(2)
	mine.AdvanceTo(30)
	mine.Receive(3)
	s := sceneOf(view)
	wantShown(t, s, "01:23", "ping 24 ms", "loss 3%", "Ana", "Bo", "○○●")
	screen := shown(trueColour, i18n.English, s.draw)
	if ready, waiting := strings.Count(screen, "█"), strings.Count(screen, "▒"); ready != 2 || waiting != 3 {
		t.Errorf("the meter has %d ready and %d waiting rows:\n%s", ready, waiting, screen)
	}
}

func TestClockCountsDownInTimedModesAndStops(t *testing.T) {
	view := matchView(battle.Playing)
	view.Tick = 7000 * tetris.TicksPerSecond
	wantShown(t, sceneOf(view), "99:59")
	view.Setup.Mode, view.Setup.Ticks, view.Tick = battle.Score, 180*tetris.TicksPerSecond, 61
	wantShown(t, sceneOf(view), "02:59")
}

func TestCallOutOutlastsTheNextPieceAndThenGoes(t *testing.T) {
	view := matchView(battle.Playing)
	w := &view.Sides[battle.Host].Well
	*w = wellWith([]string{"####      ", "###   ####", "#### #####"}, tetris.T)
	play(w, tetris.Clockwise, tetris.FarDown, tetris.Clockwise, tetris.HardDrop)
	s := sceneOf(view)
	play(w, tetris.HardDrop)
	s.update(view)
	wantShown(t, s, "T-SPIN", "DOUBLE", "+4")
	s.Setup.Mode = battle.Classic
	wantShown(t, s, "T-SPIN", "not: +4")
	w.AdvanceTo(callOutTicks)
	s.update(view)
	wantShown(t, s, "not: T-SPIN", "B2B")
}

func TestResultReadsTheSameAtBothEnds(t *testing.T) {
	for _, me := range []battle.Seat{battle.Host, battle.Guest} {
		view := matchView(battle.MatchOver)
		view.Me, view.Result = me, battle.Result{Winner: battle.GuestWins, Reason: battle.TopOut}
		wantShown(t, sceneOf(view), "Bo wins", "Ana topped out", "Enter Rematch")
		view.Sides[battle.Guest].Name = "Ana"
		wantShown(t, sceneOf(view), "Ana (guest) wins")
		view.Sides[me.Other()].Gone = true
		wantShown(t, sceneOf(view), "has left", "not: Rematch", "not: Chat")
		view.Sides[me].Gone, view.Closed = true, true
		if screen := shown(trueColour, i18n.English, sceneOf(view).draw); strings.Count(screen, "has left") != 1 {
			t.Errorf("only the opponent has left:\n%s", screen)
		}
	}
}

func TestLongChatAndAFaultStayInsideTheCard(t *testing.T) {
	view := matchView(battle.MatchOver)
	view.Result, view.Err = battle.Result{Winner: battle.NoWinner, Reason: battle.Faulted}, errors.New(strings.Repeat("false checksum ", 40))
	for i := range 20 {
		view.Chat = append(view.Chat, battle.ChatLine{Text: fmt.Sprint(strings.Repeat("word ", 58), "end", i)})
	}
	wantShown(t, sceneOf(view), "No winner", "false checksum", "end19", "Q Quit", "╰─", "ping 24 ms")
}

func TestAPausedGameOffersOnlyToResume(t *testing.T) {
	view := matchView(battle.Playing)
	view.Link.Remote = false
	wantShown(t, sceneOf(view), "P Pause", "not: Resume")
	view.Phase = battle.Paused
	wantShown(t, sceneOf(view), "P Resume", "not: P Pause")
}

func TestLostLinkShowsANotice(t *testing.T) {
	view := matchView(battle.Stalled)
	view.Link.Lost, view.Link.Silence = true, 12*time.Second
	wantShown(t, sceneOf(view), "Waiting for Bo", "within 48 s", "no connection for 12 s")
	view.Watching, view.Link.Lost, view.Link.Silence = true, false, 0
	wantShown(t, sceneOf(view), "Waiting for the players", "not: within")
}

func TestWordsFitTheirPlacesInEveryLanguage(t *testing.T) {
	for _, lang := range i18n.All() {
		for key, text := range lang.Area("well") {
			room := canvas.Width * canvas.Height
			switch group := strings.Split(key, ".")[1]; {
			case key == "well.call.perfect", key == "well.label.time":
			case group == "label" || group == "call":
				room = panelWidth
			case group == "control":
				room = 16
			}
			if text = strings.ReplaceAll(text, "{count}", "12"); tui.Width(text) > room {
				t.Errorf("%s in %s, %q, is wider than %d", key, lang, text, room)
			}
		}
		s := sceneOf(matchView(battle.Playing))
		s.WatchCommand = "duel tetris watch 192.168.100.200:10001 --code 3FD-9QA-W2T"
		help := strings.Split(shown(trueColour, lang, func(p *painter) { s.drawHelp(p, false) }), "\n")
		if strings.Trim(help[canvas.Height-3], "│ ") != "" {
			t.Errorf("the help in %s runs into its last rows:\n%s", lang, strings.Join(help, "\n"))
		}
	}
}

func TestCellsAreDistinctInEveryTheme(t *testing.T) {
	// look is what the eye gets from a tile: a blank one has only its background.
	look := func(t tile) tile {
		if t.left == ' ' && t.right == ' ' {
			t.style.Fg = 0
		}
		return t
	}
	for name, caps := range terminals {
		for _, palette := range prefs.Palettes() {
			th := newTheme(caps, palette)
			faces := map[tile]bool{}
			for kind := tetris.I; kind < tetris.Garbage; kind++ {
				faces[look(th.blocks[kind].covered)] = true
				four := map[tile]bool{}
				for _, t := range []tile{th.empty, th.ghosts[kind], th.blocks[kind].covered, th.blocks[tetris.Garbage].covered} {
					four[look(t)] = true
				}
				if len(four) != 4 {
					t.Errorf("%s, %s: an empty cell, garbage, %v and its ghost have %d looks", name, palette, kind, len(four))
				}
			}
			if caps.Colors > 0 && palette != prefs.Mono && len(faces) != 7 {
				t.Errorf("%s, %s: the pieces have %d colours", name, palette, len(faces))
			}
		}
	}
}

func TestMovingAFallingPieceTakesAtMost150Bytes(t *testing.T) {
	for name, caps := range terminals {
		worst := 0
		for kind := tetris.I; kind < tetris.Garbage; kind++ {
			for turns := range 4 {
				view := matchView(battle.Playing)
				w := &view.Sides[battle.Host].Well
				*w = wellWith(nil, kind)
				play(w, tetris.Down, tetris.Down, tetris.Down, tetris.Down, tetris.Down)
				for range turns {
					w.Apply(tetris.Clockwise)
				}
				p := blankPainter(caps, i18n.English)
				frame(p, sceneOf(view).draw)
				w.AdvanceTo(w.NextChange())
				frame(p, sceneOf(view).draw)
				for _, move := range []tetris.Action{tetris.Left, tetris.Left, tetris.Right, tetris.Right} {
					w.Apply(move)
					worst = max(worst, len(frame(p, sceneOf(view).draw)))
				}
			}
		}
		if worst == 0 || worst > 150 {
			t.Errorf("%s: the largest move takes %d bytes", name, worst)
		}
	}
}

func TestAmendedFrameIsTheWholeFrame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	moves := []tetris.Action{tetris.Left, tetris.Right, tetris.FarLeft, tetris.FarRight, tetris.Clockwise, tetris.Anticlockwise, tetris.Flip}
	view, p := matchView(battle.Playing), blankPainter(trueColour, i18n.English)
	for w := &view.Sides[battle.Host].Well; !w.ToppedOut(); w.Apply(tetris.HardDrop) {
		frame(p, sceneOf(view).draw)
		for range 10 {
			piece, ghost := w.Piece(), w.Ghost()
			w.Apply(moves[random.IntN(len(moves))])
			p.movePiece(0, w, piece, ghost)
			p.Flush()
			if missed := frame(p, sceneOf(view).draw); len(missed) > 0 {
				t.Fatalf("moving %+v to %+v missed %q", piece, w.Piece(), missed)
			}
		}
	}
}

func BenchmarkFrame(b *testing.B) {
	view := matchView(battle.Playing)
	s, p := sceneOf(view), blankPainter(trueColour, i18n.English)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		view.Sides[battle.Host].Well.Apply(tetris.Left + tetris.Action(i%2))
		s.update(view)
		frame(p, s.draw)
	}
}

package boardtui

import (
	"cmp"

	"github.com/duel/duel/internal/tui"
	"github.com/duel/duel/internal/xiangqi/seat"
	"github.com/duel/duel/internal/xiangqi/words"
	"github.com/duel/duel/xiangqi"
)

const (
	minWidth, minHeight          = 80, 24
	minPanelWidth, maxPanelWidth = 34, 44
	panelGap                     = 2
	footerRows                   = 2
)

// layout is where the parts of the screen go.
type layout struct{ board, panel, prompt, keys tui.Rect }

func layOut(screen tui.Rect) layout {
	screen = screen.Inset(1, 0)
	w, h := BoardSize(screen.W-panelGap-minPanelWidth, screen.H-footerRows)
	all := screen.Center(w+panelGap+maxPanelWidth, h+footerRows)
	return layout{
		board:  tui.Rect{X: all.X, Y: all.Y, W: w, H: h},
		panel:  tui.Rect{X: all.X + w + panelGap, Y: all.Y, W: all.W - w - panelGap, H: h},
		prompt: all.Row(h),
		keys:   all.Row(h + 1),
	}
}

// beginFrame names the window and clears it. It reports false if the window is too small to draw on.
func (m *match) beginFrame(title string) bool {
	s := m.screen
	m.spots.Reset()
	if title += " - duel"; title != m.title {
		m.title = title
		s.SetTitle(s.Caps.Fold(title))
	}
	if m.hidden = s.TooSmall(minWidth, minHeight, m.t("terminal.too_small", "width", minWidth, "height", minHeight)); m.hidden {
		return false
	}
	s.Fill(' ', m.skin.Text)
	s.HideCursor()
	return true
}

func (m *match) draw() {
	s := m.screen
	defer s.Show()
	if !m.beginFrame(m.view.Status) {
		return
	}
	places := layOut(s.Bounds())
	scene := m.scene()
	m.board.Draw(s, places.board, m.skin, scene)
	m.drawPanel(places.panel, scene.Bottom)
	m.drawPrompt(places.prompt, scene)
	m.shortcuts().Draw(s, places.keys, m.skin.Theme, &m.spots)
	if m.cover != nil {
		m.cover.draw()
	}
}

func (m *match) drawPrompt(row tui.Rect, scene Scene) {
	s := m.screen
	label, input, hint := "terminal.prompt.move", &m.typed, "terminal.prompt.move_hint"
	if m.chat.open {
		label, input, hint = "terminal.prompt.say", &m.chat.line, "terminal.prompt.say_hint"
	} else if !m.seated() {
		return
	}
	x := s.Text(row.X, row.Y, m.skin.Faint, m.t(label)+" › ")
	field := tui.Rect{X: x, Y: row.Y, W: row.X + row.W - x, H: 1}
	input.Draw(s, field, m.skin.Strong, m.cover == nil)
	if input.Text() != "" {
		return
	}
	text := m.t(hint)
	if point, pointing := m.board.Pointing(); pointing && !m.chat.open {
		text = point.String()
		if piece, occupied := scene.Pieces.At(point); occupied {
			text += "  " + words.Piece(m.skin.Lang, piece)
		}
	}
	s.Left(field.Inset(1, 0), m.skin.Faint, text)
}

// scene is the present position, or the earlier one that the player is looking at.
func (m *match) scene() Scene {
	v := &m.view
	shown := len(v.Moves) - m.back
	scene := Scene{Bottom: sideOf(v.Bottom), Side: sideOf(v.Side), Check: v.Check != ""}
	if m.turned {
		scene.Bottom = scene.Bottom.Other()
	}
	fen := v.StartFEN
	if shown > 0 {
		ply := v.Moves[shown-1]
		fen, scene.Last = ply.FEN, moveOf(&ply.Step)
	}
	if m.back > 0 {
		scene.Pieces, _ = xiangqi.ParseSetup(fen)
		scene.Check = shown > 0 && v.Moves[shown-1].Check
		return scene
	}
	scene.Pieces, _ = xiangqi.ParseSetup(v.FEN)
	scene.Movable = v.Allows(seat.Move) || v.Allows(seat.Premove)
	scene.Planned, scene.Losing = moveOf(cmp.Or(v.Premove, v.Hint)), v.Losing
	for from, targets := range v.Legal {
		for _, to := range targets {
			if move := moveOf(&seat.Step{From: from, To: to}); move != nil {
				scene.Legal = append(scene.Legal, *move)
			}
		}
	}
	if pending := moveOf(v.Pending); pending != nil {
		scene.shift(*pending)
		scene.Last, scene.Check = pending, false
	}
	return scene
}

func sideOf(name string) xiangqi.Side {
	if name == xiangqi.Black.String() {
		return xiangqi.Black
	}
	return xiangqi.Red
}

func moveOf(step *seat.Step) *xiangqi.Move {
	if step == nil {
		return nil
	}
	move, err := xiangqi.ParseMove(step.From + step.To)
	if err != nil {
		return nil
	}
	return &move
}

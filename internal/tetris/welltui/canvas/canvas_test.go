package canvas

import (
	"image/color"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"pgregory.net/rapid"
)

func sameColour(want Colour, got color.Color) bool {
	if want == 0 || got == nil {
		return want == 0 && got == nil
	}
	var expected color.Color = ansi.IndexedColor(want)
	if want&direct != 0 {
		expected = color.RGBA{uint8(want >> 16), uint8(want >> 8), uint8(want), 255}
	}
	return color.RGBAModel.Convert(expected) == color.RGBAModel.Convert(got)
}

func shows(got *uv.Cell, want cell) bool {
	if got.Content != string(want.glyph) || !sameColour(want.style.Bg, got.Style.Bg) ||
		(got.Style.Attrs&uv.AttrReverse != 0) != (want.style.Attr&Reverse != 0) {
		return false
	}
	return want.inkless() || sameColour(want.style.Fg, got.Style.Fg) && (got.Style.Attrs&uv.AttrBold != 0) == (want.style.Attr&Bold != 0)
}

func TestTerminalShowsEachFrameExactly(t *testing.T) {
	colours := rapid.SampledFrom([]Colour{0, Index(1), Index(7), Index(200), RGB(0x102030), RGB(0xffeedd)})
	styles := rapid.Custom(func(t *rapid.T) Style {
		return Style{colours.Draw(t, "fg"), colours.Draw(t, "bg"), Attr(rapid.IntRange(0, 3).Draw(t, "attr"))}
	})
	texts := rapid.SampledFrom([]string{"a", "  ", "▔▔ ·", "汉字", "x汉 y", "Việt"})
	rapid.Check(t, func(t *rapid.T) {
		const margin = 2
		var c Canvas
		terminal := vt.NewEmulator(Width+2*margin, Height+2*margin)
		page := styles.Draw(t, "page")
		c.Reset(terminal.Width(), terminal.Height(), page)
		for range 4 {
			c.Clear(page)
			for range rapid.IntRange(0, 12).Draw(t, "texts") {
				x := rapid.OneOf(rapid.IntRange(-2, 6), rapid.IntRange(Width-4, Width)).Draw(t, "x")
				c.Text(x, rapid.IntRange(-1, 1).Draw(t, "y"), texts.Draw(t, "text"), styles.Draw(t, "style"))
			}
			_, _ = terminal.Write(c.Flush())
			for y := range 3 {
				for x, want := range c.next[y] {
					if got := terminal.CellAt(x+margin, y+margin); want.glyph != tail && !shows(got, want) {
						t.Fatalf("at %d, %d the terminal shows %+v, want %q in %+v", x, y, got, want.glyph, want.style)
					}
				}
			}
		}
	})
}

func TestUnchangedFrameWritesNothing(t *testing.T) {
	var c Canvas
	c.Reset(Width, Height, Style{})
	for i := range 2 {
		c.Clear(Style{})
		c.Text(3, 3, "same", Style{Fg: Index(2)})
		if written := len(c.Flush()) > 0; written != (i == 0) {
			t.Errorf("frame %d: written is %v", i, written)
		}
	}
}

func TestTextKeepsClustersAndDropsControls(t *testing.T) {
	var c Canvas
	c.Reset(Width, Height, Style{})
	c.Clear(Style{})
	end := c.Text(0, 0, "กิ\a\x1b!", Style{})
	if out := string(c.Flush()); end != 2 || !strings.Contains(out, "กิ") || strings.Contains(out, "\a") || strings.Contains(out, "\x1b!") {
		t.Errorf("ended at column %d with %q", end, strings.TrimLeft(out[len(out)-40:], " "))
	}
}

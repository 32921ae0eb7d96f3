package record

import (
	"errors"
	"io"
	"strconv"
	"strings"
)

// pgnFile reads PGN and pasted move lists, which are PGN with everything optional left out.
type pgnFile struct {
	source *textSource
	// carried is the text, already taken from the source, with which the next game begins.
	carried string
	// prose is the loose text since the last token. What follows shows whether it is commentary on
	// this game or a heading for the next.
	prose []string
	// hadResult is whether the last game closed with its result, as this one then should.
	hadResult bool

	*pgnGame
	bytes int
}

// The WXF's own text files put these around the moves.
const wxfStart, wxfEnd = "START{", "END"

// maxProseLines is how many loose lines are held back; earlier ones can only be commentary.
const maxProseLines = 200

func (f *pgnFile) next() (*Game, error) {
	f.pgnGame, f.bytes = newPGNGame(), 0
	for f.failure == nil {
		line := f.carried
		if f.carried = ""; line == "" {
			var ok bool
			if line, ok = f.nextLine(); !ok {
				return f.endOfInput()
			}
		}
		f.line = f.source.line
		if f.readLine(line); f.carried != "" {
			break
		}
	}
	f.hadResult = f.stage == afterResult
	return f.close()
}

func (f *pgnFile) nextLine() (string, bool) {
	line, ok := f.source.nextLine()
	if f.bytes += len(line) + 1; f.bytes > MaxGameBytes {
		f.fail(GameTooLarge)
		return "", false
	}
	return line, ok
}

func (f *pgnFile) endOfInput() (*Game, error) {
	if f.failure != nil {
		return nil, f.failure
	}
	err := f.source.err()
	if !errors.Is(err, io.EOF) || f.stage == inHeader && len(f.Tags) == 0 {
		return nil, err
	}
	f.keepProse()
	if f.stage != afterResult {
		// Some programs write no result after the moves, so its absence proves nothing alone.
		plies, _ := strconv.Atoi(f.Tags.Get("PlyCount"))
		if f.number > 0 || plies > f.mainPlies || f.hadResult && f.Tags.Get("Result") != "" {
			f.cutOff()
		}
	}
	return f.close()
}

// readLine sets carried if it comes to the start of the next game.
func (f *pgnFile) readLine(line string) {
	t, rest := cutToken(line)
	if (t.kind == wordToken || t.kind == endOfLine) && (f.readBrokenTag(line) || f.readProse(t, line)) {
		return
	}
	for ; t.kind != endOfLine && f.failure == nil; t, rest = cutToken(line) {
		switch {
		case t.kind == tagToken && (f.stage != inHeader || f.isRepeated(t.text)):
			f.carried = line
			return
		case t.kind == tagToken:
			f.prose, f.tagged = nil, true // A title above the tags is not part of the game.
			f.addTag(t.text, t.value)
			line = rest
		case t.kind == braceToken:
			line = f.readComment(rest, t.text != "{")
		case t.kind == semicolonToken:
			line = f.readLineComment(rest)
		case f.stage != inMoves:
			line = f.readOutsideMoves(t, line)
		case t.kind == numberToken && f.startsAgain(t.number, rest):
			f.carried = line
			return
		default:
			line = f.readMoveText(t, rest)
		}
	}
}

// readProse reports whether a line among the moves is something else.
func (f *pgnFile) readProse(first token, line string) bool {
	if f.stage != inMoves {
		return false
	}
	if f.labelled {
		if moves, ok := afterLabel(line); ok && takeCensus(moves).first.kind != wordToken {
			f.readLine(moves)
			return true
		}
	}
	if !isProse(first, line) {
		return false
	}
	switch _, _, hasFEN := cutFEN(line); {
	case hasFEN:
		f.carried = line
	case isDigits(strings.TrimSpace(line)) && f.following() == "":
		f.cutOff()
	default:
		f.addProse(line)
	}
	return true
}

func (f *pgnFile) readMoveText(t token, rest string) string {
	f.keepProse()
	switch t.kind {
	case openToken:
		if aside, after, ok := cutAside(rest); ok {
			f.addComment(aside)
			return after
		}
	case wordToken:
		if t.text == wxfEnd {
			t = token{kind: resultToken}
		} else if next, _ := cutToken(rest); next.kind == endOfLine && f.following() == "" && resemblesMove(t.text) {
			f.cutOff()
			return ""
		}
	}
	f.accept(t)
	return rest
}

// following returns the start of the text after the current line, or "" if that is blank.
func (f *pgnFile) following() string {
	for piece := range f.source.ahead(pieceBytes) {
		if piece = strings.TrimSpace(piece); piece != "" {
			return piece
		}
	}
	return ""
}

func (f *pgnFile) addProse(line string) {
	if len(f.prose) == maxProseLines {
		f.keepProse()
	}
	f.prose = append(f.prose, strings.TrimSpace(line))
}

// keepProse makes the loose text a comment, unless it follows the result, as advertising does.
func (f *pgnFile) keepProse() {
	if f.stage != afterResult {
		for _, line := range f.prose {
			f.addComment(line)
		}
	}
	f.prose = f.prose[:0]
}

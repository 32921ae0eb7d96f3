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
	if f.stage != inMoves || !isProse(first, line) {
		return false
	}
	switch _, _, hasFEN := cutFEN(line); {
	case hasFEN:
		f.carried = line
	case isDigits(strings.TrimSpace(line)) && !f.moreFollows():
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
		} else if next, _ := cutToken(rest); next.kind == endOfLine && !f.moreFollows() && resemblesMove(t.text) {
			f.cutOff()
			return ""
		}
	}
	f.accept(t)
	return rest
}

// moreFollows reports whether any text comes after the current line.
func (f *pgnFile) moreFollows() bool {
	for piece := range f.source.ahead(pieceBytes) {
		if strings.TrimSpace(piece) != "" {
			return true
		}
	}
	return false
}

// isRepeated finds the start of a game after one that has only tags.
func (f *pgnFile) isRepeated(name string) bool {
	at := f.Tags.index(name)
	return at == 0 || at > 0 && (name == "Game" || name == "Event")
}

// readOutsideMoves takes what is neither tag nor comment, before the moves or after the result.
func (f *pgnFile) readOutsideMoves(first token, line string) string {
	if first.kind == resultToken && f.stage == inHeader && len(f.Tags) > 0 {
		f.beginMoves()
		return line
	}
	fen, moves, hasFEN := cutFEN(line)
	if !hasFEN {
		var opens bool
		if moves, opens = strings.CutPrefix(strings.TrimSpace(line), wxfStart); !opens {
			moves, opens = opensMoves(line, f.tagged && f.stage == inHeader)
		}
		if !opens {
			f.addProse(line)
			return ""
		}
	}
	if f.stage == afterResult || hasFEN && f.Tags.index("FEN") >= 0 {
		f.carried = line
		return ""
	}
	if hasFEN {
		f.tag("FEN", fen)
		return moves
	}
	if before, found := strings.CutSuffix(line, moves); found && !strings.Contains(before, wxfStart) && takeCensus(before).words > 0 {
		f.addProse(before)
	}
	f.beginMoves()
	return moves
}

// readBrokenTag reports whether the line is the start of a tag, with no end.
func (f *pgnFile) readBrokenTag(line string) bool {
	rest, opens := cutMark(line, '[')
	if !opens {
		return false
	}
	isLast := !strings.Contains(rest, "]") && !f.moreFollows()
	if !isLast && !opensTag(line) {
		return false
	}
	switch {
	case f.stage != inHeader:
		f.carried = line
	case isLast:
		f.tag("Game", "Chinese Chess")
		f.cutOff()
	default:
		f.warn(nil, Fault{Cause: Damaged, Text: excerpt(strings.TrimSpace(line))})
	}
	return true
}

// beginMoves takes what it can for tags from the prose above a game that has none.
func (f *pgnFile) beginMoves() {
	if !f.tagged {
		var loose []string
		for _, line := range f.prose {
			if tag, ok := cutLabel(line); ok {
				f.tag(tag.Name, tag.Value)
			} else {
				loose = append(loose, line)
			}
		}
		if len(loose) > 0 && f.Tags.index("Title") < 0 {
			f.tag("Title", loose[0])
			loose = loose[1:]
		}
		f.prose = loose
	}
	f.keepProse()
	for rest := f.begin(); rest != "" && f.failure == nil; {
		var t token
		if t, rest = cutToken(rest); t.kind == tagToken {
			break
		}
		f.accept(t)
	}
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

package xiangqi

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/duel/duel/internal/xiangqi/board"
)

// fenLetters are each side's letters, in the order of Kind.
var fenLetters = [...]string{Red: "KABNRCP", Black: "kabnrcp"}

// otherLetters turns the other common letters for horse and elephant into ours.
var otherLetters = strings.NewReplacer("H", "N", "E", "B", "h", "n", "e", "b")

// ParseSetup reads FEN without checking the position. It takes H and E for
// horse and elephant, and r for Red to move. The fields after the board may be
// missing, from the end; so may the two dashes before the counters. The error
// is a *[FENError].
func ParseSetup(fen string) (Setup, error) {
	s := Setup{MoveNumber: 1}
	if err := s.read(strings.Fields(strings.TrimPrefix(fen, "\ufeff"))); err != nil {
		return Setup{}, err
	}
	return s, nil
}

func (s *Setup) read(fields []string) error {
	if len(fields) == 0 {
		return &FENError{Problem: FENEmpty}
	}
	rows := strings.Split(otherLetters.Replace(fields[0]), "/")
	if len(rows) != board.Ranks {
		return &FENError{Problem: FENRankCount, Count: len(rows)}
	}
	for i, row := range rows {
		if err := s.readRank(board.Ranks-1-i, row); err != nil {
			return err
		}
	}
	if len(fields) == 1 {
		return nil
	}
	switch fields[1] {
	case "w", "r", "W", "R":
	case "b", "B":
		s.Turn = Black
	default:
		return &FENError{Problem: FENTurn, Text: fields[1]}
	}
	return s.readCounters(fields[2:])
}

func (s *Setup) readRank(rank int, row string) error {
	file := 0
	for _, c := range row {
		if c >= '1' && c <= '9' {
			file += int(c - '0')
			continue
		}
		side := Red
		if c >= 'a' {
			side = Black
		}
		kind := strings.IndexRune(fenLetters[side], c)
		if kind < 0 {
			return &FENError{Problem: FENLetter, Text: string(c), Rank: rank}
		}
		s.Put(PointAt(file, rank), Piece{side, Kind(kind)})
		file++
	}
	if file != board.Files {
		return &FENError{Problem: FENRankLength, Rank: rank, Count: file}
	}
	return nil
}

func (s *Setup) readCounters(fields []string) error {
	for len(fields) > 0 && fields[0] == "-" {
		fields = fields[1:]
	}
	counters := [...]*int{&s.QuietPlies, &s.MoveNumber}
	for i, field := range fields {
		if i == len(counters) {
			return &FENError{Problem: FENExtraField, Text: field}
		}
		n, err := strconv.Atoi(field)
		if err != nil || n < 0 || n > maxCounter {
			return &FENError{Problem: FENCounter, Text: field}
		}
		*counters[i] = n
	}
	s.QuietPlies, s.MoveNumber = s.counters()
	return nil
}

// FEN writes the set-up with all six fields.
func (s Setup) FEN() string {
	text := make([]byte, 0, 128)
	for rank := board.Ranks - 1; rank >= 0; rank-- {
		for file := range board.Files {
			if piece, ok := unpack(s.cells[PointAt(file, rank)]); ok {
				text = append(text, fenLetters[piece.Side][piece.Kind])
			} else if last := len(text) - 1; file > 0 && text[last] <= '9' {
				text[last]++
			} else {
				text = append(text, '1')
			}
		}
		if rank > 0 {
			text = append(text, '/')
		}
	}
	turn := 'w'
	if s.Turn == Black {
		turn = 'b'
	}
	quietPlies, moveNumber := s.counters()
	return string(fmt.Appendf(text, " %c - - %d %d", turn, quietPlies, moveNumber))
}

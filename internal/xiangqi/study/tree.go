package study

import (
	"slices"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/plain"
	"github.com/duel/duel/internal/xiangqi/coach"
	"github.com/duel/duel/xiangqi/notation"
	"github.com/duel/duel/xiangqi/record"
)

func (s *sheet) node() *record.Node { return s.line[s.at] }

// follow shows a node, in the line that goes on from it.
func (s *sheet) follow(node *record.Node) {
	end := node.End()
	s.line, s.at = make([]*record.Node, end.Ply()+1), node.Ply()
	for ; end != nil; end = end.Parent() {
		s.line[end.Ply()] = end
	}
}

// navigate reports whether the intent was one that only looks.
func (s *Study) navigate(intent Intent) bool {
	within := func(ply int) int { return max(0, min(ply, len(s.line)-1)) }
	switch intent.Action {
	case Step:
		s.at = within(s.at + max(-s.at, min(intent.Number, len(s.line))))
	case Go:
		s.at = within(intent.Number)
	case Main:
		s.follow(s.game.Root())
		s.at = within(intent.Number)
	case Branch:
		if children := s.line[within(intent.Number-1)].Children(); intent.Index >= 0 && intent.Index < len(children) {
			s.follow(children[intent.Index])
		}
	case Switch:
		if s.at > 0 {
			siblings := s.node().Parent().Children()
			count := len(siblings)
			s.follow(siblings[(slices.Index(siblings, s.node())+intent.Number%count+count)%count])
		}
	case Rejoin:
		fork := min(s.at, s.fork()-1)
		s.follow(s.game.Root())
		s.at = fork
	case NextMistake:
		s.nextMistake()
	default:
		return false
	}
	return true
}

// fork is the first ply of the line that is off the main line, or the line's length.
func (s *sheet) fork() int {
	for ply, node := range s.line[1:] {
		if node.Parent().Next() != node {
			return ply + 1
		}
	}
	return len(s.line)
}

func (s *Study) nextMistake() {
	main := coach.MainLine(s.game)
	from := min(s.at, s.fork())
	for i := range main {
		node := main[(from+1+i)%len(main)]
		if note, _ := coach.Read(node); note.Verdict != "" && !s.inMatch {
			s.follow(node)
			return
		}
	}
	s.tell("study.no_mistakes")
}

func (s *Study) edit(intent Intent) error {
	switch intent.Action {
	case Move:
		return s.play(intent.Text)
	case Promote:
		if !s.node().Promote() {
			return i18n.Errorf("study.refused.main_line")
		}
		s.unsaved = true
		return nil
	case Delete:
		return s.delete(intent.Sure)
	case Comment:
		return s.comment(intent.Text)
	case Analyse:
		return s.analyse()
	case Put, Turn, Done, Cancel:
		return i18n.Errorf("study.refused.no_setup")
	}
	return i18n.Errorf("study.refused.unknown", "action", plain.Name(string(intent.Action)))
}

func (s *sheet) play(text string) error {
	move, err := notation.Parse(s.node().Position(), text)
	if err != nil {
		return err
	}
	if s.at+1 < len(s.line) && s.line[s.at+1].Move() == move {
		s.at++
		return nil
	}
	known := len(s.node().Children())
	next, err := s.node().Play(move)
	if err != nil {
		return err
	}
	s.unsaved = s.unsaved || len(s.node().Children()) > known
	s.follow(next)
	return nil
}

// delete asks first, unless all that goes is one bare move.
func (s *Study) delete(sure bool) error {
	node := s.node()
	if s.at == 0 {
		return i18n.Errorf("study.refused.no_move")
	}
	if !sure && (node.Next() != nil || coach.Prose(node) != "") {
		moves := 1
		for range node.Descendants() {
			moves++
		}
		return &Doubt{Message: i18n.Msg("study.ask.delete", "count", moves)}
	}
	if s.analysis != nil && slices.Contains(s.analysis.line, node) {
		s.stopAnalysis()
	}
	node.Remove()
	s.follow(node.Parent())
	s.unsaved = true
	return nil
}

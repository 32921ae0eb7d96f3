package study_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/profile"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/xiangqi/journal"
	"github.com/duel/duel/internal/xiangqi/study"
	"github.com/duel/duel/xiangqi"
	"github.com/duel/duel/xiangqi/notation"
)

func begin(t *testing.T) *study.Study {
	t.Helper()
	s := study.Begin(study.Options{Folder: journal.In(profile.At(t.TempDir()))})
	t.Cleanup(func() { _, _ = s.Close() })
	return s
}

func settled(s *study.Study) study.View {
	for {
		view, changed := s.View(i18n.English, notation.WXF)
		if !view.Busy() {
			return view
		}
		<-changed
	}
}

func TestAnyIntentsLeaveATrueViewAndNoChangeUnflagged(t *testing.T) {
	actions := []study.Action{
		study.Step, study.Go, study.Main, study.Branch, study.Switch, study.Rejoin, study.NextMistake,
		study.Move, study.Move, study.Move, study.Move, study.Promote, study.Delete, study.Comment, study.Pick,
	}
	for seed := range uint64(20) {
		random, s := rand.New(rand.NewPCG(seed, 0)), begin(t)
		clean := s.PGN()
		for range 150 {
			intent := study.Intent{Action: actions[random.IntN(len(actions))], Number: random.IntN(9) - 3, Index: random.IntN(4) - 1, Sure: random.IntN(4) == 0}
			if legal := settled(s).Legal; len(legal) > 0 {
				intent.Text = legal[random.IntN(min(3, len(legal)))].String()
			}
			_ = s.Send(intent)

			view, position := settled(s), xiangqi.Start()
			for _, ply := range view.Line[:view.At] {
				position, _ = position.Play(ply.Move)
			}
			if position.FEN() != view.FEN || !view.Unsaved && !bytes.Equal(s.PGN(), clean) {
				t.Fatalf("seed %d, after %+v: the line leads to %v, and the view is %+v", seed, intent, position, view)
			}
		}
	}
}

func TestTheCoachIsSilentDuringAMatch(t *testing.T) {
	s := begin(t)
	if err := s.Load("", []byte("{[%eval 0.20]} 1. h2h9 {[%eval -4.00] [%blunder h2e2]} *"), false); err != nil {
		t.Fatal(err)
	}
	if coach := settled(s).Coach; len(coach.Report) != 2 || coach.Better == nil {
		t.Fatalf("before the match the coach says %+v", coach)
	}
	var hush study.Hush
	hush.Cover(s)
	hush.Match(true)
	err := s.Send(study.Intent{Action: study.Analyse})
	if coach := settled(s).Coach; err == nil || len(coach.Report) > 0 || coach.Better != nil || coach.Eval != "" {
		t.Errorf("during the match the coach says %+v, and the error is %v", coach, err)
	}
}

func TestEveryStudyIsSilentUntilTheLastMatchAgainstAPersonEnds(t *testing.T) {
	var hush study.Hush
	first, second := begin(t), begin(t)
	want := func(when string, silent bool) {
		t.Helper()
		if a, b := settled(first).Coach.Silent, settled(second).Coach.Silent; a != silent || b != silent {
			t.Errorf("%s: the coaches' silence is %v and %v", when, a, b)
		}
	}
	hush.Cover(first)
	earlier := hush.Match(true)
	hush.Cover(second)
	want("a study opened during a match", true)
	later, computer := hush.Match(true), hush.Match(false)
	earlier()
	earlier()
	want("one match of two has ended", true)
	later()
	want("only the computer is left", false)
	computer()
	want("all have ended", false)
}

func TestRealRecordsArePickedAsTheyWereRead(t *testing.T) {
	s, open := begin(t), ""
	number := 0
	for _, row := range testkit.Table(t, "xiangqi/records/expected.tsv") {
		if number++; row["file"] != open {
			open, number = row["file"], 1
			content, err := os.ReadFile(testkit.Data(t, "xiangqi/records/"+open))
			if err != nil || s.Load(open, content, true) != nil {
				t.Fatalf("%s does not load: %v", open, err)
			}
			settled(s)
		}
		if err := s.Send(study.Intent{Action: study.Pick, Number: number}); err != nil {
			t.Fatalf("%s, game %d: %v", open, number, err)
		}
		_ = s.Send(study.Intent{Action: study.Step, Number: 1 << 20})
		view := settled(s)
		if row["legal"] == "yes" && !strings.HasPrefix(view.FEN, row["final_fen"]) || row["legal"] == "no" && len(view.Warnings) == 0 {
			t.Errorf("%s, game %d ends at %s with the warnings %q, want %s", open, number, view.FEN, view.Warnings, row["final_fen"])
		}
	}
}

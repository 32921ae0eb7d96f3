package web

import (
	"net/http"
	"sync"

	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/web"
	"github.com/duel/duel/internal/xiangqi/engine"
	"github.com/duel/duel/internal/xiangqi/study/puzzle"
	"github.com/duel/duel/internal/xiangqi/study/puzzle/progress"
	"github.com/duel/duel/internal/xiangqi/study/puzzle/starter"
)

// starterPuzzles serves the puzzles that come with duel, a set for each grade.
type starterPuzzles struct {
	progress puzzle.Progress
	mayHelp  func() error

	mu       sync.Mutex // It guards trainers, which has the grades that have been opened.
	trainers map[string]*puzzle.Trainer
}

// puzzleSet is how far the user has come in a grade.
type puzzleSet struct {
	ID     string `json:"id"`
	Title  string `json:"title"`
	Total  int    `json:"total"`
	Solved int    `json:"solved"`
}

// ShowStarterPuzzles is for a server that shows no study. They are refused while mayHelp returns an error.
func (s *Server) ShowStarterPuzzles(owner profile.Profile, mayHelp func() error) {
	p := &starterPuzzles{progress: progress.In(owner), mayHelp: mayHelp, trainers: map[string]*puzzle.Trainer{}}
	s.mux.HandleFunc("GET /puzzles/sets", p.list)
	s.mux.Handle("POST /puzzles/intent", puzzleHandler(p.trainerOf))
}

func (p *starterPuzzles) list(w http.ResponseWriter, r *http.Request) {
	statuses, _ := p.progress.Statuses(r.Context()) // A trainer says why progress is not kept.
	var sets []puzzleSet
	for _, grade := range starter.Grades {
		puzzles := starter.Puzzles(grade.Name)
		set := puzzleSet{ID: grade.Name, Title: web.LangOf(r).T("puzzle.grade." + grade.Name), Total: len(puzzles)}
		for _, one := range puzzles {
			if statuses[one.ID()] == puzzle.Solved {
				set.Solved++
			}
		}
		sets = append(sets, set)
	}
	web.WriteReply(w, r, sets, nil)
}

func (p *starterPuzzles) trainerOf(r *http.Request) (*puzzle.Trainer, error) {
	if err := p.mayHelp(); err != nil {
		return nil, err
	}
	grade := r.URL.Query().Get("set")
	p.mu.Lock()
	defer p.mu.Unlock()
	if trainer, found := p.trainers[grade]; found {
		return trainer, nil
	}
	trainer, err := puzzle.NewTrainer(r.Context(), starter.Puzzles(grade), engine.New(0), p.progress)
	if err == nil {
		p.trainers[grade] = trainer
	}
	return trainer, err
}

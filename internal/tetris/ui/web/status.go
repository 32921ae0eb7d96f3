package web

import (
	"time"

	"github.com/duel/duel/internal/net/invitation"
	"github.com/duel/duel/internal/net/transport"
	"github.com/duel/duel/internal/text/i18n"
)

// status is what the page shows, and only the program knows.
type status struct {
	Invitation *Invitation `json:"invitation,omitempty"`
	File       string      `json:"file,omitempty"`    // the last replay
	History    []pastBest  `json:"history,omitempty"` // the newest first
	NewBest    bool        `json:"new_best,omitempty"`
	Problem    string      `json:"problem,omitempty"`
	// Path is how the other player is reached, in a game across the internet.
	Path transport.PathKind `json:"path,omitempty"`
}

// pastBest is a result that was the personal best when it was set.
type pastBest struct {
	Result string    `json:"result"`
	Set    time.Time `json:"set,omitzero"`
}

// Invitation is how friends get in, in words.
type Invitation struct {
	Heading      string   `json:"heading"`
	Command      string   `json:"command"`
	Link         string   `json:"link"`
	Hint         string   `json:"hint"`
	Notes        []string `json:"notes,omitempty"`
	WatchCommand string   `json:"watch_command"`
	WatchLink    string   `json:"watch_link"`
}

// InvitationOf words an invitation for the page.
func InvitationOf(from invitation.Invitation, lang i18n.Lang) Invitation {
	card := from.Card(lang)
	return Invitation{
		Heading: from.Heading(lang), Command: card.Command.Text, Link: card.Link, Hint: card.Hint, Notes: card.Notes,
		WatchCommand: from.Command(transport.Spectator), WatchLink: from.Link(transport.Spectator),
	}
}

func (s *status) report(err error, lang i18n.Lang) {
	if err != nil {
		s.Problem = lang.Error(err)
	}
}

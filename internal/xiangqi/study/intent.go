package study

import (
	"github.com/duel/duel/internal/i18n"
	"github.com/duel/duel/internal/xiangqi/engine"
	"github.com/duel/duel/internal/xiangqi/seat"
)

// Action is the kind of an [Intent].
type Action string

// The actions that look through a game. The line on show stays the same until another is chosen.
const (
	// Step goes Number plies on, or back if it is negative, and Go to the ply Number. Both stop at the line's ends.
	Step Action = "step"
	Go   Action = "go"
	// Main goes to the ply Number of the main line, and Branch to the continuation Index at the ply Number.
	Main   Action = "main"
	Branch Action = "branch"
	// Switch swaps the last move for the alternative that is Number places further down.
	Switch Action = "switch"
	// Rejoin goes to where the variation left the main line.
	Rejoin Action = "rejoin"
	// NextMistake goes to the next move that the coach has marked, and from the last to the first.
	NextMistake Action = "mistake"
)

// The actions that change a game.
const (
	// Move plays Text, in any notation. A move that the record lacks is added. In a set-up it carries a piece.
	Move Action = "move"
	// Promote makes the variation the line that it branches from; Delete removes the last move and all after it.
	Promote Action = "promote"
	Delete  Action = "delete"
	// Comment replaces the comment on the last move with Text.
	Comment Action = "comment"
	// Analyse sets the coach to work on the main line, and Stop calls it off.
	Analyse Action = "analyze"
	Stop    Action = "stop"
)

// The actions that set up a position.
const (
	// Arrange starts a set-up, or starts it again: from the FEN in Text, "empty", "start", or the position on show.
	Arrange Action = "setup"
	// Put takes a FEN letter and a point, such as "Ke0", or a point alone to empty it.
	Put Action = "put"
	// Turn gives the move to the side in Text.
	Turn Action = "turn"
	// Done starts a new record from the set-up, and Cancel goes back to the old one.
	Done   Action = "done"
	Cancel Action = "cancel"
)

// The actions on whole games.
const (
	// Pick opens the file's game Number, from 1, and PickSaved the user's own game whose [Entry.Key] is Text.
	Pick      Action = "pick"
	PickSaved Action = "saved"
	// New starts an empty record.
	New Action = "new"
	// Save keeps the record among the user's games, or where it was last saved.
	Save  Action = "save"
	Leave Action = "leave"

	// Open, SaveAs and Export take a file's path in Text. Export writes the position as SVG.
	Open   Action = "open"
	SaveAs Action = "save_as"
	Export Action = "export"
)

// Intent is something that the user asks for.
type Intent struct {
	Action Action `json:"action"`
	Text   string `json:"text"`
	Number int    `json:"number"`
	Index  int    `json:"index"`
	// Sure answers a [Doubt] with yes.
	Sure bool `json:"sure"`
}

// NamesFile reports whether the intent reaches a file of its own choosing.
func (i Intent) NamesFile() bool { return i.Action == Open || i.Action == SaveAs || i.Action == Export }

// Doubt is the error of an intent that would lose something. It is a question for the user; if they agree,
// send the intent again with Sure.
type Doubt struct {
	i18n.Message
	// Unsaved says that saving first would settle it too.
	Unsaved bool
}

func (d *Doubt) Error() string { return d.In(i18n.English) }

// Opponent is whom a [Match] is against.
type Opponent string

// The opponents.
const (
	Friend   Opponent = "friend"
	HotSeat  Opponent = "hotseat"
	Computer Opponent = "computer"
)

// Match asks for a game from a position. The user takes the side to move.
type Match struct {
	FEN      string   `json:"fen"`
	Opponent Opponent `json:"opponent"`
	// Level is the computer's.
	Level int `json:"level"`
}

// The computer's levels run from 1.
const (
	UsualLevel = seat.DefaultLevel
	TopLevel   = engine.MaxLevel
)

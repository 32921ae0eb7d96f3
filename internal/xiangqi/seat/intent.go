package seat

import "github.com/duel/duel/internal/xiangqi/table"

// Action is the kind of an [Intent].
type Action string

// The actions. [View.Can] lists those that make sense at the moment.
const (
	// First answers who plays Red, in Text: "me", "opponent" or "random".
	First = Action(table.First)
	// Move plays the move in Text: "h2e2" from a board, or whatever the
	// player typed, in any notation.
	Move = Action(table.Move)
	// Premove keeps the move in Text until the player's turn, and drops it if
	// it is illegal then. An empty Text cancels it.
	Premove Action = "premove"
	Resign         = Action(table.Resign)
	// Abort ends a game without a result, before both sides have moved.
	Abort = Action(table.Abort)
	// Claim wins a game on a hub whose opponent has been away for a minute.
	Claim = Action(table.Claim)
	// Draw, Takeback and Rematch make an offer. At one screen they act at once.
	Draw     = Action(table.Draw)
	Takeback = Action(table.Takeback)
	Rematch  = Action(table.Rematch)
	// Accept and Decline answer the opponent's offer.
	Accept  = Action(table.Accept)
	Decline = Action(table.Decline)
	// Hint asks for a good move, and Level sets the level in Text for the next
	// game. Both are refused unless the opponent is the computer.
	Hint  Action = "hint"
	Level Action = "level"
	// Say sends the chat line in Text.
	Say = Action(table.Say)
	// Leave tells the opponent, saves the game and closes the seat.
	Leave = Action(table.Leave)
)

// Intent is something that a player asks for.
type Intent struct {
	Action Action `json:"action"`
	Text   string `json:"text,omitempty"`
	// ThinkMS is how long the player had the position in front of them before
	// a Move. A front end across a network sets it, so that the delay on the
	// way is refunded; others leave it zero.
	ThinkMS int64 `json:"think_ms,omitempty"`
}

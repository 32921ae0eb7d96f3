package tournament

import "slices"

// Turn is one player's part in one round.
type Turn struct {
	// Opponent is [Nobody] in a bye.
	Opponent int
	Red      bool
	Result   Result
	Points   int
	// float is positive if the opponent had more points before the game, and negative if fewer.
	float int
}

// history is a player's turns so far.
type history []Turn

// histories has one for each entrant.
func (t *Tournament) histories() []history {
	all := make([]history, len(t.Entrants))
	for _, games := range t.Rounds {
		for _, game := range games {
			red := Turn{Opponent: game.Black, Red: true, Result: game.Result}
			black := Turn{Opponent: game.Red, Result: game.Result}
			red.Points, black.Points = game.Result.Points()
			if game.Black != Nobody {
				red.float = all[game.Black].points() - all[game.Red].points()
				black.float = -red.float
				all[game.Black] = append(all[game.Black], black)
			}
			if game.Red != Nobody {
				all[game.Red] = append(all[game.Red], red)
			}
		}
	}
	return all
}

func (h history) sum(value func(Turn) int) (total int) {
	for _, turn := range h {
		total += value(turn)
	}
	return total
}

func (h history) count(holds func(Turn) bool) (count int) {
	for _, turn := range h {
		if holds(turn) {
			count++
		}
	}
	return count
}

func (h history) points() int { return h.sum(func(turn Turn) int { return turn.Points }) }

// hasMet reports whether the player has been paired with an opponent. Having met [Nobody] is having had a bye.
func (h history) hasMet(opponent int) bool {
	return slices.ContainsFunc(h, func(turn Turn) bool { return turn.Opponent == opponent })
}

// How much a player is due a colour.
const (
	mildWish     = 1 // To alternate.
	strongWish   = 2 // To even out one game more with the other colour.
	absoluteWish = 3 // To avoid a third game more, or a third in a row.
)

// colours has 1 for each game that was played as Red, and -1 for each as Black.
func (h history) colours() (colours []int) {
	for _, turn := range h {
		switch {
		case !turn.Result.Played():
		case turn.Red:
			colours = append(colours, 1)
		default:
			colours = append(colours, -1)
		}
	}
	return colours
}

// wishForRed is negative for a player who is due Black.
func (h history) wishForRed() int {
	colours := h.colours()
	if len(colours) == 0 {
		return 0
	}
	balance := 0
	for _, colour := range colours {
		balance += colour
	}
	last := colours[len(colours)-1]
	switch {
	case balance > 1:
		return -absoluteWish
	case balance < -1:
		return absoluteWish
	case len(colours) > 1 && colours[len(colours)-2] == last:
		return -last * absoluteWish
	case balance != 0:
		return -balance * strongWish
	}
	return -last * mildWish
}

// withColours gives Red to whoever is more due it. If both wish the same, the higher player has their way.
// With no wishes, that player is Red on every other board.
func withColours(histories []history, higher, lower, board int) Game {
	if lower == Nobody {
		return Game{Red: higher, Black: Nobody}
	}
	wish := histories[higher].wishForRed()
	lead := wish - histories[lower].wishForRed()
	if lead > 0 || lead == 0 && (wish > 0 || wish == 0 && board%2 == 0) {
		return Game{Red: higher, Black: lower}
	}
	return Game{Red: lower, Black: higher}
}

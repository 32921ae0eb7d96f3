// Package rating rates players by Mark Glickman's Glicko-2 system. It is pure.
package rating

import (
	"math"
	"time"
)

const (
	// Period is the rating period: the idle time over which a deviation grows by one volatility.
	Period = 5 * 24 * time.Hour

	// ProvisionalDeviation is the most that a settled rating has.
	ProvisionalDeviation = 110
	// Scale converts between the familiar numbers and those that the formulas use.
	Scale = 173.7178

	centre       = 1500
	maxDeviation = 350
	// tau limits how fast a volatility changes.
	tau       = 0.5
	tolerance = 1e-6
)

// Rating is an estimate of a player's strength.
type Rating struct {
	Value, Deviation, Volatility float64
}

// Outcome is one game, from the side of the player being rated.
type Outcome struct {
	Opponent Rating
	// Score is 1 for a win, 0.5 for a draw and 0 for a loss.
	Score float64
}

// Unrated is a newcomer's rating.
func Unrated() Rating { return Rating{Value: centre, Deviation: maxDeviation, Volatility: 0.06} }

// Provisional reports whether the rating is still uncertain.
func (r Rating) Provisional() bool { return r.Deviation > ProvisionalDeviation }

// Idle is the rating after a time without games: the same, but less certain.
func (r Rating) Idle(d time.Duration) Rating {
	periods := max(0, float64(d)/float64(Period))
	r.Deviation = min(maxDeviation, math.Hypot(r.Deviation, Scale*r.Volatility*math.Sqrt(periods)))
	return r
}

// After is the rating after a period with these games.
func (r Rating) After(games ...Outcome) Rating {
	if len(games) == 0 {
		return r.Idle(Period)
	}
	var information, surprise float64
	for _, game := range games {
		phi := game.Opponent.Deviation / Scale
		weight := 1 / math.Sqrt(1+3*phi*phi/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-game.Opponent.Value)/Scale))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (game.Score - expected)
	}
	volatility := r.nextVolatility(1/information, surprise/information)
	phi := math.Hypot(r.Deviation/Scale, volatility)
	phi = 1 / math.Sqrt(1/(phi*phi)+information)
	return Rating{
		Value:      r.Value + Scale*phi*phi*surprise,
		Deviation:  min(maxDeviation, Scale*phi),
		Volatility: volatility,
	}
}

// nextVolatility finds the root of Glickman's f by the Illinois method.
func (r Rating) nextVolatility(variance, improvement float64) float64 {
	spread := r.Deviation*r.Deviation/(Scale*Scale) + variance
	excess := improvement*improvement - spread
	start := 2 * math.Log(r.Volatility)
	f := func(x float64) float64 {
		ex := math.Exp(x)
		return ex*(excess-ex)/(2*(spread+ex)*(spread+ex)) - (x-start)/(tau*tau)
	}

	a, b := start, start-tau
	if excess > 0 {
		b = math.Log(excess)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}

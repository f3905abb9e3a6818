package trial

import (
	"regexp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/randomgame"
)

// Shrink takes steps, players, bad luck and parts of the game out of a trial, for as long as it fails in the same way.
func (t Trial) Shrink(failure Failure) Trial {
	fails := func(smaller Trial) bool {
		result, _ := smaller.Play(func(s *sim.Sim) { s.NoReplay = failure.Check != Agreement })
		again, failed := result.Failures[failure.Check]
		return failed && again.Gist() == failure.Gist()
	}
	for before := ""; t.String() != before; {
		before = t.String()
		t = t.shrinkScript(fails).shrinkSeats(fails)
		t.Game = t.Game.Shrink(func(game randomgame.Game) bool {
			smaller := t
			smaller.Game = game
			return fails(smaller)
		})
	}
	return t
}

// shrinkScript tries long stretches first.
func (t Trial) shrinkScript(fails func(Trial) bool) Trial {
	for size := len(t.Script); size > 0; size /= 2 {
		for end := len(t.Script); end > 0; end -= size {
			smaller := t
			smaller.Script = slices.Concat(t.Script[:max(end-size, 0)], t.Script[end:])
			if fails(smaller) {
				t = smaller
			}
		}
	}
	return t
}

func (t Trial) shrinkSeats(fails func(Trial) bool) Trial {
	for i := len(t.Seats) - 1; i >= 0; i-- {
		fewer, calmer := t, t
		fewer.Seats = t.Seats[:i]
		calmer.Seats = slices.Clone(t.Seats)
		calmer.Seats[i].Link = sim.Link{RoundTrip: t.Seats[i].Link.RoundTrip}
		if i == len(t.Seats)-1 && fails(fewer) {
			t = fewer
		} else if fails(calmer) {
			t = calmer
		}
	}
	return t
}

// particulars matches what is in brackets, and any word with a digit.
var particulars = regexp.MustCompile(`[({\[].*|\S*\d\S*`)

// Gist is what failures of one kind have in common.
func (f Failure) Gist() string {
	return string(f.Check) + ": " + particulars.ReplaceAllString(f.Detail, "_")
}

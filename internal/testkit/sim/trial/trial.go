// Package trial plays a random game on the simulator, by a random script, and
// checks what must be true of any game, beside the simulator's own checks.
//
// A trial is plain data, so that one which fails can be printed and shrunk.
package trial

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/randomgame"
)

// Trial is a game, its players, and what they and the server do.
type Trial struct {
	Seed   uint64
	Kind   Kind
	Game   randomgame.Game
	Seats  []Seat
	Script []Step // by time
}

// Seat describes a player, who joins at the start.
type Seat struct {
	Unit      string
	Link      sim.Link
	FrameRate int
}

// Kind says which checks a trial is made to give the most work.
type Kind string

const (
	// Lone has one player on a calm link, and a server that mostly leaves it alone.
	Lone Kind = "lone"
	// Race has the server move players as they walk, dash and blink.
	Race Kind = "race"
	// Brawl has a little of everything, on bad links.
	Brawl Kind = "brawl"
	// Spy is played twice, with other secrets.
	Spy Kind = "spy"
	// Storm has an ability whose work multiplies.
	Storm Kind = "storm"
)

// KindOf deals the kinds out in turn. Storms take long and are much alike, so they are few.
func KindOf(seed uint64) Kind {
	if seed%50 == 0 {
		return Storm
	}
	return []Kind{Lone, Race, Brawl, Lone, Spy, Race, Lone}[seed%7]
}

// New returns the same trial for the same seed.
func New(seed uint64) Trial {
	t := Trial{Seed: seed, Kind: KindOf(seed)}
	t.Game = randomgame.New(seed, randomgame.Options{InFullView: t.Kind == Lone, Secrets: t.Kind == Spy, Storm: t.Kind == Storm})
	writers[t.Kind](&author{Trial: &t, random: rand.New(rand.NewPCG(seed, 5))})
	slices.SortStableFunc(t.Script, func(x, y Step) int { return cmp.Compare(x.At, y.At) })
	return t
}

// length is the time of the last step, with its length.
func (t Trial) length() (end time.Duration) {
	for _, step := range t.Script {
		end = max(end, step.At+step.For)
	}
	return end
}

// String returns the game's YAML, with the rest as comments.
func (t Trial) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "# Seed %d, %s\n%s", t.Seed, t.Kind, t.Game)
	for i, seat := range t.Seats {
		fmt.Fprintf(&text, "# %v: %s, round trip %v, jitter %v, stalls of %v, %d frames a second\n",
			Actor(i), seat.Unit, seat.Link.RoundTrip, seat.Link.Jitter, seat.Link.StallFor, seat.FrameRate)
	}
	for _, step := range t.Script {
		fmt.Fprintf(&text, "# %v\n", step)
	}
	return text.String()
}

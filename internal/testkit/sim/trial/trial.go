// Package trial plays a random game on the simulator, by a random script, and
// checks what must be true of any game, beside the simulator's own checks.
//
// A trial is plain data, so that one which fails can be printed and shrunk.
package trial

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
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

// HasBarriers reports whether a seed's game may have walls that change.
func HasBarriers(seed uint64) bool { return seed%11 < 3 }

// HasMatch reports whether a seed's game is played in rounds.
func HasMatch(seed uint64) bool { return seed%13 < 2 }

// New returns the same trial for the same seed.
func New(seed uint64) Trial {
	t := Trial{Seed: seed, Kind: KindOf(seed)}
	options := randomgame.Options{InFullView: t.Kind == Lone, Secrets: t.Kind == Spy, Storm: t.Kind == Storm, Scenes: seed%4 == 3}
	options.Motors = seed%5 == 2 || seed%20 == 3
	options.Barriers = HasBarriers(seed)
	options.Match = HasMatch(seed)
	options.Level = seed%10 == 2 || seed%20 == 17
	options.Brains = t.Kind != Lone && t.Kind != Storm && (options.Motors || seed%3 == 1)
	t.Game = randomgame.New(seed, options)
	a := &author{Trial: &t, random: rand.New(rand.NewPCG(seed, 5))}
	writers[t.Kind](a)
	if options.Scenes {
		a.repeat(4, a.changeScenes)
	}
	if options.Motors && t.Kind != Lone {
		a.addWalks()
	}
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

// Step is one line of a script. It does nothing if what it names is not there.
type Step struct {
	At, For    time.Duration
	Verb       Verb
	Who, Other Actor
	Name       string
	Place      gas.Vec // a point, with its height above the ground, or a direction
	Amount     int     // a level, and every caller value
}

// Actor is a player's seat from 0 up, or from -1 down one of the entities that no player owns.
type Actor int

func (a Actor) String() string {
	if a < 0 {
		return fmt.Sprintf("NPC %d", -a)
	}
	return fmt.Sprintf("client %d", a+1)
}

type Verb string

// What players do.
const (
	Press     Verb = "presses" // in every frame for a time, and at least once
	Release   Verb = "stops"
	Walk      Verb = "walks"    // and keeps clear of walls
	Blunder   Verb = "blunders" // into walls, the ground or the air
	Freeze    Verb = "freezes"  // from now on it does nothing, for a time, whenever the server moves it
	Unpredict Verb = "does not predict"
	Leave     Verb = "leaves"
)

// What happens to their links.
const (
	StallUp   Verb = "is not heard"
	StallDown Verb = "hears nothing"
	Cut       Verb = "is cut off"
)

// What the server does to an entity.
const (
	Teleport Verb = "is teleported"
	Send     Verb = "is told to go to"
	Apply    Verb = "is given"
	Confide  Verb = "is given in secret"
	Remove   Verb = "is rid of"
	Set      Verb = "has a new base of"
	Grant    Verb = "is granted"
	Revoke   Verb = "loses"
	Activate Verb = "is made to use"
	Signal   Verb = "is sent"
	Spawn    Verb = "is joined by"
	Despawn  Verb = "is despawned"
)

// What the server does to the room, with a scene's name.
const (
	Load   Verb = "sees loaded"
	Unload Verb = "sees unloaded"
)

func (s Step) String() string {
	text := fmt.Sprintf("%v: %v %s", s.At, s.Who, s.Verb)
	if s.Name != "" {
		text += fmt.Sprintf(" %s (%v, amount %d)", s.Name, s.Other, s.Amount)
	}
	if s.Place != (gas.Vec{}) {
		text += fmt.Sprintf(" %v", s.Place)
	}
	if s.For > 0 {
		text += fmt.Sprintf(" for %v", s.For)
	}
	return text
}

func (s Step) amount() attributes.Value { return attributes.FromInt(int64(s.Amount)) }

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

package trial

import (
	"math/rand/v2"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/randomgame"
)

const (
	ms = time.Millisecond
	// Scripts start once the slowest link has joined.
	scriptStart = 1200 * ms
	scriptEnd   = scriptStart + 4*time.Second
)

// author writes a trial's seats and script.
type author struct {
	*Trial
	random *rand.Rand
}

var writers = map[Kind]func(*author){
	Lone: (*author).writeLone, Race: (*author).writeRace, Brawl: (*author).writeBrawl, Spy: (*author).writeSpy, Storm: (*author).writeStorm,
}

func (a *author) writeLone() {
	a.seat(sim.Link{RoundTrip: a.between(60*ms, 400*ms)})
	a.repeat(40, a.press)
	a.repeat(4, a.release)
	a.repeat(a.random.IntN(4), a.apply)
	a.repeat(a.random.IntN(2), a.meddle)
}

func (a *author) writeRace() {
	a.seats(1 + a.random.IntN(2))
	for who := range Actor(len(a.Seats)) {
		a.add(Step{At: scriptStart, Verb: Freeze, Who: who, For: a.between(0, 1500*ms)})
		for at := scriptStart + 500*ms; at < scriptEnd; at += a.between(time.Second, 2*time.Second) {
			a.race(who, at)
		}
	}
	a.repeat(a.random.IntN(8), a.press)
	a.repeat(a.random.IntN(3), a.blunder)
	a.repeat(a.random.IntN(3), a.apply)
}

// race has the server's move and the player's own cross on the wire.
func (a *author) race(who Actor, at time.Duration) {
	near := func() time.Duration {
		span := a.Seats[who].Link.RoundTrip + 100*ms
		return at + a.between(-span, span)
	}
	a.add(a.move(Step{At: at, Who: who}))
	if a.chance(0.7) {
		a.add(Step{At: near() - 200*ms, Verb: Walk, Who: who, Place: a.place(), For: a.between(100*ms, 800*ms)})
	}
	if a.chance(0.8) {
		a.add(Step{At: near(), Verb: Press, Who: who, Name: randomgame.Move, Place: a.place()})
	}
	if a.chance(0.2) {
		a.add(a.stall(Step{At: near(), Who: who}))
	}
}

func (a *author) writeBrawl() {
	a.seats(2 + a.random.IntN(2))
	a.repeat(40, a.press)
	a.repeat(4, a.release)
	a.repeat(8, a.walk)
	a.repeat(2, a.blunder)
	a.repeat(3, a.move)
	a.repeat(4, a.apply)
	a.repeat(8, a.meddle)
	a.repeat(2, a.stall)
	a.repeat(a.random.IntN(3), a.mishap)
}

func (a *author) writeSpy() {
	a.seats(2)
	for _, who := range []Actor{0, 1, -1} {
		for _, effect := range []string{randomgame.GiveSecret, randomgame.GivePurse} {
			a.add(Step{At: scriptStart, Verb: Confide, Who: who, Other: pick(a, who, -1), Name: effect})
		}
	}
	a.repeat(24, a.press)
	a.repeat(3, a.meddle)
	a.repeat(a.random.IntN(2), a.mishap)
}

func (a *author) writeStorm() {
	a.seats(1)
	a.add(Step{At: scriptStart, Verb: Press, Name: randomgame.Storm})
	a.repeat(4, a.press)
}

// addWalks gives motors more to do, over links that may lose datagrams.
func (a *author) addWalks() {
	a.repeat(6, a.walk)
	a.repeat(6, a.blunder)
	a.repeat(4, func(s Step) Step {
		s.Verb, s.Who, s.Place = Send, pick(a, a.npc(), a.anyone()), a.place()
		return s
	})
	for i := range a.Seats {
		if link := &a.Seats[i].Link; a.chance(0.5) && link.MaxBatch == 0 && a.Kind != Spy {
			link.Loss = 0.05
		}
	}
}

func (a *author) seats(count int) {
	for range count {
		link := sim.Link{RoundTrip: a.between(0, 400*ms), Jitter: a.between(0, 50*ms)}
		if a.chance(0.25) {
			link.StallEvery, link.StallFor = 4*time.Second, 600*ms
		}
		// Where a tick's messages are split would tell how long the owner's own secret is.
		if a.Kind != Spy && a.chance(0.2) {
			link.MaxBatch = 256
		}
		a.seat(link)
	}
}

func (a *author) seat(link sim.Link) {
	link.Seed = a.random.Uint64()
	a.Seats = append(a.Seats, Seat{Unit: pick(a, "Hero", "Rogue"), Link: link, FrameRate: 20 + a.random.IntN(41)})
}

func (a *author) add(s Step) { a.Script = append(a.Script, s) }

// repeat has fill complete so many steps, each of some player at some time.
func (a *author) repeat(count int, fill func(Step) Step) {
	for range count {
		a.add(fill(Step{At: a.between(scriptStart, scriptEnd), Who: a.player()}))
	}
}

func (a *author) press(s Step) Step {
	s = a.naming(s, Press, "abilities")
	if a.chance(0.4) {
		s.For = a.between(0, 600*ms)
	}
	if a.Game.Value("abilities", s.Name, "hold") != nil && a.chance(0.8) {
		release := a.release(Step{At: s.At + s.For + a.between(0, 500*ms), Who: s.Who})
		release.Name, release.Amount = s.Name, pick(a, 1, 2, 2, 2, 3)
		a.add(release)
	}
	return s
}

func (a *author) release(s Step) Step { return a.naming(s, Release, "abilities") }

func (a *author) walk(s Step) Step {
	s.Verb, s.Place, s.For = Walk, a.place(), a.between(100*ms, 1500*ms)
	return s
}

func (a *author) blunder(s Step) Step {
	s = a.walk(s)
	s.Verb = Blunder
	if a.chance(0.3) {
		s.Place.Y = a.coordinate()
	}
	return s
}

// move teleports, knocks back or kills.
func (a *author) move(s Step) Step {
	if a.chance(0.4) {
		s.Verb, s.Place = Teleport, a.place()
		return s
	}
	s.Verb, s.Name, s.Other = Apply, pick(a, randomgame.Shove, randomgame.Kill), a.npc()
	return s
}

func (a *author) apply(s Step) Step {
	s.Who = a.anyone()
	return a.naming(s, Apply, "effects")
}

func (a *author) meddle(s Step) Step {
	s.Who = a.anyone()
	switch verb := pick(a, Remove, Grant, Grant, Revoke, Activate, Activate, Set, Signal, Spawn, Despawn, Teleport); verb {
	case Remove:
		return a.naming(s, verb, "effects")
	case Grant, Revoke, Activate:
		return a.naming(s, verb, "abilities")
	case Set:
		return a.naming(s, verb, "attributes")
	case Signal:
		s.Verb, s.Name, s.Other, s.Amount = verb, pick(a, "Event.Hit", "Event.Proc"), a.anyone(), 2
	case Spawn:
		s.Verb, s.Name, s.Place = verb, pick(a, "Dummy", "Brute"), a.place()
	case Despawn:
		s.Verb, s.Who = verb, a.npc()
	default:
		s.Verb, s.Place = verb, a.place()
	}
	return s
}

func (a *author) changeScenes(s Step) Step {
	s.Verb, s.Name = pick(a, Load, Load, Unload), pick(a, randomgame.Annex, randomgame.Yard)
	return s
}

func (a *author) stall(s Step) Step {
	s.Verb, s.For = pick(a, StallUp, StallDown), a.between(50*ms, pick(a, 400*ms, 400*ms, 2500*ms))
	return s
}

func (a *author) mishap(s Step) Step {
	s.Verb, s.For = pick(a, Cut, Cut, Unpredict, Leave), a.between(0, time.Second)
	return s
}

func (a *author) naming(s Step, verb Verb, section string) Step {
	s.Verb, s.Name = verb, pick(a, a.Game.Names(section)...)
	s.Other, s.Place, s.Amount = a.anyone(), a.place(), 1+a.random.IntN(3)
	return s
}

func (a *author) player() Actor { return Actor(a.random.IntN(len(a.Seats))) }
func (a *author) npc() Actor    { return Actor(-1 - a.random.IntN(2)) }
func (a *author) anyone() Actor { return pick(a, a.player(), a.npc()) }

func (a *author) place() gas.Vec { return gas.Vec{X: a.coordinate(), Z: a.coordinate()} }

func (a *author) coordinate() attributes.Value {
	const tenth, tenths = attributes.One / 10, 10 * randomgame.Extent
	return attributes.Value(a.random.IntN(2*tenths+1)-tenths) * tenth
}

func (a *author) chance(odds float64) bool { return a.random.Float64() < odds }

func (a *author) between(least, most time.Duration) time.Duration {
	return (least + time.Duration(a.random.Int64N(int64(most-least)+1))).Truncate(ms)
}

func pick[T any](a *author, choices ...T) T { return choices[a.random.IntN(len(choices))] }

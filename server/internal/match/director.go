// Package match runs the part of a match that depends on clients: who takes part, who is ready, and so when play starts.
// It runs between steps and only queues inputs. The world decides when and how play ends.
//
//   - Waiting: until enough players are ready, and the others are too or have had their time.
//   - Countdown: back to Waiting if that stops being so, and else on to Playing with a reset.
//   - Playing: until the world moves on to Pause or Over.
//   - Pause: then a reset, and Playing.
//   - Over: then a reset and Waiting, or the room closes.
package match

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Director runs one room's match, on the room's goroutine. Before each Step, call [Director.Report] for each entrant
// and then [Director.Next].
type Director struct {
	world *core.World
	def   *rules.Match
	state core.EntityID
	seats int

	entrants []*Entrant // with those who have left and still have a score

	// patientUntil is when the unready stop holding up the start. It is 0 while too few are ready.
	patientUntil core.Tick
	// calmUntil keeps a client that changes its mind all the time from starting a countdown in every tick.
	calmUntil core.Tick
}

// New queues the spawns of the match's own entities. It returns nil for a game with no match.
func New(world *core.World, seats int) *Director {
	def := world.Rules.Match
	if def == nil {
		return nil
	}
	d := &Director{world: world, def: def, seats: seats}
	d.state = d.spawn(def.StateUnit, 0)
	d.order(core.MatchOrder{Kind: core.OrderWait})
	for _, team := range def.Teams {
		d.spawn(def.TeamUnit, team)
	}
	return d
}

func (d *Director) spawn(unit rules.UnitID, team rules.TeamID) core.EntityID {
	in := core.Input{Kind: core.InputSpawn, Def: int32(unit), Team: team}
	in.Subject, in.Prefix = d.world.NewEntity()
	d.world.Queue(&in)
	return in.Subject
}

func (d *Director) order(order core.MatchOrder) {
	d.world.Queue(&core.Input{Kind: core.InputMatch, Subject: d.state, Match: order})
}

func (d *Director) phase() rules.MatchPhase {
	if d.world.Match.State == nil {
		return rules.Waiting
	}
	return d.world.MatchPhase()
}

// InLobby reports whether the match has yet to start.
func (d *Director) InLobby() bool { return d.phase() <= rules.Countdown }

// Shut reports whether newcomers are to be turned away.
func (d *Director) Shut() bool {
	terms := d.def.Terms
	if d.phase() == rules.Over {
		return terms.Closes
	}
	return terms.LateJoin == rules.LateRefused && !d.InLobby()
}

// Rearm is for a change of scene.
func (d *Director) Rearm() { d.order(core.MatchOrder{Kind: core.OrderRearm}) }

// Move is what the room must do before the Step.
type Move uint8

const (
	Stay Move = iota
	// Play and Restart need a reset: ready the players, call [Director.Reset], and put the scenes' objects back.
	Play
	Restart
	Close   // the match has come to its end
	Abandon // the server drains, and the match had yet to start
)

// Next moves the match on as far as it can by itself.
func (d *Director) Next(draining bool) Move {
	if d.world.Match.State == nil {
		return Stay
	}
	switch phase := d.phase(); {
	case d.InLobby() && draining:
		return Abandon
	case d.InLobby():
		return d.gather(phase)
	case phase == rules.Playing || !d.timeIsUp():
		return Stay
	case phase == rules.Pause:
		return Play
	case d.def.Terms.Closes || draining:
		return Close
	}
	return Restart
}

// coming is the tick that the inputs run in.
func (d *Director) coming() core.Tick { return d.world.Tick + 1 }

func (d *Director) deadline() core.Tick {
	return core.Tick(d.world.Field(d.world.Match.State, rules.FieldDeadline))
}

func (d *Director) timeIsUp() bool { return d.coming() >= d.deadline() }

// gather goes between waiting and the countdown, and on to play.
func (d *Director) gather(phase rules.MatchPhase) Move {
	terms := d.def.Terms
	enough, all := d.muster()
	if !enough {
		d.patientUntil = 0
	} else if d.patientUntil == 0 {
		d.patientUntil = d.coming() + terms.ReadyTime
	}
	starts := enough && (all || d.coming() >= d.patientUntil)
	switch {
	case !starts:
		d.wait(phase)
	case phase == rules.Countdown && d.timeIsUp(), terms.Countdown == 0:
		return Play
	case phase == rules.Waiting && d.coming() >= d.calmUntil:
		d.order(core.MatchOrder{Kind: core.OrderCountdown, Ticks: terms.Countdown})
		d.calmUntil = d.coming() + core.Tick(d.world.Rules.TickRate)
	}
	return Stay
}

func (d *Director) wait(phase rules.MatchPhase) {
	if phase != rules.Waiting || d.deadline() != d.patientUntil {
		d.order(core.MatchOrder{Kind: core.OrderWait, Ticks: max(d.patientUntil-d.coming(), 0)})
	}
}

// muster reports whether enough players are ready, on enough teams, and whether all are.
func (d *Director) muster() (enough, all bool) {
	expected, ready := 0, 0
	var firstTeam rules.TeamID
	opposed := len(d.def.Teams) < 2 || d.def.Players < 2
	for _, e := range d.entrants {
		if !e.status.Connected || e.status.Spectates {
			continue
		}
		expected++
		if !e.status.Plays {
			continue
		}
		if e.status.Ready || !d.def.Ready {
			ready++
		}
		if firstTeam == 0 {
			firstTeam = e.team
		}
		opposed = opposed || e.team != firstTeam
	}
	return ready >= d.def.Players && opposed, ready == expected || !d.def.Ready
}

// Prepare comes first in a reset. It lets the benched in, and at a new match forgets who took part in the last.
func (d *Director) Prepare() {
	newMatch := d.phase() != rules.Pause
	d.patientUntil = 0
	for _, e := range slices.Clone(d.entrants) {
		switch {
		case e.presence == core.Gone && newMatch:
			d.forget(e)
		case e.presence == core.Benched, newMatch:
			e.presence = core.Seated
		}
	}
}

// Reset has the world reset itself for a move.
func (d *Director) Reset(move Move) {
	if move == Play {
		d.order(core.MatchOrder{Kind: core.OrderPlay})
	} else {
		d.order(core.MatchOrder{Kind: core.OrderRestart})
	}
}

package trial

import (
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/randomgame"
)

// moveCheck watches one player after the server has teleported, shoved or respawned it.
//
// From then on its body may be no further from where the world last put it than
// the player has walked since it heard of the move. So whatever it did before
// hearing must count for nothing, unless the world runs it from the new place.
// The watch ends with its next request, which may rightly take it anywhere.
type moveCheck struct {
	*player
	watching bool
	movedAt  gas.Tick
	heard    bool
	anchor   gas.Vec // where the latest jump or motion of any cause left it
	distance float64 // walked since it heard
	motion   gas.Motion
	mayStop  bool // that motion ends at a contact
	warps    core.Warps
	// The server is due to move it at these ticks.
	teleportAt, respawnAt gas.Tick
	// stirredAt is the last tick of a jump or motion.
	stirredAt gas.Tick
}

const (
	// drift is how far rounding may take a body.
	drift = 0.1
	// restTime is longer than any rule of a random game waits.
	restTime = 2200 * time.Millisecond
)

func (m *moveCheck) afterTick(events []gas.Event) {
	body := m.run.world().Entity(m.id)
	if !body.Exists() || body.HasMotor() { // which its owner cannot move back
		return
	}
	if m.follow(body, events) {
		m.watching, m.movedAt = true, m.run.world().Tick()
		m.heard, m.distance = false, 0
		m.run.Judged[MoveStands]++
	}
	if !m.watching {
		return
	}
	if away := levelDistance(body.Position(), m.anchor); away > m.distance+drift {
		m.run.failf(MoveStands, "entity %d was moved at tick %d and left at %v, but at tick %d it is at %v, having walked %.2f since it heard",
			m.id, m.movedAt, m.anchor, m.run.world().Tick(), body.Position(), m.distance)
	}
}

// follow keeps the anchor up to date, and reports whether the server has moved the body in this tick.
func (m *moveCheck) follow(body gas.AbilitySystemComponent, events []gas.Event) (moved bool) {
	if m.motion.End != 0 {
		m.anchor, m.stirredAt = m.motion.To, m.run.world().Tick()
	}
	engine := m.run.engine().Entity(m.id)
	if stoppedAtContact := m.mayStop && engine.Warps != m.warps; stoppedAtContact {
		m.anchor = body.Position()
	}
	m.warps = engine.Warps
	m.mayStop = len(engine.Course) > 0 && m.run.engine().Rules.Actions[engine.Course[0].Key.Action].Course.Stops
	for i := range events {
		switch ev := &events[i]; {
		case ev.Entity != m.id:
		case ev.Kind == gas.Teleported && ev.Reason == gas.OK:
			m.anchor, m.stirredAt = ev.Position, ev.Tick
			// An effect's timer moves it in nobody's name, and may be the player's own doing.
			byAnother := ev.Other != m.id && ev.Other != 0
			moved = moved || byAnother || ev.Tick == m.teleportAt
		case ev.Kind == gas.Teleported && m.fell(body):
			m.anchor = ev.Position // which a wall may have pushed aside
		case ev.Kind == gas.Respawned:
			moved = moved || m.respawnAt == ev.Tick
		case ev.Kind == gas.Died && m.motion.End != 0:
			m.anchor = ev.Position
		}
	}
	m.respawnAt = body.RespawnTick()
	m.motion = body.Motion()
	if m.motion.End == 0 {
		return moved
	}
	m.anchor = body.Position()
	justShoved := m.motion.Start == m.run.world().Tick() && slices.ContainsFunc(events, m.isShove)
	return moved || justShoved
}

// fell reports whether the body was left in the air, as when its floor is unloaded, and has come down.
func (m *moveCheck) fell(body gas.AbilitySystemComponent) bool {
	drop := (m.anchor.Y - body.Position().Y).Float64()
	return drop > stepHeight && m.run.terrainFor(m.id).carries(body.Position(), body.Radius())
}

func (m *moveCheck) isShove(ev gas.Event) bool {
	return ev.Kind == gas.EffectApplied && ev.Name == randomgame.Shove && ev.Entity == m.id && ev.Other != m.id
}

// beforeFrame reports whether the client has just heard of the server's move.
func (m *moveCheck) beforeFrame() bool {
	if !m.watching || m.heard || m.Confirmed().Tick() < m.movedAt {
		return false
	}
	m.heard = true
	return true
}

func (m *moveCheck) walked(stride float64) {
	if m.heard {
		m.distance += stride
	}
}

func (m *moveCheck) requested() { m.watching = m.watching && !m.heard }

// finish requires that the view, too, has come to show the server's move, if the body has come to rest.
func (m *moveCheck) finish() {
	rested := m.run.game.Rules.Duration(m.run.world().Tick() - m.stirredAt)
	if !m.watching || m.left || rested < restTime || m.pulsesBlindly() {
		return
	}
	shown, truth := m.Self().Position(), m.run.world().Entity(m.id).Position()
	if levelDistance(shown, truth) > m.distance+drift {
		m.run.failf(MoveStands, "entity %d was moved at tick %d, and in the end its owner shows it at %v and the server has it at %v", m.id, m.movedAt, shown, truth)
	}
}

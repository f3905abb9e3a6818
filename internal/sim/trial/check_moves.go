package trial

import (
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/sim/randomgame"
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

	// These say where it was at each tick since it was last moved or last walked.
	onServer, inView map[gas.Tick]gas.Vec
}

// drift is how far rounding may take a body.
const drift = 0.1

func (m *moveCheck) afterTick(events []gas.Event) {
	body := m.run.world().Entity(m.id)
	if !body.Exists() {
		return
	}
	if m.follow(body, events) {
		m.watching, m.movedAt, m.heard, m.distance = true, m.run.world().Tick(), false, 0
		m.onServer, m.inView = map[gas.Tick]gas.Vec{}, map[gas.Tick]gas.Vec{}
		m.run.Judged[MoveStands]++
	}
	if !m.watching {
		return
	}
	m.onServer[m.run.world().Tick()] = body.Position()
	if away := levelDistance(body.Position(), m.anchor); away > m.distance+drift {
		m.run.failf(MoveStands, "entity %d was moved at tick %d and left at %v, but at tick %d it is at %v, having walked %.2f since it heard",
			m.id, m.movedAt, m.anchor, m.run.world().Tick(), body.Position(), m.distance)
	}
}

// follow keeps the anchor up to date, and reports whether the server has moved the body in this tick.
func (m *moveCheck) follow(body gas.AbilitySystemComponent, events []gas.Event) (moved bool) {
	if m.motion.End != 0 {
		m.anchor = m.motion.To
	}
	for i := range events {
		switch ev := &events[i]; {
		case ev.Entity != m.id:
		case ev.Kind == gas.Teleported && ev.Reason == gas.OK:
			m.anchor, moved = ev.Position, moved || ev.Other != m.id
		case ev.Kind == gas.Died && m.motion.End != 0:
			m.anchor = ev.Position
		}
	}
	if m.motion = body.Motion(); m.motion.End == 0 {
		return moved
	}
	m.anchor = body.Position()
	return moved || m.motion.Start == m.run.world().Tick() && slices.ContainsFunc(events, m.isShove)
}

func (m *moveCheck) isShove(ev gas.Event) bool {
	return ev.Kind == gas.EffectApplied && ev.Name == randomgame.Shove && ev.Entity == m.id && ev.Other != m.id
}

// beforeFrame reports whether the client has just heard of the server's move.
func (m *moveCheck) beforeFrame() (news bool) {
	if !m.watching || m.Confirmed().Tick() < m.movedAt {
		return false
	}
	m.inView[m.View().Tick()] = m.Self().Position()
	news, m.heard = !m.heard, true
	return news
}

func (m *moveCheck) walked(stride float64) {
	if m.heard {
		m.distance += stride
	}
}

func (m *moveCheck) requested() { m.watching = m.watching && !m.heard }

// finish requires that the view, too, has come to show the server's move.
func (m *moveCheck) finish() {
	if !m.watching || m.left {
		return
	}
	// A passive may keep it moving, and then one tick of the last second must do.
	now, compared := m.run.world().Tick(), gas.Tick(0)
	for tick := now - gas.Tick(m.run.game.Rules.TickRate()); tick <= now; tick++ {
		shown, known := m.inView[tick]
		if !known {
			continue
		}
		if levelDistance(shown, m.onServer[tick]) <= m.distance+drift {
			return
		}
		compared = tick
	}
	if compared != 0 && m.movedAt < now-2*gas.Tick(m.run.game.Rules.TickRate()) {
		m.run.failf(MoveStands, "entity %d was moved at tick %d, and at tick %d its owner shows it at %v and the server has it at %v",
			m.id, m.movedAt, compared, m.inView[compared], m.onServer[compared])
	}
}

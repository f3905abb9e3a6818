package ruleset

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

const needsMotor = `"movement: server"`

// checkMotors makes sure that the server can move the units that ask for it, and that clients can follow.
func (m *manifest) checkMotors(root *node) {
	for _, n := range root.get("units").entries() {
		if id, known := m.units.ids[n.key]; known && m.rules.Units[id].Motor {
			m.checkMotor(n, &m.rules.Units[id])
		}
	}
	for _, n := range root.get("players").entries() {
		if id, known := m.units.ids[n.word()]; known && !m.rules.Units[id].Motor {
			m.checkWithoutMotor(n, &m.rules.Units[id])
		}
	}
}

func (m *manifest) checkMotor(n *node, unit *rules.Unit) {
	at, speed := n.get("movement"), m.rules.Speed
	prefab := m.byName[m.bodies[unit.Name]]
	transform := prefab.TransformIndex()
	switch {
	case unit.Fly:
		m.fault(n.get("fly"), "a unit with %s keeps to the ground, so it cannot fly", needsMotor)
	case transform >= 0 && prefab.Components[transform].FromOwner:
		m.fault(at, "the server moves the unit %s, but the NetworkTransform of %s lets its owner do so; set its Sync Direction to Server To Client",
			unit.Name, prefab.Name)
	case len(m.faults) > 0: // the attributes may be incomplete
	case !slices.ContainsFunc(unit.Attributes, func(a rules.Start) bool { return a.Attr == speed }):
		m.fault(at, `the unit %s has no speed to walk at; give it the attribute that "speedAttribute" names`, unit.Name)
	case m.rules.Attributes[speed].Visibility != rules.Everyone:
		m.fault(at, `clients work out where the unit %s is from its speed, so %s must be "visible: everyone"`, unit.Name, m.rules.Attributes[speed].Name)
	}
}

// checkWithoutMotor refuses keys that would do nothing for a player whose own client moves it.
func (m *manifest) checkWithoutMotor(player *node, unit *rules.Unit) {
	for _, grant := range unit.Abilities {
		if grant.Ability == rules.None {
			continue
		}
		if a := &m.rules.Abilities[grant.Ability]; a.CancelOnMove || a.SpeedLoss != 0 {
			m.fault(player, "%s has moveSpeed or cancelOnMove, which need %s on the unit %s; or slow it with an effect", a.Name, needsMotor, unit.Name)
		}
	}
}

// speedLoss turns an ability's share of the speed into what it takes away, which is 0 for one that says nothing.
func speedLoss(n *node) rules.Value {
	if !n.is(scalarNode) {
		return 0
	}
	return attributes.One - n.value()
}

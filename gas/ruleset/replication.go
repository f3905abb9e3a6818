package ruleset

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Relevance says which players are sent an object. docs/replication.md has the details.
type Relevance uint8

// The kinds of relevance.
const (
	Nearby Relevance = iota
	Always
	OnlyOwner
	WithOwner
	Hidden
	ServerOnly
)

// TeamRule says what an object's team means for its relevance.
type TeamRule uint8

// The team rules.
const (
	IgnoreTeam TeamRule = iota
	AlwaysTeam
	OnlyTeam
)

// Replication says who is sent an object, and how often. The zero value sends everything to everyone on every tick.
type Replication struct {
	Relevance Relevance
	Team      TeamRule
	// Distance is how far away it is seen, with 0 for no limit. It stays seen for Hysteresis further.
	Distance, Hysteresis attributes.Value
	// LineOfSight lets walls hide it.
	LineOfSight bool
	// Linger is how long it stays after it stops being relevant. UpdateEvery is the least time between
	// its updates; 0 counts as 1.
	Linger, UpdateEvery gas.Tick
	// Priority is its weight when bandwidth is short; 0 counts as 1.
	Priority                 attributes.Value
	NoMovement, NoProperties bool
}

const (
	minLingerSeconds = 2
	maxLingerSeconds = 10

	defaultEntry = "default"
)

// Check returns an error that names the first field out of range. It does not know the tick rate, so it accepts any
// Linger that is 0, or 2 to 10 seconds at some rate.
func (r Replication) Check() error {
	const longestLinger = maxLingerSeconds * rules.MaxTickRate
	switch {
	case r.Relevance > ServerOnly:
		return fmt.Errorf("replication: unknown Relevance %d", r.Relevance)
	case r.Team > OnlyTeam:
		return fmt.Errorf("replication: unknown Team rule %d", r.Team)
	case r.Distance < 0 || r.Distance > space.Limit:
		return fmt.Errorf("replication: Distance must be from 0 to %s, not %s", space.Limit, r.Distance)
	case r.Hysteresis < 0 || r.Hysteresis > space.Limit:
		return fmt.Errorf("replication: Hysteresis must be from 0 to %s, not %s", space.Limit, r.Hysteresis)
	case r.Linger != 0 && (r.Linger < minLingerSeconds || r.Linger > longestLinger):
		return fmt.Errorf("replication: Linger must be 0, or from %ds to %ds, not %d ticks", minLingerSeconds, maxLingerSeconds, r.Linger)
	case r.UpdateEvery < 0 || r.UpdateEvery > rules.MaxTicks:
		return fmt.Errorf("replication: UpdateEvery must be from 0 to %d ticks, not %d", rules.MaxTicks, r.UpdateEvery)
	case r.Priority < 0:
		return fmt.Errorf("replication: Priority must not be negative, as %s is", r.Priority)
	}
	return nil
}

// layers are entries of the replication table, the strongest first. Absent ones are nil.
type layers []*node

// get returns the strongest value given for a key, or nil.
func (entries layers) get(key string) *node {
	for _, n := range entries {
		if n.has(key) {
			return n.get(key)
		}
	}
	return nil
}

func (l *loader) compileReplication(root *node, game *Game) {
	game.Bandwidth = root.get("bandwidth").whole()
	game.Replication = map[string]Replication{}
	entries := map[string]*node{}
	known := slices.Concat([]string{defaultEntry}, l.units.names, l.prefabs.names, l.sceneObjects.names)
	names := newNamespace("unit, prefab or scene object", known...)
	for _, n := range root.get("replication").entries() {
		if dottedName.problem(n.key) == "" {
			l.lookUp(names, n, n.key)
		}
		l.checkLinger(n.get("linger"))
		l.ticks(n.get("updateEvery"), 1)
		entries[n.key] = n
	}
	resolve := func(name, unit string) {
		prefab := game.UnitPrefabs[unit]
		if !l.prefabs.has(prefab) {
			// A short form has the name of a unit, whose entry is not for the others with its asset id.
			prefab = ""
		}
		game.Replication[name] = l.resolve(layers{entries[name], entries[unit], entries[prefab], entries[defaultEntry]})
	}
	for _, name := range known[1:] {
		resolve(name, name)
	}
	for _, scene := range game.Scenes() {
		for _, o := range scene.SceneObjects {
			resolve(o.Name, o.Unit)
		}
	}
	for _, key := range []string{"matchPrefab", "playerStatePrefab"} {
		if n := root.get(key); l.prefabs.has(n.word()) {
			game.Replication[n.text] = l.alwaysRelevant(n, entries[n.text], game.Replication[n.text])
		}
	}
}

func (l *loader) checkLinger(n *node) {
	ticks, rate := l.ticks(n, 0), rules.Tick(l.rules.TickRate)
	if ticks != 0 && (ticks < minLingerSeconds*rate || ticks > maxLingerSeconds*rate) {
		l.reject(n, "linger must be 0, or from %ds to %ds, not %s", minLingerSeconds, maxLingerSeconds, n.text)
	}
}

func (l *loader) resolve(entries layers) Replication {
	off := func(key string) bool { return entries.get(key) != nil && !entries.get(key).on() }
	r := Replication{
		Relevance:    Relevance(entries.get("relevance").whole()),
		Team:         TeamRule(entries.get("team").whole()),
		Distance:     entries.get("distance").value(),
		LineOfSight:  entries.get("lineOfSight").on(),
		Linger:       l.ticks(entries.get("linger"), 0),
		UpdateEvery:  max(l.ticks(entries.get("updateEvery"), 1), 1),
		Priority:     cmp.Or(entries.get("priority").value(), attributes.One),
		NoMovement:   off("movement"),
		NoProperties: off("properties"),
	}
	r.Hysteresis = r.Distance / 10
	if n := entries.get("hysteresis"); n != nil && r.Distance > 0 {
		r.Hysteresis = n.value()
	}
	return r
}

// alwaysRelevant settles the replication of the prefab that role names, whatever the default entry says.
func (l *loader) alwaysRelevant(role, entry *node, r Replication) Replication {
	if l.units.has(role.text) {
		l.fault(role, "the %s is always relevant, so it cannot share the name %q with a unit", role.key, role.text)
	}
	why := fmt.Sprintf("cannot apply to %s: as the %s it is always relevant", role.text, role.key)
	if r.Relevance != Always {
		l.forbid(entry, why, "relevance")
	}
	if r.Team != IgnoreTeam {
		l.forbid(entry, why, "team")
	}
	r.Relevance, r.Team = Always, IgnoreTeam
	return r
}

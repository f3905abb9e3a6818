package ruleset

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

var spawnForm = &record{name: "spawn", short: "unit", keys: []key{
	required("unit", dottedName, "The kind of entity."),
	preset("count", magnitude, "1", "How many."),
	optional("spread", distance, "They stand in a ring of this radius, the first straight ahead. The default is 0 for one, and 1 for more."),
	optional("lifetime", timing, "They are removed after this. The default is never."),
	optional("cap", magnitude, "The most living ones of this unit that the source may have spawned."),
	optional("atCap", wordForm{"replace", "refuse"}, "At the cap, remove the oldest or spawn no more. The default is replace for summons, else refuse."),
	optional("team", label, "Their team, or none. The default is the source's."),
	optional("summoner", wordForm{"source", "none"},
		"With source they are summons, which go with it and whose kills are its own. That is the default for what a cast ability spawns."),
	optional("attributes", tableForm{names: identifier, of: magnitude}, "Starting values in place of the unit's."),
}}

// groups are the words of "to" that stand for several recipients.
var groups = map[string]rules.Recipients{"summons": rules.ToSummons, "everyone": rules.ToEveryone}

var (
	spawnCount = numberForm{max: attributes.FromInt(rules.MaxSpawnCount), whole: true}
	spawnCap   = numberForm{max: attributes.FromInt(core.MaxSpawned), whole: true}
)

func (l *loader) spawnAction(a *rules.Action, n *node) {
	s := &rules.Spawn{
		Unit:     refer[rules.UnitID](l, l.units, n.get("unit")),
		Team:     l.spawnTeam(n.get("team")),
		Spread:   n.get("spread").value(),
		Count:    l.magnitude(n.get("count"), spawnCount),
		Lifetime: l.timing(n.get("lifetime"), 1),
		Cap:      l.magnitude(n.get("cap"), spawnCap),
		Attributes: collect(n.get("attributes"), func(start *node) rules.StartFormula {
			return rules.StartFormula{Attr: l.keyAttribute(start), Value: l.magnitude(start, anyNumber)}
		}),
	}
	if count, _ := s.Count.Const(); count != attributes.One && !n.has("spread") {
		s.Spread = attributes.One
	}
	if n.has("summoner") {
		s.Bond = rules.Bound + rules.Bond(n.get("summoner").whole())
	}
	if n.has("atCap") {
		s.AtCap = rules.Replace + rules.AtCap(n.get("atCap").whole())
	}
	if n.lacks("cap") {
		l.forbid(n, "makes sense only with a cap", "atCap")
	}
	a.Kind, a.Spawn = rules.SpawnUnits, s
	l.spawns = append(l.spawns, writtenSpawn{s, n})
}

func (l *loader) spawnTeam(n *node) rules.TeamID {
	if _, isTeam := l.teams.ids[n.word()]; n.word() == "none" && !isTeam {
		return 0
	}
	return refer[rules.TeamID](l, l.teams, n)
}

func (l *loader) despawnAction(a *rules.Action, n *node) {
	a.Kind = rules.Despawn
	if n.is(scalarNode) && !n.on() {
		l.fault(n, `"despawn: false" does nothing; leave the action out`)
	}
}

// compileCorpse gives at least a tick, in which clients hear of the death.
func (l *loader) compileCorpse(unit *node) rules.Tick {
	if !unit.has("corpse") {
		return 0
	}
	if l.ticks(unit.get("respawn"), 0) > 0 {
		l.fault(unit.get("corpse"), "corpse cannot go with respawn: one that is removed never comes back")
	}
	return max(l.ticks(unit.get("corpse"), 0), 1)
}

// readAfterValues notes the caller values of a formula that the action works out once it has set its own.
func (s valueSource) readAfterValues(reader string, p rules.Program) {
	for name := range p.CallerReads {
		if sets(s.action, name) {
			continue
		}
		if len(s.action.Values) > 0 && !slices.Contains(s.action.Keeps, name) {
			s.action.Keeps = append(s.action.Keeps, name)
		}
		s.owner.need(name, reader)
	}
}

// writtenSpawn is a spawn with its place in the files, for the checks that need the units.
type writtenSpawn struct {
	*rules.Spawn
	at *node
}

// unbind makes "summoner: none" the default of some spawns.
func unbind(spawns []writtenSpawn) {
	for _, s := range spawns {
		if s.Bond == rules.BoundIfCast {
			s.Bond = rules.Unbound
		}
	}
}

func (l *loader) checkSpawns(root *node, game *Game) {
	units := root.get("units").entries()
	l.warnOfDeafTriggers(root.get("abilities"))
	for _, s := range l.spawns {
		if s.Unit != rules.None {
			l.checkSpawn(s, game)
		}
	}
	for id, n := range units {
		l.warnOfSelfSpawn(rules.UnitID(id), n)
		isPlayer := slices.Contains(game.Players, n.key)
		isSpawned := slices.ContainsFunc(l.spawns, func(s writtenSpawn) bool { return int(s.Unit) == id })
		if n.has("corpse") && isPlayer && !isSpawned {
			l.warn(n.get("corpse"), "a player's entity is never removed, so corpse holds only for a %s that is no player", n.key)
		}
	}
}

// warnOfDeafTriggers finds those, such as loot, that wait for a death which then bars them.
func (l *loader) warnOfDeafTriggers(abilities *node) {
	for id, n := range abilities.entries() {
		a := &l.rules.Abilities[id]
		if a.StartedBy == rules.ByTrigger && l.awaitsDeath(&a.Trigger) && !a.WhileDead {
			l.warn(n.get("trigger"), `%s waits for its owner's death, and the dead use no abilities; add "whileDead: true"`, a.Name)
		}
	}
}

func (l *loader) awaitsDeath(t *rules.Trigger) bool {
	switch t.On {
	case rules.OnSignal:
		return t.Tag == rules.TagDeath
	case rules.OnTagGained:
		return t.Tag == rules.TagDead
	}
	life := readOf(rules.Source, rules.OpAttr, int(l.rules.Life))
	return needs(t.When, readOf(rules.Source, rules.OpTag, int(rules.TagDead))) ||
		needs(t.When, apply(rules.OpLessEq, life, rules.Constant(0))) ||
		needs(t.When, apply(rules.OpEq, life, rules.Constant(0)))
}

// warnOfSelfSpawn finds a unit whose passive spawns the same unit, come what may.
func (l *loader) warnOfSelfSpawn(id rules.UnitID, n *node) {
	r := l.rules
	for _, g := range r.Units[id].Abilities {
		if g.Ability == rules.None || r.Abilities[g.Ability].StartedBy != rules.ByGrant {
			continue
		}
		for _, action := range r.Abilities[g.Ability].OnCommit {
			if a := &r.Actions[action]; a.Spawn != nil && a.Spawn.Unit == id && a.Filter.Require.Empty() {
				l.warn(n, "each %s spawns another at once, by %s, until a limit stops that; put the spawn in a pulse or a trigger", n.key, r.Abilities[g.Ability].Name)
			}
		}
	}
}

func (l *loader) checkSpawn(s writtenSpawn, game *Game) {
	unit := &l.rules.Units[s.Unit]
	for i, n := range s.at.get("attributes").entries() {
		attr := s.Attributes[i].Attr
		has := slices.ContainsFunc(unit.Attributes, func(start rules.Start) bool { return start.Attr == attr })
		if attr != rules.None && !has {
			l.fault(n, "the unit %s has no attribute %s; give it one under units", unit.Name, n.key)
		}
	}
	needsPrefab := len(game.UnitPrefabs) > 0 && !unit.Bodiless && game.Replication[unit.Name].Relevance != ServerOnly
	if needsPrefab && game.UnitPrefabs[unit.Name] == "" {
		l.warn(s.at.get("unit"), "%s has no prefab, so Unity clients cannot show one that is spawned; give it a prefab or an assetId", unit.Name)
	}
}

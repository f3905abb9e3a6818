package randomgame

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// generator makes one game.
type generator struct {
	Options
	random *rand.Rand
	// taste scales the odds of each feature, alike throughout the game.
	taste map[string]float64

	effects, projectiles, areas, abilities table
	// causes lists what actions may name. Each names only earlier ones, so that there is no cycle.
	causes                    []cause
	effectNames, abilityNames []string
	teams                     []string
}

// cause is an effect, projectile or area.
type cause struct {
	key, name string
	lasting   bool
}

func (g *generator) game() table {
	g.effectNames, g.abilityNames = numbered("E", g.whole(4, 9)), numbered("A", g.whole(3, 7))
	if g.Secrets {
		g.addSecrets()
	}
	g.addCauses()
	for _, name := range g.abilityNames {
		g.abilities[name] = g.ability()
	}
	g.addMoments()
	g.addNumbers()
	g.addConditions()
	g.addMoves()
	if g.Storm {
		g.addStorm()
	}
	game := table{
		"version": 1, "name": "Random", "tags": listOf(declaredTags), "attributes": g.attributes(),
		"effects": g.effects, "projectiles": g.projectiles, "areas": g.areas, "abilities": g.abilities,
	}
	g.addSettings(game)
	g.addUnits(game)
	g.addUses(game["units"].(table), g.abilities)
	g.addMap(game)
	g.addReplication(game)
	if g.Scenes {
		g.addScenes(game)
	}
	if g.Motors {
		g.addMotors(game)
	}
	if g.Level {
		g.addLevel(game)
	}
	if g.Barriers {
		g.addBarriers(game)
	}
	if g.Match {
		g.addMatch(game)
	}
	if g.Brains {
		g.addBrains(game)
	}
	return game
}

func numbered(prefix string, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint(prefix, i))
	}
	return names
}

func (g *generator) chance(odds float64) bool { return g.random.Float64() < odds }

// likes is chance, by this game's taste for a feature.
func (g *generator) likes(feature string, odds float64) bool {
	taste, known := g.taste[feature]
	if !known {
		taste = pick[float64](g, 0, 0, 1, 1, 1, 3)
		g.taste[feature] = taste
	}
	return g.chance(odds * taste)
}

// maybe sets a key if the game likes it.
func (g *generator) maybe(t table, key string, odds float64, value any) {
	if g.likes(key, odds) {
		t[key] = value
	}
}

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

// whole includes both ends.
func (g *generator) whole(least, most int) int { return least + g.random.IntN(most-least+1) }

// number has two decimal places.
func (g *generator) number(least, most float64) float64 {
	return math.Round((least+g.random.Float64()*(most-least))*100) / 100
}

// duration takes seconds. Most are no whole number of ticks.
func (g *generator) duration(least, most float64) string {
	if g.chance(0.1) {
		return fmt.Sprintf("%d ticks", int(math.Ceil(g.number(least, most)*30)))
	}
	return fmt.Sprintf("%.0fms", g.number(least, most)*1000)
}

// several returns one item, or now and then up to most.
func (g *generator) several(most int, item func() any) list {
	items := list{item()}
	for len(items) < most && g.chance(0.4) {
		items = append(items, item())
	}
	return items
}

func listOf(names []string) list {
	items := make(list, len(names))
	for i, name := range names {
		items[i] = name
	}
	return items
}

func (g *generator) addSettings(game table) {
	g.maybe(game, "tickRate", 0.3, pick(g, 10, 20, 25, 50, 60))
	g.maybe(game, "inputBuffer", 0.2, g.duration(0, 0.4))
	g.maybe(game, "maxRewind", 0.2, g.duration(0, 0.8))
	g.maybe(game, "cooldownTolerance", 0.2, g.tolerance())
	g.maybe(game, "seats", 0.2, g.whole(8, 12))
	if g.chance(0.95) {
		game["speedAttribute"] = "Speed"
	}
	if g.chance(0.95) {
		death := table{"attribute": "Health"}
		g.maybe(death, "restore", 0.5, list{"Health", pick(g, "Mana", "Power", "HealthMax")})
		game["death"] = death
	}
	if g.chance(0.7) {
		g.teams = []string{"Red", "Blue"}
		game["teams"] = listOf(g.teams)
	}
}

func (g *generator) tolerance() string { return pick(g, g.duration(0, 0.1), "10%") }

// There are few tags, so that what grants one meets what asks for it.
var (
	stateTags    = []string{"Debuff.Root", "Debuff.Stun", "Buff.Haste", "Mark"}
	stateQueries = slices.Concat(stateTags, []string{"Debuff", "Debuff", "Buff"})
	abilityTags  = []string{"Skill.Spell", "Skill.Move"}
	eventTags    = []string{"Event.Hit", "Event.Hit.Hard", "Event.Proc"}
	cooldownTags = []string{"Cooldown.Shared", "Cooldown.Global"}
	declaredTags = slices.Concat(stateTags, abilityTags, eventTags, cooldownTags, []string{secretEvent})
)

func (g *generator) stateTag() string     { return pick(g, stateTags...) }
func (g *generator) stateQuery() string   { return pick(g, stateQueries...) }
func (g *generator) abilityQuery() string { return pick(g, "Skill", "Skill.Spell", "Skill.Move") }

// queryBesides returns a query that a tag does not answer.
func (g *generator) queryBesides(tag string) string {
	for {
		if query := g.stateQuery(); !answers(tag, query) {
			return query
		}
	}
}

func answers(tag, query string) bool { return strings.HasPrefix(tag+".", query+".") }

// requirement returns one that owning a tag, if one is given, neither meets nor breaks.
func (g *generator) requirement(besides string) table {
	switch {
	case g.likes("require the dead", 0.03):
		return table{"all": "State.Dead"}
	case g.likes("require a cooldown", 0.03):
		return table{pick(g, "all", "none"): pick(g, cooldownTags...)}
	case g.chance(0.7):
		return table{"none": g.queryBesides(besides)}
	}
	needed := g.queryBesides(besides)
	requirement := table{"all": needed}
	if forbidden := g.queryBesides(besides); g.chance(0.3) && !answers(needed, forbidden) {
		requirement["none"] = forbidden
	}
	return requirement
}

// addFilter says whom a target, action, projectile or area reaches.
func (g *generator) addFilter(t table) {
	g.maybe(t, "team", 0.2, pick[any](g, "any", "any", "enemy", "ally", "self", list{"self", "ally"}, list{"self", "enemy"}))
	g.maybe(t, "require", 0.1, g.requirement(""))
}

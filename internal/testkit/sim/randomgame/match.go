package randomgame

import "fmt"

// Only a game with a match has these effects. They count up an attribute of a side, and one of the match.
const (
	scoreEffect = "Score"
	waveEffect  = "NextWave"
)

// addMatch comes last, so that the rest of a seed's game is the same with and without.
// Rounds are short, so that a script meets every phase.
func (g *generator) addMatch(game table) {
	g.effects[scoreEffect] = table{"modifiers": list{table{"attribute": "Points", "add": pick[any](g, 1, "1 + match.Wave", "match.Round")}}}
	g.effects[waveEffect] = table{"modifiers": list{table{"attribute": "Wave", "add": 1}}}
	m := table{
		"countdown": g.duration(0, 0.4), "pause": g.duration(0.1, 0.8), "score": "Points",
		"attributes": table{"Wave": 0}, "team": table{"attributes": table{"Points": 0}},
	}
	game["match"] = m
	g.addScoring(game)
	g.addMatchAbilities(m)
	g.addEndings(m)
	g.addAttendance(m)
	if g.chance(0.5) {
		m["rounds"] = g.whole(2, 3)
		g.maybe(m, "keep", 0.5, list{pick(g, "Mana", "Power", "Points"), pick(g, g.abilityNames...)})
	}
	if game["death"] != nil {
		g.maybe(m, "respawn", 0.4, pick(g, "never", g.duration(0.1, 1)))
	}
	g.maybe(m, "after", 0.3, "restart")
	if g.likes("closing", 0.1) {
		m["after"], m["pause"] = "close", "1m" // which outlasts a trial
	}
}

// addScoring has some abilities score, and gives the units the tags that objectives and conditions name.
func (g *generator) addScoring(game table) {
	for _, name := range g.abilityNames {
		ability := g.abilities[name].(table)
		if effects, has := ability["effects"].(list); has && g.chance(0.5) {
			ability["effects"] = append(effects, pick(g, table{"effect": scoreEffect, "to": "team"}, table{"effect": waveEffect, "to": "match"}))
		}
	}
	for _, name := range allUnits {
		unit := game["units"].(table)[name].(table)
		tags := list{"Unit." + name}
		if own := unit["tags"]; own != nil {
			tags = append(tags, own)
		}
		unit["tags"] = tags
	}
}

func (g *generator) addMatchAbilities(m table) {
	if g.likes("the match's abilities", 0.4) {
		event := pick(g, "Event.Match", "Event.Match.Started", "Event.Match.Over")
		g.abilities["Herald"] = table{"trigger": table{"event": event}, "effects": list{table{"effect": pick(g, g.effectNames...), "to": "everyone"}}}
		m["abilities"] = list{"Herald"}
	}
	if g.likes("the sides' abilities", 0.4) {
		g.abilities["Income"] = table{"kind": "passive", "pulse": table{"period": g.duration(0.2, 0.7), "effects": list{scoreEffect}}}
		m["team"].(table)["abilities"] = list{"Income"}
	}
}

func (g *generator) addEndings(m table) {
	if g.chance(0.7) {
		m["time"] = g.duration(0.8, 3)
		g.maybe(m, "timeUp", 0.6, pick(g, "best", "lose", "win"))
	}
	if g.chance(0.7) {
		m["win"] = fmt.Sprintf(pick(g, "team.Points >= %d", "match.Wave + team.Wins > %d"), g.whole(2, 6))
	}
	g.maybe(m, "lose", 0.4, `allies("Unit.Hero") + allies("Unit.Rogue") == 0`)
	if !g.likes("objectives", 0.4) {
		return
	}
	objectives := table{}
	for _, name := range numbered("Goal", g.whole(1, 3)) {
		target := "Unit." + pick(g, npcUnits...)
		objectives[name] = pick(g,
			table{"target": target, "text": "Kill"},
			table{"target": target, "reach": g.number(1, 6)},
			table{"done": fmt.Sprint("team.Points > ", g.whole(0, 3))},
		)
	}
	m["objectives"] = objectives
}

func (g *generator) addAttendance(m table) {
	g.maybe(m, "players", 0.2, g.whole(1, 2))
	if g.likes("ready", 0.3) {
		m["ready"], m["readyTime"] = true, g.duration(0.1, 1)
	}
	m["lateJoin"] = pick(g, "play", "play", "wait", "refuse")
	if m["lateJoin"] != "play" {
		m["countdown"] = g.duration(1.2, 1.5) // for all the players of a trial to join
	}
}

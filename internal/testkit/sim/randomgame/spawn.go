package randomgame

// spawn always has a cap, and mostly a lifetime, so that few games end in a crowd.
func (g *generator) spawn() table {
	s := table{"unit": pick(g, npcUnits...), "cap": pick[any](g, 1, 2, 3, g.formula(0, 3, g.term))}
	if g.chance(0.8) {
		s["lifetime"] = g.timing(0.2, 1.5)
	}
	g.maybe(s, "count", 0.4, pick[any](g, 2, 3, g.formula(0, 3, g.term)))
	g.maybe(s, "spread", 0.5, g.number(0, 4))
	g.maybe(s, "atCap", 0.4, pick(g, "replace", "refuse"))
	g.maybe(s, "summoner", 0.5, pick(g, "source", "none"))
	g.maybe(s, "team", 0.2, "none")
	values := table{"Health": g.magnitude(0, 120)}
	if g.Secrets {
		values["Secret"] = g.secret()
	}
	g.maybe(s, "attributes", 0.5, values)
	return table{"spawn": s}
}

// addGroup sends some actions to those whom spawning relates.
func (g *generator) addGroup(a table) bool {
	if !g.likes("groups", 0.08) {
		return false
	}
	a["to"] = pick(g, "summons", "summoner", "everyone")
	return true
}

func (g *generator) addCorpse(unit table) {
	if unit["respawn"] == nil {
		g.maybe(unit, "corpse", 0.5, g.duration(0, 1))
	}
}

package randomgame

// addUses makes some units usable, and has some of the abilities that aim at entities use them.
func (g *generator) addUses(units, abilities table) {
	if !g.likes("uses", 0.3) {
		return
	}
	used := false
	for _, name := range sortedKeys(abilities) {
		target, _ := abilities[name].(table)["target"].(table)
		if target["kind"] == "entity" && g.chance(0.5) {
			target["usable"], used = true, true
		}
	}
	for i, name := range sortedKeys(units) {
		if used && (i == 0 || g.chance(0.7)) {
			use := table{"effects": g.actions(place{targeted: true})}
			g.addFilter(use)
			units[name].(table)["use"] = use
		}
	}
}

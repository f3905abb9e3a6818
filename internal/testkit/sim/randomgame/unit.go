package randomgame

import (
	"slices"
	"strings"
)

var (
	playerUnits = []string{"Hero", "Rogue"}
	npcUnits    = []string{"Dummy", "Brute"}
	allUnits    = slices.Concat(playerUnits, npcUnits)
)

func (g *generator) addUnits(game table) {
	units, prefabs := table{}, table{}
	for i, name := range allUnits {
		player := slices.Contains(playerUnits, name)
		unit := g.unit(player)
		units[name] = unit
		if g.chance(0.3) {
			unit["assetId"] = i + 1
			continue
		}
		prefab := pick(g, name, name+"Body")
		unit["prefab"] = prefab
		prefabs[prefab] = table{"assetId": i + 1, "components": list{g.transform(player), "GasMirror.AbilitySystemComponentMirror"}}
	}
	for i, key := range []string{"matchPrefab", "playerStatePrefab"} {
		if g.likes(key, 0.1) {
			name := strings.TrimSuffix(key, "Prefab")
			game[key], prefabs[name] = name, table{"assetId": 10 + i}
		}
	}
	game["players"], game["units"], game["prefabs"] = listOf(playerUnits), units, prefabs
}

func (g *generator) unit(player bool) table {
	u := table{"attributes": g.startingValues(player), "abilities": g.kit(player)}
	if player && g.chance(0.9) || g.chance(0.6) {
		u["respawn"] = g.duration(0.1, 1)
	}
	g.maybe(u, "tags", 0.1, g.stateTag())
	g.maybe(u, "effects", 0.25, list{pick(g, g.effectNames...)})
	g.maybe(u, "radius", 0.4, g.number(0.1, maxRadius))
	g.maybe(u, "jump", 0.2, g.number(0, 3))
	g.maybe(u, "fly", 0.1, true)
	return u
}

func (g *generator) startingValues(player bool) table {
	values := table{"Health": pick(g, 100, 100, 60), "HealthMax": 100, "Mana": g.whole(30, 100), "Speed": g.whole(3, 7)}
	for _, name := range []string{"Luck", "Birth", "Fame", "Power", "Armor"} {
		if player || g.chance(0.8) {
			values[name] = g.whole(0, 10)
		}
	}
	if g.Secrets {
		values["Secret"], values["Stash"], values["Purse"], values["Savings"] = 1, 1, 1, 1
	}
	return values
}

// kit gives players most abilities, and other units few of the random ones.
func (g *generator) kit(player bool) (grants list) {
	for _, name := range sortedKeys(g.abilities) {
		random := slices.Contains(g.abilityNames, name)
		if !random || player && g.chance(0.85) || !player && g.likes("armed NPCs", 0.25) {
			grants = append(grants, g.grant(name))
		}
	}
	return grants
}

func (g *generator) transform(player bool) table {
	t := table{"type": "Mirror.NetworkTransformReliable", "syncDirection": "serverToClient"}
	kind := pick(g, "reliable", "unreliable")
	if kind == "unreliable" {
		t["type"] = "Mirror.NetworkTransformUnreliable"
	} else {
		g.maybe(t, "positionPrecision", 0.2, 0.001)
		g.maybe(t, "scalePrecision", 0.1, 0.1)
	}
	if g.likes("subclasses", 0.1) {
		t["type"], t["transform"] = "Random.Transform", kind
	}
	if player && g.chance(0.95) {
		t["syncDirection"] = "clientToServer"
	}
	g.maybe(t, "syncRotation", 0.1, false)
	g.maybe(t, "syncScale", 0.1, true)
	g.maybe(t, "compressRotation", 0.2, false)
	g.maybe(t, "syncInterval", 0.2, pick(g, "0", "20ms", "100ms"))
	g.maybe(t, "allowTeleport", 0.1, true)
	return t
}

func (g *generator) addReplication(game table) {
	g.maybe(game, "sendRate", 0.1, pick(g, 20, 60))
	if g.InFullView {
		return
	}
	// The time that an update takes would tell how long another's secret is.
	if !g.Secrets {
		g.maybe(game, "bandwidth", 0.1, g.whole(8000, 20000))
	}
	replication := table{}
	for _, name := range append([]string{"default"}, allUnits...) {
		if g.likes("replication", 0.25) {
			replication[name] = g.replication()
		}
	}
	game["replication"] = replication
}

func (g *generator) replication() table {
	r := table{}
	g.maybe(r, "relevance", 0.2, pick(g, "nearby", "always", "onlyOwner", "withOwner", "hidden", "serverOnly"))
	g.maybe(r, "distance", 0.5, g.number(5, 14))
	g.maybe(r, "team", 0.2, pick(g, "ignore", "always", "only"))
	g.maybe(r, "hysteresis", 0.2, g.number(0, 2))
	g.maybe(r, "lineOfSight", 0.3, true)
	g.maybe(r, "linger", 0.2, "2s")
	g.maybe(r, "updateEvery", 0.2, g.duration(0.05, 0.4))
	g.maybe(r, "priority", 0.2, g.number(0.5, 3))
	g.maybe(r, "movement", 0.1, false)
	g.maybe(r, "properties", 0.1, false)
	return r
}

package randomgame

import (
	"math"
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
	if !player {
		g.maybe(u, "body", 0.05, false)
		g.addCorpse(u)
	}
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
	kind := pick(g, "reliable", "unreliable", "hybrid")
	if kind == "unreliable" {
		t["type"] = "Mirror.NetworkTransformUnreliable"
	} else {
		g.maybe(t, "positionPrecision", 0.2, 0.001)
		g.maybe(t, "scalePrecision", 0.1, 0.1)
	}
	if kind == "hybrid" {
		t["type"], t["rotationPrecision"] = "Mirror.NetworkTransformHybrid", 0.0001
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

// maxRadius is that of the largest body.
const maxRadius = 0.9

// plot hands out places on the ground that keep clear of each other.
type plot struct {
	*generator
	ground float64
	taken  []circle
}

type circle struct{ x, z, radius float64 }

func (g *generator) addMap(game table) {
	p := plot{generator: g}
	if g.likes("raised ground", 0.2) {
		p.ground = g.number(-3, 3)
	}
	g.maybe(game, "ground", 0.2, pick(g, p.ground, math.Floor(p.ground)-1))
	if len(g.teams) > 0 {
		g.maybe(game, "playerTeams", 0.2, pick(g, listOf(g.teams), list{g.teams[0]}))
	}
	var starts, npcs, walls list
	for i := range 2 {
		start := table{"at": p.spot(maxRadius), "yaw": g.whole(-180, 180)}
		if len(g.teams) > 0 && g.likes("teams' starts", 0.5) {
			start["team"] = g.teams[i]
		}
		starts = append(starts, start)
	}
	for range g.whole(1, 3) {
		npcs = append(npcs, p.withTeam(table{"unit": pick(g, npcUnits...), "at": p.spot(maxRadius), "yaw": g.whole(-180, 180)}))
	}
	if g.likes("sceneObjects", 0.15) {
		game["sceneObjects"] = table{"Statue": p.statue(game)}
	}
	for range g.whole(0, 4) {
		walls = append(walls, p.wall()...)
	}
	game["starts"], game["npcs"], game["walls"] = starts, npcs, walls
}

func (p *plot) withTeam(t table) table {
	if len(p.teams) > 0 && p.chance(0.7) {
		t["team"] = pick(p.generator, p.teams...)
	}
	return t
}

func (p *plot) statue(game table) table {
	game["units"].(table)["Statue"] = p.unit(false)
	return p.withTeam(table{
		"sceneId": 77, "unit": "Statue", "at": p.spot(maxRadius), "rotation": list{0, p.whole(0, 359), 0}, "scale": list{1, 2, 1},
		"components": list{"GasMirror.AbilitySystemComponentMirror"},
	})
}

// spot returns a place with room for something of a radius. It looks further out as the middle fills up.
func (p *plot) spot(radius float64) list {
	for reach := Extent / 2.0; ; reach += 0.1 {
		c := circle{x: p.number(-reach, reach), z: p.number(-reach, reach), radius: radius}
		touches := func(other circle) bool { return math.Hypot(c.x-other.x, c.z-other.z) < c.radius+other.radius+0.1 }
		if !slices.ContainsFunc(p.taken, touches) {
			p.taken = append(p.taken, c)
			return list{c.x, p.ground, c.z}
		}
	}
}

// wall returns one wall, or two with a seam between them.
func (p *plot) wall() list {
	size := p.number(0.5, 2.5)
	switch p.whole(0, 6) {
	case 0:
		return list{table{"sphere": size, "at": p.spot(size)}}
	case 1:
		capsule := table{"radius": size, "height": math.Ceil(2*size) + 2}
		return list{table{"capsule": capsule, "at": p.spot(size + 1.5), "rotation": p.tilt()}}
	case 2:
		return p.seam()
	case 3: // low enough to step or jump on
		return list{table{"box": list{2 * size, p.number(0.2, 3), size}, "at": p.spot(size + 1), "rotation": p.tilt()}}
	}
	box := list{2 * size, 4, p.number(0.05, 1)}
	return list{table{"box": box, "at": p.spot(size + 1.5), "rotation": p.tilt()}}
}

func (p *plot) tilt() list {
	if p.likes("tilted walls", 0.2) {
		return list{p.whole(-20, 20), p.whole(0, 359), p.whole(-20, 20)}
	}
	return list{0, p.whole(0, 359), 0}
}

func (p *plot) seam() (walls list) {
	middle, gap := p.spot(3), p.number(0.02, 1)
	for _, side := range []float64{-1, 1} {
		x := math.Round((middle[0].(float64)+side*(1+gap/2))*1000) / 1000
		walls = append(walls, table{"box": list{2, 4, 0.5}, "at": list{x, p.ground, middle[2]}})
	}
	return walls
}

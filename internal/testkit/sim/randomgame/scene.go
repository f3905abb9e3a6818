package randomgame

// The scenes of a game with [Options.Scenes]. The first has what stands at the top level.
const (
	Home  = "Home"
	Annex = "Annex"
	Yard  = "Yard"
)

// addScenes lays each scene out alone, so its walls may stand on the bodies and walls of another.
func (g *generator) addScenes(game table) {
	scenes := table{Home: table{"path": "Home.unity"}}
	for i, name := range []string{Annex, Yard} {
		p := plot{generator: g, ground: pick(g, 0, 0, g.number(-3, 3))}
		scene := table{"path": name + ".unity"}
		var walls list
		for range g.whole(1, 5) {
			walls = append(walls, p.wall()...)
		}
		scene["walls"] = walls
		g.maybe(scene, "customHandling", 0.2, true)
		g.maybe(scene, "ground", 0.3, p.ground)
		g.maybe(scene, "starts", 0.4, list{table{"at": p.spot(maxRadius)}})
		g.maybe(scene, "npcs", 0.4, list{p.withTeam(table{"unit": pick(g, npcUnits...), "at": p.spot(maxRadius)})})
		g.maybe(scene, "sceneObjects", 0.2, table{name + "Sign": table{"sceneId": 80 + i, "at": p.spot(0)}})
		scenes[name] = scene
	}
	game["scenes"], game["firstScene"] = scenes, Home
}

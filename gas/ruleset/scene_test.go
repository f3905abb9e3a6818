package ruleset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

const sceneKeys = `
version: 1
units: {Bat: }
firstScene: Lobby
scenes:
  Cave:
    path: Assets/Cave.unity
    customHandling: true
    starts: [{at: [0, 2, 0]}]
    npcs: [{unit: Bat, at: [3, 0, 0]}]
    walls: [{sphere: 1, at: [9, 0, 0]}]
    ground: -1
    sceneObjects: {Door: {sceneId: 1}}
  Lobby: {path: Assets/Lobby.unity}
`

func TestAScenesPartsAreJoined(t *testing.T) {
	game, err := Load(folder(map[string]string{
		"game.yaml": `
version: 1
teams: [Red, Blue, Green]
units: {Bat: }
npcs: [{unit: Bat}]
walls: [{sphere: 1, at: [5, 0, 0]}]
sceneObjects: {Sign: {sceneId: 1}}
replication: {Bat: {distance: 7}}
scenes:
  Cave 2: {CustomHandling: true, npcs: {unit: Bat}, starts: {team: Blue, at: [0, -2, 0]}, path: Cave.unity}
  Lobby:`,
		"unity.yaml": `
onlineScene: Lobby.unity
scenes:
  Cave 2: {path: Cave.unity, starts: [{team: Red}], sceneObjects: {Nest: {sceneId: 2, unit: Bat}}}
  Lobby: {path: Lobby.unity, walls: [{sphere: 2, at: [9, 0, 0]}], sceneObjects: {Desk: {sceneId: 3}}}`,
	}))
	require.NoError(t, err)
	lobby, cave := game.Scene("Lobby"), game.Scene("Cave 2")
	require.Equal(t, []*Scene{lobby, cave}, game.Scenes())
	assert.Nil(t, game.Scene("Cave"))
	assert.Equal(t, []string{"Lobby.unity", "Cave.unity"}, []string{lobby.Path, cave.Path})
	assert.Equal(t, []bool{false, true}, []bool{lobby.CustomHandling, cave.CustomHandling})
	assert.Equal(t, []int{1, 1, 2}, []int{len(lobby.NPCs), len(cave.NPCs), len(cave.Starts)})
	assert.Equal(t, []string{"Desk", "Sign"}, mapped(lobby.SceneObjects, func(o SceneObject) string { return o.Name }))
	assert.Equal(t, lobby.SceneObjects, game.SceneObjects)
	assert.Equal(t, num("7"), game.Replication["Nest"].Distance)
	assert.Equal(t, []string{"Red", "Blue"}, game.PlayerTeams)

	terrain := sealed(game).Full().Scenes
	assert.Equal(t, []int{2, 0}, []int{len(terrain[0].Walls), len(terrain[1].Walls)})
	assert.False(t, terrain[0].HasGround)
	assert.Equal(t, num("-2"), terrain[1].Ground)
}

func TestTheFirstScene(t *testing.T) {
	const two = "\nscenes: {A: {path: a}, B: {path: b}}"
	for text, want := range map[string]Scene{
		"":                                    {},
		"onlineScene: a":                      {Path: "a"},
		"scenes: {A: {path: a}}":              {Name: "A", Path: "a"},
		"onlineScene: b" + two:                {Name: "B", Path: "b"},
		"onlineScene: a\nfirstScene: B" + two: {Name: "B", Path: "b"},
	} {
		assert.Equal(t, want, mustParse(t, "version: 1\n"+text).FirstScene, text)
	}
}

func TestFaultsInScenes(t *testing.T) {
	const exported = "version: 1\nscenes: {Cave: {path: c, ground: 1, sceneObjects: {Door: {sceneId: 1}}}}\n---\n"
	const another = "firstScene: Cave\nscenes: {Hall: "
	for text, want := range map[string]string{
		"scenes: {Caev: {customHandling: true}}":                   `the scene Caev needs the key "path" in one of the files; did you mean "Cave"?`,
		"scenes: {Hall: {path: h}}":                                `say where a room begins, as in "firstScene: Cave"`,
		"firstScene: cave":                                         `unknown scene "cave"; did you mean "Cave"?`,
		"scenes: {Cave: {path: d}}":                                `"path" is given twice: here and at game.yaml:2`,
		"ground: 2":                                                `"ground" is given twice: here and at game.yaml:2`,
		"sceneObjects: {Door: {sceneId: 2}}":                       `"Door" is given twice`,
		"scenes: {Cave: {wall: []}}":                               `unknown scene key "wall"; did you mean "walls"?`,
		"scenes: {Cave: {npcs: [{unit: Bat}]}}":                    `unknown unit "Bat"`,
		"scenes: {Cave: {sceneObjects: 3}}":                        "sceneObjects must be a map",
		another + "{path: c}}":                                     "c is also the path of the scene Cave",
		another + "h}":                                             `Hall must be a map with keys such as "path"`,
		another + "{path: h, sceneObjects: {Door: {sceneId: 2}}}}": `"Door" is given twice`,
		another + "{path: h, sceneObjects: {Gate: {sceneId: 1}}}}": "sceneId 1 is also that of Door",
		"firstScene: Cave\nscenes:" + numbered(rules.MaxScenes, "\n  S%d: {path: s%[1]d}"): "the game has 4097 scenes, and the limit is 4096",
	} {
		_, err := Parse(exported + text)
		if faults := faultsOf(t, err); assert.Len(t, faults, 1, "%.80s", text) {
			assert.ErrorContains(t, faults, want)
		}
	}
}

func TestPlacesAreCheckedAgainstTheirOwnScene(t *testing.T) {
	game := mustParse(t, `version: 1
units: {U: }
players: U
firstScene: Lobby
scenes:
  Lobby: {path: l, starts: [{at: [0, -1, 0]}], npcs: [{unit: U}]}
  Cave:
    path: c
    ground: 0
    walls: [{sphere: 2}]
    starts: [{at: [0, -1, 0]}]
    npcs: [{unit: U}]`)
	assert.EqualError(t, game.Warnings, `game.yaml:11: this start is below the ground of the scene Cave, which is at 0; players will be lifted onto it
game.yaml:11: a player's body overlaps a wall of the scene Cave at this start; it will be put beside the wall
game.yaml:12: the body of this U overlaps a wall of the scene Cave; it will be put beside the wall`)
}

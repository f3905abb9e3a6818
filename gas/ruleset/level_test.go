package ruleset

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/level/bake"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

var pit = meshes.Floor(-2, -2, 2, 2, -7)

func loadLevel(t *testing.T, yaml string) *Game {
	t.Helper()
	files := meshes.Game("version: 1\n"+yaml, meshes.Yard(), pit)
	files["east/ground.obj"] = &fstest.MapFile{Data: []byte(meshes.Floor(20, -5, 40, 5, 0.25))}
	game, err := Load(files)
	require.NoError(t, err)
	return game
}

const levelScenes = `
firstScene: West
ground: ground.obj
walls: [{box: [4, 2, 4], at: [0, 1, 0]}, {box: [1, 2, 1], at: [9, 1, 9]}]
scenes:
  West: {path: w}
  East: {path: e, ground: '.\east\ground.obj', solids: solids.obj}
  Copy: {path: c, ground: ./ground.obj}
  Props: {path: p, walls: [{box: [1, 0.2, 1], at: [5, 0, 5]}, {box: [1, 2, 1], at: [30, 1, 0]}]}
`

func TestScenesShareAndJoinTheirLevels(t *testing.T) {
	s := sealed(loadLevel(t, levelScenes))
	scenes := s.Full().Scenes
	assert.Len(t, s.Levels(), 2)
	assert.Same(t, scenes[0].Level, scenes[2].Level)
	assert.Same(t, scenes[0].Level, s.Client().Scenes[0].Level)
	assert.Equal(t, [][]int{{1}, {1}}, [][]int{scenes[0].OnMesh, scenes[3].OnMesh})

	from, to := meshes.At(10, 0, 0), meshes.At(25, 0.25, 0)
	_, blocked := s.Full().Terrain(rules.SceneSet{}).Mesh.Trace(from, to)
	assert.True(t, blocked)
	both := s.Full().Terrain(rules.NewSceneSet(0, []rules.SceneID{1}))
	end, _ := both.Mesh.Trace(from, to)
	assert.Equal(t, to, end)
	assert.False(t, both.Walls.Clear(meshes.At(0, -5, 0), meshes.At(0, -9, 0)), "the solids are walls")
	assert.Nil(t, s.Full().Terrain(rules.SceneSet{Main: 3}).Mesh)
}

func TestDecodedRulesGetTheirLevelsByHash(t *testing.T) {
	loaded := sealed(loadLevel(t, levelScenes))
	bare, err := rules.SealClient(loaded.EncodedClient())
	require.NoError(t, err)
	assert.Equal(t, loaded.LevelHashes(), bare.LevelHashes())
	_, err = bare.WithLevels(loaded.Levels()[0])
	assert.ErrorContains(t, err, "need the level "+loaded.LevelHashes()[1].String())

	whole, err := bare.WithLevels(loaded.Levels()...)
	require.NoError(t, err)
	assert.Equal(t, []bool{true, false}, []bool{bare.LacksLevels(), whole.LacksLevels()})
	assert.Same(t, loaded.Levels()[0].Ground(), whole.Fork().Terrain().Mesh)
	assert.Equal(t, []int{1}, whole.Client().Scenes[0].OnMesh)
}

func TestTheFlatGroundIsBelowALevel(t *testing.T) {
	for yaml, want := range map[string]string{
		"ground: ground.obj": "-0.5", "solids: solids.obj": "-7", "solids: solids.obj\nground: 1": "1",
	} {
		assert.Equal(t, num(want), sealed(loadLevel(t, "starts: {at: [5, 1, 5]}\n"+yaml)).Terrain().Ground, yaml)
	}
}

func TestAPlaceOffTheGroundIsNamed(t *testing.T) {
	game := loadLevel(t, `ground: ground.obj
units: {Imp: {}, Bat: {fly: true}}
starts:
  - at: [5, 1, 5]
  - at: [20.3, 0, 0]
  - at: [23, 0, 5]
npcs:
  - {unit: Imp, at: [5, -2, 5]}
  - {unit: Bat, at: [5, 9, 5]}
`)
	assert.Equal(t, "game.yaml:7: this start is off the ground; the nearest ground is 3 away, at [20, 0, 5]\n"+
		"game.yaml:9: this Imp is off the ground; the nearest ground is 2 away, at [5, 0, 5]", game.Warnings.Error())
}

func TestAMeshThatCannotBeUsedIsAFault(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	write("bad.obj", "v 0 0 0\nf 1 2 3\n")
	write("huge.obj", "")
	require.NoError(t, os.Truncate(filepath.Join(dir, "huge.obj"), bake.MaxFileBytes+1))
	require.NoError(t, os.Mkdir(filepath.Join(dir, "folder.obj"), 0o700))
	for line, want := range map[string]string{
		"ground: bad.obj":      "bad.obj:2: there is no vertex 2",
		"solids: gone.obj":     "game.yaml:2: there is no file gone.obj",
		"solids: huge.obj":     "game.yaml:2: huge.obj is larger than the limit of 128 MiB",
		"solids: folder.obj":   "game.yaml:2: folder.obj is not an ordinary file",
		"ground: ../up.obj":    "game.yaml:2: ../up.obj is not inside the game's folder",
		"ground: /root.obj":    "game.yaml:2: /root.obj is not inside the game's folder",
		`ground: C:\level.obj`: `game.yaml:2: C:\level.obj is not inside the game's folder`,
		"ground: level.fbx":    "game.yaml:2: ground must be a height or the path of an .obj file",
		"solids: 3":            "game.yaml:2: solids must be the path of an .obj file",
		"solids: [bad.obj]":    "game.yaml:2: solids must be the path of an .obj file",
	} {
		write("game.yaml", "version: 1\n"+line)
		_, err := LoadDir(dir)
		assert.ErrorContains(t, err, want)
		assert.Len(t, faultsOf(t, err), 1, line)
	}
	_, err := Parse("version: 1\nground: a.obj")
	assert.ErrorContains(t, err, "game.yaml:2: a.obj cannot be read, because this game is one text with no folder")
}

func TestLevelsThatClientsWouldRefuseAreAFault(t *testing.T) {
	l := newLoader()
	l.fsys, l.levelBytes = meshes.Game("version: 1\nground: ground.obj", meshes.Yard(), pit), maxLevelBytes
	files, err := l.readFiles(l.fsys)
	require.NoError(t, err)
	_, err = l.load(files)
	assert.ErrorContains(t, err, "game.yaml:2: with this one, the game's compiled levels are larger than the 512 MiB")
}

package replay_test

import (
	"bytes"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/abilitylog"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
	"github.com/gasmirror/gasmirror/replay"
)

const hikeGame = `
version: 1
ground: ground.obj
speedAttribute: Speed
attributes: {Speed: }
units: {Hiker: {movement: server, attributes: {Speed: 6}, abilities: [Pray]}}
abilities: {Pray: {castTime: 1s, cancelOnMove: true}}
`

func hikeDir(t *testing.T, ground meshes.OBJ) string {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, meshes.Game(hikeGame, ground, "")))
	return dir
}

// hike is a room's log in its folder. Ada follows a route over two islands, and Bo wiggles a stick while he prays.
type hike struct {
	game, log, level, prayer string
}

func playHike(t *testing.T) hike {
	h, dir := hike{game: hikeDir(t, meshes.Islands())}, t.TempDir()
	game, err := ruleset.LoadDir(h.game)
	require.NoError(t, err)
	w, err := gas.NewWorld(game.Rules, 1, gas.Extensions{})
	require.NoError(t, err)
	folder, err := logfile.OpenFolder(logfile.Options{Dir: dir})
	require.NoError(t, err)
	engine, journal := (*core.Sealed)(w).Open(), watch.NewJournal(w, "Hike", "one", gas.Extensions{}, slog.Default())
	h.log = journal.Open(folder)
	h.level = filepath.Join(dir, engine.Sealed.LevelHashes()[0].String()+".gaslevel")
	for _, name := range []string{"Ada", "Bo"} {
		id, err := w.Spawn(gas.Spawn{Unit: "Hiker", Position: gas.Vec(meshes.At(1, 0, 1))})
		require.NoError(t, err)
		journal.Joined(id, name)
	}
	steer := func(id gas.EntityID, in move.Input) {
		engine.Queue(&core.Input{Kind: core.InputSteer, Subject: id, Steering: core.Steering{Input: in, Seq: uint32(w.Tick())}})
	}
	for tick := 1; tick <= 200; tick++ {
		switch {
		case tick == 5:
			guid, err := w.Activate(bo, "Pray", gas.Target{})
			require.NoError(t, err)
			h.prayer = guid.String()
		case tick == 10:
			require.NoError(t, w.GoTo(ada, gas.Vec(meshes.At(20, 0, 8))))
		case tick >= 20 && tick < 50:
			steer(bo, move.Input{Direction: move.Direction{X: int8(tick % 2), Z: move.Full}})
		case tick == 50:
			steer(bo, move.Input{})
		}
		journal.Step()
		journal.Commit()
	}
	journal.Close("the hike is over")
	require.NoError(t, folder.Close(t.Context()))
	return h
}

func (h hike) commands(log string) [][]string {
	return [][]string{{"verify", log}, {"timeline", log}, {"explain", log, h.prayer}, {"stats", log}, {"report", log}}
}

func TestEveryCommandFindsALevel(t *testing.T) {
	h := playHike(t)
	all := func(log string, flags ...string) {
		t.Helper()
		for _, args := range h.commands(log) {
			ok(t, append(args, flags...)...)
		}
	}
	all(filepath.Dir(h.log))

	kept := filepath.Join(t.TempDir(), "kept.gaslog")
	require.NoError(t, os.Rename(h.log, kept))
	all(kept) // where it was written

	beside := filepath.Join(filepath.Dir(kept), filepath.Base(h.level))
	require.NoError(t, os.Rename(h.level, beside))
	all(kept)

	require.NoError(t, os.Remove(beside))
	all(kept, "--game", h.game)
	ok(t, "whatif", kept, h.game)
	var out bytes.Buffer
	assert.Zero(t, replay.Run(t.Context(), []string{"verify", kept}, &out, &out, replay.Options{Game: os.DirFS(h.game)}), out.String())
}

func TestALogWithoutItsLevelSaysWhatToDo(t *testing.T) {
	h, other := playHike(t), hikeDir(t, meshes.Yard())
	fails := func(want string, flags ...string) {
		t.Helper()
		for _, args := range append(h.commands(h.log), []string{"whatif", h.log, other}) {
			got := run(t, append(args, flags...)...)
			assert.Equal(t, 1, got.status, args)
			assert.Contains(t, got.stdout+got.stderr, "the log needs its level, "+filepath.Base(h.level), args)
			assert.Contains(t, got.stdout+got.stderr, want, args)
		}
	}
	require.NoError(t, os.WriteFile(h.level, []byte("something else"), 0o600))
	fails(h.level + " is damaged")
	require.NoError(t, os.Remove(h.level))
	fails("which is not in " + filepath.Dir(h.log) + ". Copy that file from the server's log folder to the log's, or name the game")
	fails("The game in "+other+" has no such level", "--game", other)
	fails("The game cannot supply it: nowhere: there is no such folder", "--game", "nowhere")
}

func TestAProgramFindsALevel(t *testing.T) {
	h := playHike(t)
	log, elsewhere := []byte(read(t, h.log)), t.TempDir()
	verify := func(options abilitylog.Options) error {
		_, opened := abilitylog.Open(bytes.NewReader(log), options)
		result, err := abilitylog.VerifyWith(t.Context(), bytes.NewReader(log), options)
		assert.Equal(t, opened, err)
		assert.Nil(t, result.Difference)
		return err
	}
	require.NoError(t, verify(abilitylog.Options{}))

	require.NoError(t, os.Rename(h.level, filepath.Join(elsewhere, filepath.Base(h.level))))
	require.ErrorContains(t, verify(abilitylog.Options{}), "set Options.LevelDir")
	require.NoError(t, verify(abilitylog.Options{LevelDir: elsewhere}))
	game, err := ruleset.LoadDir(h.game)
	require.NoError(t, err)
	require.NoError(t, verify(abilitylog.Options{Game: game.Rules}))
}

func TestAProgramSeesTheOrders(t *testing.T) {
	file, err := os.Open(playHike(t).log)
	require.NoError(t, err)
	defer file.Close()
	log, err := abilitylog.Open(file, abilitylog.Options{})
	require.NoError(t, err)
	var orders []abilitylog.Order
	for frame, err := range log.Frames() {
		require.NoError(t, err)
		orders = append(orders, frame.Orders...)
	}
	at := func(x, z float64) gas.Vec { return gas.Vec(meshes.At(x, 0, z)) }
	require.Len(t, orders, 33)
	assert.Equal(t, []abilitylog.Order{
		{Kind: abilitylog.GoTo, Entity: ada, Destination: at(20, 8)},
		{Kind: abilitylog.Route, Entity: ada, Path: []gas.Waypoint{{Position: at(9, 5)}, {Position: at(16, 5), Link: true}, {Position: at(20, 8)}}},
		{Kind: abilitylog.Steer, Entity: bo, FromClient: true, Direction: at(0, 1)},
	}, orders[:3])
}

func TestMovesAreToldWithoutEachTurnOfAStick(t *testing.T) {
	h := playHike(t)
	plain := lines(t, h.log)
	var told []string
	for _, line := range lines(t, h.log, "--moves") {
		if line.Kind == "Route" || line.Kind == "Destination" || line.Kind == "Walks" || line.Kind == "Stops" || line.Kind == "Arrived" {
			told = append(told, line.Text)
		}
	}
	assert.Equal(t, []string{
		"Ada heads for (20, 0, 8)", "Ada gets a route to (20, 0, 8) by 3 waypoints and 1 link",
		"Bo starts to walk from (1, 0, 1.2)", "Bo stops at (1.02, 0, 7)", "Ada arrives at (20, 0, 8)",
	}, told)
	assert.Len(t, lines(t, h.log, "--moves"), len(plain)+len(told))
	assert.NotContains(t, ok(t, "timeline", h.log, "--moves", "--player", "Bo"), "Ada")
	for _, flag := range []string{"--moves", "--all"} {
		later := ok(t, "timeline", h.log, flag, "--from", "70")
		assert.Contains(t, later, "Ada arrives at (20, 0, 8)")
		assert.NotContains(t, later, "Ada heads for")
	}

	assert.Contains(t, ok(t, "timeline", h.log, "--at", "70"), "walks       to (20, 0, 8) by 2 waypoints and 1 link, now on a link\n")
	assert.Contains(t, ok(t, "timeline", h.log, "--at", "30"), "walks       along (0, 0, 1)\n")
	assert.Regexp(t, `Walked.*\nAda .* 21\s*\nBo .* 6\s*\n`, ok(t, "stats", h.log, "--by", "player"))
}

func TestAnExplanationSaysThatMovingCancelledACast(t *testing.T) {
	h := playHike(t)
	assert.Contains(t, ok(t, "explain", h.log, h.prayer), "20  cancelled: Bo moved, steering along (0, 0, 1)")
}

func TestWhatifFollowsALoggedRouteOnAnotherLevel(t *testing.T) {
	h := playHike(t)
	assert.Contains(t, ok(t, "whatif", h.log, h.game), "The runs never part")

	got := run(t, "whatif", h.log, hikeDir(t, meshes.Floor(0, 0, 5, 10, 0)))
	require.Zero(t, got.status, got.stderr)
	assert.Regexp(t, `original  Ada is at \(5\.\d+, 0, 3\.\d+\)\n  changed   Ada is at \(5, 0, 3\.\d+\)`, got.stdout)
	assert.Regexp(t, `Ada .* 21 -> 6\.\d+`, got.stdout)
	assert.Equal(t, 1, strings.Count(got.stderr, "No route is searched again"))
}

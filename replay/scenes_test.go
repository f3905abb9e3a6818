package replay_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

const tour = `
version: 1
teams: [Red]
firstScene: Field
scenes:
  Field: {path: Field, walls: [{sphere: 1, at: [-6, 0, 0]}]}
  Screen: {path: Screen, walls: [{box: [4, 4, 0.2], at: [0, 0, 2.5]}]}
  Cave: {path: Cave}
units: {Mage: {abilities: [Zap, Pour, Drain]}}
abilities:
  Zap: {target: {kind: entity, lineOfSight: true}}
  Pour: {target: point, effects: [{area: Pool}]}
  Drain: {kind: channel, duration: 9s, target: {kind: entity, team: enemy}}
areas: {Pool: {shape: {sphere: 1}, duration: 1m}}
`

// playTour returns a log that loads scenes on either side of a keyframe, and the GUIDs of its casts by tick.
func playTour(t *testing.T) (path string, guids map[gas.Tick]string) {
	game, err := ruleset.Parse(tour)
	require.NoError(t, err)
	w, err := gas.NewWorld(game.Rules, 1, gas.Extensions{})
	require.NoError(t, err)
	engine := (*core.Sealed)(w).Open()
	head, err := record.Header{Revision: record.Revision, Seed: 1, Rules: engine.Sealed}.Encode()
	require.NoError(t, err)
	var log bytes.Buffer
	recorder := record.NewRecorder(engine)
	recorder.Attach(logfile.NewWriter(&log, head, 30))
	for _, s := range []gas.Spawn{{Unit: "Mage", Team: "Red"}, {Unit: "Mage", Position: gas.Vec{Z: 5 * attributes.One}}} {
		_, err = w.Spawn(s)
		require.NoError(t, err)
	}
	guids = map[gas.Tick]string{}
	casts := map[gas.Tick]string{5: "Zap", 6: "Pour", 305: "Zap", 320: "Drain"}
	for tick := gas.Tick(1); tick <= 400; tick++ {
		if ability, due := casts[tick]; due {
			guid, err := w.Activate(ada, ability, gas.Target{Entity: bo})
			require.NoError(t, err)
			guids[tick] = guid.String()
		}
		switch tick {
		case 10:
			require.NoError(t, w.SetScenes("Field", "Screen"))
		case 310:
			require.NoError(t, w.SetScenes("Cave"))
		case 330:
			require.NoError(t, w.SetTeam(bo, "Red"))
		}
		recorder.Before()
		w.Step()
		recorder.After()
		recorder.Commit()
	}
	recorder.End("the tour is over")
	return save(t, log.Bytes()), guids
}

func TestALogFollowsItsScenesAndTeams(t *testing.T) {
	log, guids := playTour(t)
	ok(t, "verify", log)
	timeline := ok(t, "timeline", log)
	for _, line := range []string{"10  the scene is Field, with Screen\n", "310  the scene is Cave\n", "Pool is cleared away at", "is now on Red\n"} {
		assert.Contains(t, timeline, line)
	}
	for tick, scenes := range map[string]string{"9": "Field", "10": "Field, with Screen", "309": "Field, with Screen", "399": "Cave"} {
		assert.Contains(t, ok(t, "timeline", log, "--at", tick), "The scene is "+scenes+"\n")
	}
	assert.Contains(t, ok(t, "explain", log, guids[305]), "wall 1 of the scene Screen")
	assert.Contains(t, ok(t, "explain", log, guids[6]), "the server cleared it away")
	assert.Contains(t, ok(t, "explain", log, guids[320]), "a change of team put its target on the wrong side")
}

func TestWhatifMatchesScenesByName(t *testing.T) {
	log, _ := playTour(t)
	under := func(oldNew ...string) string {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, "game.yaml"), []byte(strings.NewReplacer(oldNew...).Replace(tour)), 0o600))
		got := run(t, "whatif", log, dir)
		require.Zero(t, got.status, got.stderr)
		return got.stdout + got.stderr
	}
	assert.Contains(t, under("scenes:\n", "scenes:\n  Attic: {path: Attic}\n", "firstScene: Field", "firstScene: Cave"), "The runs never part")
	assert.Contains(t, under("[0, 0, 2.5]", "[9, 0, 2.5]"), "The runs part at 10.167s (tick 305)")
	assert.Contains(t, under("Screen", "Hedge"), "The changed game has no scene Screen")
	assert.Contains(t, under("  Cave: {path: Cave}\n", ""), "The changed game has no scene Cave")
}

package predict_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// sceneGame has a Screen that stands between the hero and its foe.
const sceneGame = `
version: 1
firstScene: Field
scenes:
  Field: {path: Field}
  Screen: {path: Screen, walls: [{box: [4, 4, 1], at: [0, 0, 2.5]}]}
  Cave: {path: Cave}
units: {Hero: {abilities: [Zap, Leap, Pour]}}
abilities:
  Zap: {target: {kind: entity, lineOfSight: true}}
  Leap: {target: direction, effects: [{dash: {distance: 3, duration: 6 ticks}}]}
  Pour: {target: direction, effects: [{area: Pool}]}
areas: {Pool: {shape: {sphere: 1}, duration: 9s, loopCue: Bubbles, endCue: Splash}}
`

func TestPredictionMeetsTheWallsThatAreLoaded(t *testing.T) {
	r := newRigOf(t, sceneGame)
	require.NoError(t, r.world.SetScenes("Field", "Screen"))
	r.step()
	_, err := r.Activate(r.hero, "Zap", gas.Target{Entity: r.foe})
	assert.ErrorIs(t, err, gas.NoLineOfSight)
	assert.False(t, r.View().Rules().LineOfSight(at(0), at(5)))
	r.cast("Leap")
	landing := r.View().Entity(r.hero).Motion().To
	assert.Equal(t, attributes.One*3/2, landing.Z)
	r.run(10)
	assert.Equal(t, landing, r.world.Entity(r.hero).Position())

	require.NoError(t, r.world.SetScenes("Field"))
	r.step()
	r.cast("Zap")
	assert.Empty(t, r.audit())
	assert.Empty(t, r.heard(gas.Refused))
}

func TestWhatAChangeOfSceneClearsHasNoEndCue(t *testing.T) {
	r := newRigOf(t, sceneGame)
	r.cast("Pour")
	r.run(5)
	require.NoError(t, r.world.SetScenes("Cave"))
	r.step()
	assert.Len(t, r.heard(gas.ObjectRemoved), 1)
	assert.Len(t, r.heard(gas.CueStopped), 1)
	assert.Empty(t, r.heard(gas.CuePlayed))
}

func TestOnlyAClientThatLooksAroundIsSentTheObjectsOfTheUnseen(t *testing.T) {
	r := newRigOf(t, sceneGame)
	pourAndLeave := func() {
		stranger := r.spawn(20)
		_, err := r.world.Activate(stranger, "Pour", gas.Target{Direction: at(1)})
		require.NoError(t, err)
		require.NoError(t, r.world.Despawn(stranger))
		r.run(2)
	}
	pourAndLeave()
	assert.Empty(t, r.heard(gas.ObjectAdded))
	r.peer.LookAround(gas.Vec{}, 0)
	r.step()
	assert.Len(t, r.heard(gas.ObjectAdded), 1)
	r.peer.LookAway()
	pourAndLeave()
	assert.Len(t, r.heard(gas.ObjectAdded), 1)
}

func TestMalformedScenesAreRefused(t *testing.T) {
	const item = 14
	for want, scenes := range map[string][]byte{
		"3 is outside 0 to 2":                     {3, 0},
		"scene 0 is out of order or loaded twice": {0, 1, 0},
		"scene 1 is out of order or loaded twice": {0, 2, 2, 1},
		"ends too early":                          {0, 2, 1},
	} {
		assert.ErrorContains(t, newRigOf(t, sceneGame).Changes(append([]byte{0, item}, scenes...)), want)
		assert.ErrorContains(t, newRigOf(t, sceneGame).Snapshot(append([]byte{9}, scenes...)), want)
	}
}

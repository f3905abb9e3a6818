package ruleset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

const tankKeys = `
version: 1
units: {Tank: }
prefabs:
  Tank:
    assetId: 1
    scale: [2, 0.5, -1]
    components:
      - {type: Demo.Tracks, transform: hybrid, compressRotation: false, rotationPrecision: 0.01}
      - type: Mirror.NetworkTransformReliable
        child: true
        target: Hull/Turret
        rest: {at: [0, 1.5, 0], rotation: [0, 180, 0]}
        parent: {scale: [3, 3, 3]}
        coordinateSpace: world
      - type: Demo.Animator
        parameters:
          - {name: Speed, type: float, default: 0.123456}
          - {name: Gear, type: int, default: -2147483648}
          - {name: Lit, type: bool, default: true}
          - {name: Fire, type: trigger, hash: -9}
        layers:
          - {name: Base Layer, states: [Idle, {name: Run, seconds: 1.5}, {name: Odd, hash: 7}]}
          - {name: Synced, weight: 0.5}
`

var unmoved = mirrorproto.Placement{Rotation: mirrorproto.Quaternion{W: 1}, Scale: mirrorproto.Vector3{X: 1, Y: 1, Z: 1}}

func TestHybridChildrenAnimatorsAndScale(t *testing.T) {
	tank := mustParse(t, tankKeys).Prefabs[0]
	assert.Equal(t, &mirrorproto.Vector3{X: 2, Y: 0.5, Z: -1}, tank.Scale)
	require.Zero(t, tank.TransformIndex())
	assert.Equal(t, mirrorproto.Component{Type: "Demo.Tracks", FromOwner: true, Hybrid: true, Transform: &mirrorproto.Transform{
		Hybrid: true, Position: true, Rotation: true, PositionPrecision: 0.01, RotationPrecision: 0.01, ScalePrecision: 0.01, Interval: 0.05,
	}}, tank.Components[0])

	turret := tank.Components[1].Child()
	assert.Equal(t, "Hull/Turret", turret.Path)
	assert.True(t, turret.World)
	assert.Equal(t, mirrorproto.Vector3{Y: 1.5}, turret.Rest.Position)
	assert.InDelta(t, 1, turret.Rest.Rotation.Y, 1e-6)
	assert.Equal(t, mirrorproto.Placement{Rotation: unmoved.Rotation, Scale: mirrorproto.Vector3{X: 3, Y: 3, Z: 3}}, turret.Parent)

	hash := mirrorproto.AnimatorHash
	assert.Equal(t, &mirrorproto.Animator{
		Parameters: []mirrorproto.AnimatorParameter{
			{Name: "Speed", Hash: -823668238, Default: float64(float32(0.123456))},
			{Name: "Gear", Hash: hash("Gear"), Type: mirrorproto.IntParameter, Default: -1 << 31},
			{Name: "Lit", Hash: hash("Lit"), Type: mirrorproto.BoolParameter, Default: 1},
			{Name: "Fire", Hash: -9, Type: mirrorproto.TriggerParameter},
		},
		Layers: []mirrorproto.AnimatorLayer{
			{Name: "Base Layer", Weight: 1, States: []mirrorproto.AnimatorState{
				{Name: "Idle", Hash: 1432961145}, {Name: "Run", Hash: -827840423, Seconds: 1.5}, {Name: "Odd", Hash: 7},
			}},
			{Name: "Synced", Weight: 0.5},
		},
	}, tank.Components[2].Animator)

	assert.NoError(t, tank.CheckRelease(mirrorproto.V96_2_0))
	assert.ErrorContains(t, tank.CheckRelease(mirrorproto.V96_0_1), "Tank: Demo.Tracks is of another design in Mirror v96.0.1")
}

func TestChildrenAndAnimatorsOfOlderManifestsAreBare(t *testing.T) {
	old := mustParse(t, prefab("Mirror.NetworkAnimator, {type: Mirror.NetworkTransformHybrid, child: true}")+base).Prefabs[0]
	for _, c := range old.Components {
		assert.True(t, c.Stock() && c.Bare(), c.Type)
	}
	assert.Equal(t, -1, old.TransformIndex())
	assert.NoError(t, old.CheckRelease(mirrorproto.V96_0_1))
}

func TestFaultsOfChildrenAndAnimators(t *testing.T) {
	parameters := func(list string) string { return prefab("{type: A, layers: L, parameters: [" + list + "]}") }
	for text, want := range map[string]string{
		transform("target: Gun"):                        `only for a transform with "child: true"`,
		transform("child: true, rest: {at: [0, 1, 0]}"): `only for a child that has a "target"`,
		transform("rotationPrecision: 0.1"):             "only for hybrid transforms",
		transform("layers: L"):                          "only for an animator",
		transform("child: true, target: Gun, coordinateSpace: world, syncScale: true"): "Mirror turns it off",
		prefab("{type: A, parameters: {name: N, type: int}}"):                          `also needs "layers"`,
		prefab("{type: A, layers: L, syncMethod: hybrid}"):                             "cannot be hybrid on an animator",
		parameters("{name: N, type: int}, {name: N, type: bool}"):                      "given twice",
		parameters("{name: N, type: int, default: 2147483648}"):                        "a whole number of 32 bits",
		parameters("{name: N, type: float, default: NaN}"):                             "must be a number",
		parameters("{name: N, type: bool, default: 2}"):                                "true or false",
		parameters("{name: N, type: trigger, default: true}"):                          "a trigger has no default",
		parameters(numbered(256, "{name: N%d, type: int}, ")):                          "the limit is 255",
	} {
		_, err := Parse(text + base)
		assert.ErrorContains(t, err, want, text)
	}
}

package ruleset

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

const mover = "Mirror.NetworkTransformReliable"

func prefab(components string) string {
	return "prefabs: {P: {assetId: 1, components: [" + components + "]}}"
}

func transform(keys string) string { return prefab("{type: " + mover + ", " + keys + "}") }

func TestManifest(t *testing.T) {
	game := mustParse(t, everything(t))
	assert.Equal(t, []mirrorproto.Prefab{
		{Name: "Match", AssetID: 5},
		{Name: "Seat", AssetID: 6, Components: []mirrorproto.Component{
			{Type: "Demo.Score"}, {Type: "Demo.Profile", OwnerOnly: true, Hybrid: true},
		}},
		{Name: "Puppet", AssetID: 7, Components: []mirrorproto.Component{
			{Type: "Mirror.NetworkTransformUnreliable", FromOwner: true, Transform: &mirrorproto.Transform{
				Unreliable: true, Position: true, Rotation: true, CompressRotation: true, PositionPrecision: 0.01, ScalePrecision: 0.01, Interval: 0.05,
				Child: &mirrorproto.Child{Rest: unmoved, Parent: unmoved},
			}},
			{Type: "Demo.Mover", Transform: &mirrorproto.Transform{
				Scale: true, PositionPrecision: 0.001, ScalePrecision: 0.5, Interval: 0.125, AllowTeleport: true,
			}},
		}},
		{Name: "Mage", AssetID: 4_000_000_000},
		{Name: "Door", SceneID: 11651590501261382196, Components: []mirrorproto.Component{{Type: "Demo.Door"}}},
	}, game.Prefabs)

	require.Len(t, game.SceneObjects, 1)
	door := game.SceneObjects[0]
	assert.Equal(t, SceneObject{
		Name: "Door", Unit: "Dummy", Team: "Green", Rotation: door.Rotation,
		Position: gas.Vec{X: num("1"), Y: num("2"), Z: num("3")},
		Facing:   gas.Vec{X: num("0.866"), Y: num("-0.5")},
		Scale:    mirrorproto.Vector3{X: 2, Y: 1, Z: -0.5},
	}, door)
	// Turned by 60 about z, 30 about x and 90 about y, +z ends at Facing and +y at (1/4, √3/4, √3/2).
	q := door.Rotation
	assert.InDeltaSlice(t, []float32{0.866, -0.5, 0},
		[]float32{2 * (q.X*q.Z + q.W*q.Y), 2 * (q.Y*q.Z - q.W*q.X), 1 - 2*(q.X*q.X+q.Y*q.Y)}, 1e-3)
	assert.InDeltaSlice(t, []float32{0.25, 0.433, 0.866},
		[]float32{2 * (q.X*q.Y - q.W*q.Z), 1 - 2*(q.X*q.X+q.Z*q.Z), 2 * (q.Y*q.Z + q.W*q.X)}, 1e-3)
}

func TestManifestDefaults(t *testing.T) {
	game := mustParse(t, "tickRate: 7\nsceneObjects: {S: {sceneId: 1, components: Mirror.NetworkRigidbodyUnreliable2D}}"+base)
	assert.Equal(t, 7, game.SendRate)
	assert.Equal(t, []SceneObject{{
		Name: "S", Facing: gas.Vec{Z: num("1")}, Rotation: mirrorproto.Quaternion{W: 1}, Scale: mirrorproto.Vector3{X: 1, Y: 1, Z: 1},
	}}, game.SceneObjects)
	assert.Equal(t, []mirrorproto.Component{{
		Type: "Mirror.NetworkRigidbodyUnreliable2D", FromOwner: true, Transform: &mirrorproto.Transform{
			Unreliable: true, Position: true, Rotation: true, CompressRotation: true,
			PositionPrecision: 0.01, ScalePrecision: 0.01, Interval: 0.05,
		},
	}}, game.Prefabs[0].Components)
	assert.Equal(t, map[string]Replication{"S": {UpdateEvery: 1, Priority: num("1")}}, game.Replication)
}

func TestSceneIDIsExact(t *testing.T) {
	for text, want := range map[string]uint64{
		"18446744073709551615": math.MaxUint64, "0xFFFFFFFFFFFFFFFE": math.MaxUint64 - 1, `"9007199254740993"`: 1<<53 + 1, "010": 10,
	} {
		assert.Equal(t, want, mustParse(t, "sceneObjects: {S: {sceneId: "+text+"}}"+base).Prefabs[0].SceneID, text)
	}
}

func TestContentHashIsHex(t *testing.T) {
	for text, want := range map[string]uint64{`"ffffffffffffFFFF"`: math.MaxUint64, "0000000000000010": 16, `"00000000000001e3"`: 0x1e3} {
		assert.Equal(t, want, mustParse(t, "content: "+text+base).Content, text)
	}
}

func TestUnitsFindTheirPrefabs(t *testing.T) {
	l := newLoader()
	game, err := l.load([]file{{path: "game.yaml", data: []byte(`
units: {Own: , Named: {prefab: Own}, Still: {assetId: 2}, First: {assetId: 3}, Second: {assetId: 3}, Ghost: , Lift: }
prefabs:
  Own: {assetId: 1, components: ` + mover + `}
  Still: {assetId: 2, components: {type: ` + mover + `, syncPosition: false}}
sceneObjects:
  Lift: {sceneId: 1, unit: Lift, components: ` + mover + `}` + base)}})
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"Own": "Own", "Named": "Own", "Still": "Still", "First": "First", "Second": "First"}, game.UnitPrefabs)
	assert.Len(t, game.Prefabs, 4)
	var carried []string
	for _, unit := range l.rules.Units {
		if unit.Carried {
			carried = append(carried, unit.Name)
		}
	}
	assert.Equal(t, []string{"Own", "Named", "Lift"}, carried)
}

func TestManifestFaults(t *testing.T) {
	const units = "units: {U: }\n"
	for text, want := range map[string]string{
		"sendRate: 0":    "sendRate must be from 1 to 1000",
		"bandwidth: 0":   "bandwidth must be from 1 to",
		"prefabs: {P: }": `P needs the key "assetId"`,
		"prefabs:\n  A: {assetId: 1}\n  B: {assetId: 1}": "assetId 1 is also that of the prefab A, at game.yaml:2",
		prefab("") + "\nunits: {U: {prefab: Q}}":         `unknown prefab "Q"`,
		prefab("") + "\nunits: {U: {assetId: 1}}":        `write "prefab: P"`,
		prefab("") + "\nunits: {P: {assetId: 2}}":        "whose assetId is 1, not 2",
		"matchPrefab: M": `unknown prefab "M"`,
		prefab("") + "\nunits: {P: }\nplayerStatePrefab: P":   "cannot share the name",
		prefab(numbered(65, "C%d, ")):                         "has 65 entries, and the limit is 64",
		prefab("My Class"):                                    "write a C# class",
		prefab(mover + ", " + mover):                          "only one transform may move the object itself",
		prefab("NetworkTransformReliable"):                    `did you mean "` + mover,
		prefab("{type: " + mover + "e, syncScale: true}"):     `did you mean "` + mover,
		prefab(mover + ", Mirror.NetworkTransformHybrid"):     "only one transform may move the object itself",
		prefab("{type: C, syncScale: true}"):                  "syncScale is only for transforms",
		prefab("{type: C, transform: fast, syncScale: true}"): "transform must be reliable, unreliable or hybrid",
		transform("transform: unreliable"):                    "is reliable, not unreliable",
		transform("syncMethod: hybrid"):                       "Mirror sets it to reliable",
		transform("positionPrecision: 0"):                     "must be from 0.0001 to 1",
		transform("syncInterval: 0.05"):                       "needs a unit",
		transform("syncInterval: 2001ms"):                     "must be from 0 to 2s",

		prefab("{type: C, transform: unreliable, scalePrecision: 1}"): "only for reliable transforms",

		"sceneObjects: {S: {sceneId: 18446744073709551616}}":            "up to 64 bits",
		"sceneObjects: {S: {sceneId: 1.2e19}}":                          "up to 64 bits",
		"content: abc":                                                  "16 hex digits",
		"content: 000000000000000g":                                     "16 hex digits",
		"sceneObjects: {S: {sceneId: 0}}":                               "above 0",
		"sceneObjects: {S: {sceneId: 16}, T: {sceneId: 0x10}}":          "is also that of S",
		"sceneObjects: {S: {sceneId: 1, unit: U}}":                      `unknown unit "U"`,
		"sceneObjects: {S: {sceneId: 1, team: T}}":                      `unknown team "T"`,
		prefab("") + "\nsceneObjects: {P: {sceneId: 1}}":                "also the name of a prefab",
		units + "sceneObjects: {U: {sceneId: 1}}":                       `write "unit: U"`,
		units + "replication: {u: }":                                    `unknown unit, prefab or scene object "u"; did you mean "U"?`,
		"replication: {default: {linger: 1s}}":                          "linger must be 0, or from 2s to 10s",
		"replication: {default: {linger: 301 ticks}}":                   "linger must be 0, or from 2s to 10s",
		units + "replication: {U: {updateEvery: 0}}":                    "must be longer than 0",
		"replication: {default: {priority: 0}}":                         "priority must be at least",
		"replication: {default: {relevance: far}}":                      "relevance must be nearby, always",
		prefab("") + "\nmatchPrefab: P\nreplication: {P: {team: only}}": "it is always relevant",

		prefab("") + "\nmatchPrefab: P\nreplication: {P: {relevance: hidden}}":                                  "it is always relevant",
		prefab(mover) + "\nunits: {P: }\nsceneObjects: {S: {sceneId: 1, unit: P}}":                              "P has a transform that synchronizes position and S has none",
		units + "sceneObjects: {S: {sceneId: 1, unit: U}, T: {sceneId: 2, unit: U, components: " + mover + "}}": "T has a transform",
	} {
		_, err := Parse(text + base)
		require.Error(t, err, text)
		if faults := faultsOf(t, err); assert.Len(t, faults, 1, text) {
			assert.Contains(t, faults[0].Message, want, text)
			assert.Equal(t, strings.Count(text, "\n")+1, faults[0].Line, text)
		}
	}
}

func TestBoundsAreKnownWhereverTheirAttributesAre(t *testing.T) {
	words := []string{"everyone", "owner", "server", "others", "initial"}
	allowed := map[string][]string{
		"everyone": {"everyone"}, "owner": {"everyone", "owner"}, "others": {"everyone", "others"}, "server": words, "initial": words,
	}
	for bounded, want := range allowed {
		var got []string
		for _, bound := range words {
			if _, err := Parse("attributes: {B: {visible: " + bound + "}, A: {max: B, visible: " + bounded + "}}" + base); err == nil {
				got = append(got, bound)
			}
		}
		assert.Equal(t, want, got, bounded)
	}
}

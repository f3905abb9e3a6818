package layout_test

import (
	"encoding/hex"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/net/layout"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func samplePrefabs() []mirrorproto.Prefab {
	return []mirrorproto.Prefab{
		{Name: "Héro", AssetID: math.MaxUint32, Components: []mirrorproto.Component{
			{Type: "Mirror.NetworkTransformReliable", FromOwner: true, Transform: &mirrorproto.Transform{
				Position: true, Scale: true, AllowTeleport: true, PositionPrecision: 0.01, ScalePrecision: 0.5, Interval: 0.05,
			}},
			{Type: "Lab.Secret", OwnerOnly: true},
			{Type: "Lab.Counter", Hybrid: true},
		}},
		{Name: "Door", SceneID: math.MaxUint64, Components: []mirrorproto.Component{
			{Transform: &mirrorproto.Transform{Unreliable: true, Position: true, Rotation: true, CompressRotation: true}},
		}},
		{Name: "Bare", AssetID: 1},
		{Name: "Tank", AssetID: 2, Components: []mirrorproto.Component{
			{Hybrid: true, Transform: &mirrorproto.Transform{Hybrid: true, Rotation: true, RotationPrecision: 0.001, Child: &mirrorproto.Child{
				Path: "Hull/Turret", World: true,
				Rest:   mirrorproto.Placement{Position: mirrorproto.Vector3{Y: 2}, Rotation: mirrorproto.Quaternion{W: 1}},
				Parent: mirrorproto.Placement{Rotation: mirrorproto.Quaternion{Y: 1}, Scale: mirrorproto.Vector3{X: 3}},
			}}},
			{Animator: &mirrorproto.Animator{
				Parameters: []mirrorproto.AnimatorParameter{{Name: "Gear", Hash: -5, Type: mirrorproto.IntParameter, Default: 2}},
				Layers:     []mirrorproto.AnimatorLayer{{Name: "Base", Weight: 1, States: []mirrorproto.AnimatorState{{Hash: -7}}}, {Name: "Synced"}},
			}},
		}},
	}
}

func TestPrefabsRoundTrip(t *testing.T) {
	for _, prefabs := range [][]mirrorproto.Prefab{nil, samplePrefabs()} {
		data := layout.Encode(prefabs)
		require.Equal(t, prefabs, must(layout.Decode(data)))
		for n := range data {
			_, err := layout.Decode(data[:n])
			require.Error(t, err, "cut to %d bytes", n)
		}
	}
}

func TestDecodePrefabsRefuses(t *testing.T) {
	with := func(components ...mirrorproto.Component) []byte {
		return layout.Encode([]mirrorproto.Prefab{{Name: "P", Components: components}})
	}
	moving := func(settings mirrorproto.Transform) []byte { return with(mirrorproto.Component{Transform: &settings}) }
	for fault, data := range map[string][]byte{
		"format 2":           {2, 0},
		"1 bytes follow":     append(with(), 0),
		"unknown setting":    must(hex.DecodeString("0102" + "010000" + "02" + "018000")),
		"65 components":      with(make([]mirrorproto.Component, 65)...),
		"position precision": moving(mirrorproto.Transform{Position: true}),
		"scale precision":    moving(mirrorproto.Transform{ScalePrecision: float32(math.NaN())}),
		"rotation precision": moving(mirrorproto.Transform{Hybrid: true, Rotation: true}),
		"a child's pose":     moving(mirrorproto.Transform{Child: &mirrorproto.Child{}}),
		"no usable type":     with(mirrorproto.Component{Animator: &mirrorproto.Animator{Parameters: []mirrorproto.AnimatorParameter{{Type: 4}}}}),
		"256 parameters":     with(mirrorproto.Component{Animator: &mirrorproto.Animator{Layers: make([]mirrorproto.AnimatorLayer, 256)}}),
		"interval":           moving(mirrorproto.Transform{Interval: -1}),
	} {
		_, err := layout.Decode(data)
		require.ErrorContains(t, err, fault)
	}
}

func FuzzDecodePrefabs(f *testing.F) {
	f.Add(layout.Encode(samplePrefabs()))
	f.Fuzz(func(t *testing.T, data []byte) {
		if prefabs, err := layout.Decode(data); err == nil {
			require.Equal(t, prefabs, must(layout.Decode(layout.Encode(prefabs))))
		}
	})
}

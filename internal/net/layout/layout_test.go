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
		"unknown setting":    must(hex.DecodeString("0102" + "010000" + "02" + "010800")),
		"65 components":      with(make([]mirrorproto.Component, 65)...),
		"position precision": moving(mirrorproto.Transform{Position: true}),
		"scale precision":    moving(mirrorproto.Transform{ScalePrecision: float32(math.NaN())}),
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

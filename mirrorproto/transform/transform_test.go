package transform_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

type (
	vector     = mirrorproto.Vector3
	quaternion = mirrorproto.Quaternion
	writer     = mirrorproto.Writer
	reader     = mirrorproto.Reader
)

func requireNear(t *testing.T, want, got transform.Pose, distance, rotation float64) {
	t.Helper()
	vectors := func(p transform.Pose) []float32 {
		return []float32{p.Position.X, p.Position.Y, p.Position.Z, p.Scale.X, p.Scale.Y, p.Scale.Z}
	}
	require.InDeltaSlice(t, vectors(want), vectors(got), distance)
	a, b := want.Rotation, got.Rotation
	if a.X*b.X+a.Y*b.Y+a.Z*b.Z+a.W*b.W < 0 {
		b = quaternion{X: -b.X, Y: -b.Y, Z: -b.Z, W: -b.W} // the same rotation
	}
	require.InDeltaSlice(t, []float32{a.X, a.Y, a.Z, a.W}, []float32{b.X, b.Y, b.Z, b.W}, rotation)
}

func settingsOf(bits uint8) *mirrorproto.Transform {
	return &mirrorproto.Transform{
		Unreliable: bits&1 != 0, Position: bits&2 != 0, Rotation: bits&4 != 0, Scale: bits&8 != 0, CompressRotation: bits&16 != 0,
		PositionPrecision: 0.01, ScalePrecision: 0.002,
	}
}

func randomPose(rng *rand.Rand) transform.Pose {
	n := func() float32 { return float32(rng.NormFloat64()) }
	x, y, z, w := n(), n(), n(), n()
	size := float32(math.Sqrt(float64(x*x + y*y + z*z + w*w)))
	return transform.Pose{
		Position: vector{X: 100 * n(), Y: n(), Z: 100 * n()},
		Rotation: quaternion{X: x / size, Y: y / size, Z: z / size, W: w / size},
		Scale:    vector{X: n(), Y: n(), Z: n()},
	}
}

func TestEverySettingCarriesItsPartsAndNoOthers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for bits := range uint8(32) {
		settings, got := settingsOf(bits), randomPose(rng)
		want := got
		var sender, receiver transform.Baseline
		for i := range 50 {
			var w writer
			var r reader
			sent := randomPose(rng)
			switch {
			case i == 0:
				transform.WriteInitial(&w, settings, sent)
				r.Reset(w.Bytes())
				transform.ReadInitial(&r, settings, &got)
				sender, receiver = transform.BaselineOf(settings, sent), transform.BaselineOf(settings, got)
			case settings.Unreliable:
				transform.WriteSync(&w, settings, sent)
				r.Reset(w.Bytes())
				transform.ReadSync(&r, &got)
			default:
				sender.WriteDelta(&w, settings, sent)
				r.Reset(w.Bytes())
				receiver.ReadDelta(&r, settings, &got)
			}
			if settings.Position {
				want.Position = sent.Position
			}
			if settings.Rotation {
				want.Rotation = sent.Rotation
			}
			if settings.Scale {
				want.Scale = sent.Scale
			}
			require.NoError(t, r.Err())
			require.Zero(t, r.Len())
			require.Equal(t, sender, receiver)
			requireNear(t, want, got, 0.0051, 0.005)
		}
	}
}

func TestRelayedRotationDoesNotDrift(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	settings := &mirrorproto.Transform{Rotation: true, CompressRotation: true}
	var w writer
	for range 50000 {
		packed := rng.Uint32()
		pose := transform.Pose{Rotation: mirrorproto.DecompressQuaternion(packed)}
		if pose.Rotation == (quaternion{W: 1}) {
			continue // those bits describe no rotation
		}
		w.Reset()
		transform.WriteInitial(&w, settings, pose)
		if relayed := mirrorproto.NewReader(w.Bytes()).Uint32(); mirrorproto.DecompressQuaternion(relayed) != pose.Rotation {
			t.Fatalf("%08x was relayed as %08x", packed, relayed)
		}
	}
}

func TestEulerForm(t *testing.T) {
	const half = math.Sqrt2 / 2
	read := func(pose transform.Pose, flags uint8, degrees ...float32) transform.Pose {
		var w writer
		w.Uint8(flags)
		for _, d := range degrees {
			w.Float32(d)
		}
		transform.ReadSync(mirrorproto.NewReader(w.Bytes()), &pose)
		return pose
	}
	turned := func(x, y, z, w float32) transform.Pose {
		return transform.Pose{Rotation: quaternion{X: x, Y: y, Z: z, W: w}}
	}
	none := turned(0, 0, 0, 1)
	requireNear(t, turned(0, half, 0, half), read(none, 0x20, 90), 0, 1e-6)
	// Unity turns about z, then x, then y.
	requireNear(t, turned(0.5, 0.5, -0.5, 0.5), read(none, 0x30, 90, 90), 0, 1e-6)
	requireNear(t, turned(0.5, -0.5, 0.5, 0.5), read(none, 0x50, 90, 90), 0, 1e-6)
	requireNear(t, read(none, 0x70, 10, 200, 30), read(read(none, 0x70, 10, 20, 30), 0x20, 200), 0, 1e-6)

	for _, pitch := range []float32{90, -90, 89.999} {
		steep, got := read(none, 0x70, pitch, 40, 15), none
		var w writer
		transform.WriteSync(&w, &mirrorproto.Transform{Rotation: true}, steep)
		transform.ReadSync(mirrorproto.NewReader(w.Bytes()), &got)
		requireNear(t, steep, got, 0, 0.005)
	}
}

func TestFinite(t *testing.T) {
	upright := quaternion{W: 1}
	require.True(t, transform.Pose{Rotation: upright}.Finite())
	require.False(t, transform.Pose{}.Finite())
	require.False(t, transform.Pose{Rotation: upright, Scale: vector{Z: float32(math.Inf(-1))}}.Finite())
	require.False(t, transform.Pose{Rotation: quaternion{X: float32(math.NaN())}}.Finite())
}

func TestFunctionsHaveDistinctHashes(t *testing.T) {
	for f := range transform.RPCResetState + 1 {
		for _, version := range []mirrorproto.Version{mirrorproto.V96_11_0, mirrorproto.V96_0_1} {
			got, ok := transform.FunctionOf(f.Hash(version))
			require.True(t, ok)
			require.Equal(t, f, got)
		}
	}
	_, ok := transform.FunctionOf(0)
	require.False(t, ok)
}

func TestNothingAllocates(t *testing.T) {
	pose := randomPose(rand.New(rand.NewPCG(5, 6)))
	var w writer
	var r reader
	var b transform.Baseline
	for _, settings := range []*mirrorproto.Transform{settingsOf(14), settingsOf(30)} {
		require.Zero(t, testing.AllocsPerRun(10, func() {
			w.Reset()
			transform.WriteInitial(&w, settings, pose)
			b.WriteDelta(&w, settings, pose)
			transform.WriteSync(&w, settings, pose)
			r.Reset(w.Bytes())
			transform.ReadInitial(&r, settings, &pose)
			b.ReadDelta(&r, settings, &pose)
			transform.ReadSync(&r, &pose)
		}))
		require.NoError(t, r.Err())
	}
}

// fuzzReader checks that a failed read changes nothing, and that any pose that was read can be written.
func fuzzReader(f *testing.F, read func(*reader, *mirrorproto.Transform, *transform.Baseline, *transform.Pose)) {
	f.Add(uint8(30), []byte{0xff, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13})
	f.Add(uint8(14), append([]byte{0xf7}, make([]byte, 40)...))
	start := randomPose(rand.New(rand.NewPCG(7, 8)))
	f.Fuzz(func(t *testing.T, bits uint8, data []byte) {
		settings, pose, r := settingsOf(bits), start, mirrorproto.NewReader(data)
		b := transform.BaselineOf(settings, start)
		read(r, settings, &b, &pose)
		if r.Err() != nil {
			require.Equal(t, start, pose)
			require.Equal(t, transform.BaselineOf(settings, start), b)
		}
		var w writer
		b.WriteDelta(&w, settings, pose)
		transform.WriteSync(&w, settings, pose)
		require.NoError(t, w.Err())
	})
}

func FuzzReadInitial(f *testing.F) {
	fuzzReader(f, func(r *reader, s *mirrorproto.Transform, _ *transform.Baseline, p *transform.Pose) {
		transform.ReadInitial(r, s, p)
	})
}

func FuzzReadDelta(f *testing.F) {
	fuzzReader(f, func(r *reader, s *mirrorproto.Transform, b *transform.Baseline, p *transform.Pose) {
		b.ReadDelta(r, s, p)
	})
}

func FuzzReadSync(f *testing.F) {
	fuzzReader(f, func(r *reader, _ *mirrorproto.Transform, _ *transform.Baseline, p *transform.Pose) {
		transform.ReadSync(r, p)
	})
}

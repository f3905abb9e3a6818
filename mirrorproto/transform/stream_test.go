package transform_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

type scaledPose struct {
	capturedPose
	Scale [3]float32
}

func (s scaledPose) pose() transform.Pose {
	pose := s.capturedPose.pose()
	pose.Scale = vector{X: s.Scale[0], Y: s.Scale[1], Z: s.Scale[2]}
	return pose
}

type stepMessage struct {
	From, To, Type, Method string
	Sender                 json.RawMessage `json:"sender_transform"`
	Decoded                json.RawMessage
	Fields                 struct {
		scaledPose
		NetID          uint32
		ComponentIndex int
		BaselineTick   uint8
		Payload        string
	}
}

type stepFile struct {
	Watched uint32
	Prefab  json.RawMessage
	Steps   []struct {
		Name     string
		Messages []stepMessage
	}
}

func decode[T any](t *testing.T, data []byte) (v T) {
	require.NoError(t, json.Unmarshal(data, &v))
	return v
}

func readSteps(t *testing.T, path string) stepFile {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return decode[stepFile](t, data)
}

func (f stepFile) each(t *testing.T, check func(t *testing.T, m stepMessage, payload []byte)) {
	for _, step := range f.Steps {
		t.Run(step.Name, func(t *testing.T) {
			for _, m := range step.Messages {
				payload, err := hex.DecodeString(m.Fields.Payload)
				require.NoError(t, err)
				if m.Fields.NetID == f.Watched {
					check(t, m, payload)
				}
			}
		})
	}
}

// rewrite reads a state, and checks that the streams as they were write the same bytes for what was read.
func rewrite(t *testing.T, state []byte, initial bool, streamOf func(index int) (*transform.Stream, *transform.Pose)) {
	require.NoError(t, mirrorproto.ReadState(state, func(index int, r *mirrorproto.Reader) error {
		stream, pose := streamOf(index)
		sender, bytes := *stream, *r
		stream.Read(r, pose, initial)
		var w mirrorproto.Writer
		sender.Write(&w, *pose, initial)
		require.Equal(t, bytes.Raw(bytes.Len()-r.Len()), w.Bytes())
		require.Equal(t, *stream, sender)
		return r.Err()
	}))
}

func TestHybridCaptures(t *testing.T) {
	paths, err := filepath.Glob("../../testdata/mirror/transform_hybrid_*.json")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { playHybrid(t, readSteps(t, path)) })
	}
}

// playHybrid is each receiver. It also drops the deltas that Mirror dropped, and misplaces those that Mirror misplaced.
func playHybrid(t *testing.T, file stepFile) {
	settings := decode[mirrorproto.Transform](t, file.Prefab)
	settings.Hybrid, settings.Position, settings.Rotation = true, true, true
	settings.Scale = decode[struct{ SyncScale bool }](t, file.Prefab).SyncScale
	streams, ticks := map[string]*transform.Stream{}, map[string]uint8{}
	file.each(t, func(t *testing.T, m stepMessage, payload []byte) {
		want := decode[struct {
			scaledPose
			Dropped bool
		}](t, m.Decoded)
		isDelta := strings.HasSuffix(m.Type, "UnreliableDelta")
		switch {
		case m.Method != "":
			streams[m.To].Teleported(want.pose(), want.Rotation != [4]float32{})
			return
		case m.Type == "Mirror.SpawnMessage":
			streams[m.To] = new(transform.NewStream(mirrorproto.V96_11_0, &settings, m.Fields.pose()))
			if m.To == "owner" {
				streams["server"] = new(*streams[m.To])
			}
		case isDelta:
			require.Equal(t, want.Dropped, m.Fields.BaselineTick != ticks[m.To])
		default:
			ticks[m.To] = m.Fields.BaselineTick
		}
		if !want.Dropped {
			var got transform.Pose
			rewrite(t, payload, !isDelta, func(int) (*transform.Stream, *transform.Pose) { return streams[m.To], &got })
			requireNear(t, want.pose(), got, 1e-4, 1e-6)
		}
	})
}

func TestOlderHybridBaselinesLackACompressedRotation(t *testing.T) {
	settings := &mirrorproto.Transform{Hybrid: true, Position: true, Rotation: true, CompressRotation: true, PositionPrecision: 0.01}
	for version, size := range map[mirrorproto.Version]int{mirrorproto.V96_2_0: 12, mirrorproto.V96_3_1: 28} {
		var w mirrorproto.Writer
		new(transform.HybridBaseline).WriteInitial(&w, version, settings, transform.Pose{})
		require.Equal(t, size, w.Len(), version)
	}
}

// tank is the prefab of transform_child.json.
func tank() (prefab *mirrorproto.Prefab, names []string) {
	at := func(x, y, z float32) mirrorproto.Placement {
		return mirrorproto.Placement{Position: vector{X: x, Y: y, Z: z}, Rotation: quaternion{W: 1}, Scale: vector{X: 1, Y: 1, Z: 1}}
	}
	prefab = new(mirrorproto.Prefab)
	for i, child := range []*mirrorproto.Child{
		nil,
		{Path: "Turret/Barrel", Rest: at(0, 0, 1), Parent: at(0, 0, 0)},
		{Path: "Turret", Rest: at(0, 1.5, 0.25), Parent: at(0, 0, 0)},
		{Path: "Flag", Rest: at(-1, 2, 0), Parent: at(0, 0, 0)},
	} {
		prefab.Components = append(prefab.Components, mirrorproto.Component{Transform: &mirrorproto.Transform{
			Unreliable: i == 1, Position: true, Rotation: true, CompressRotation: true, PositionPrecision: 0.01, Child: child,
		}})
	}
	return prefab, []string{"root", "Barrel", "Turret", "Flag"}
}

// Each receiver must find the pose that the sender had, to within the steps of a position and a compressed rotation.
func TestChildCapture(t *testing.T) {
	prefab, names := tank()
	type peer struct {
		streams [4]transform.Stream
		poses   [4]transform.Pose
	}
	peers := map[string]*peer{}
	activate := func(root transform.Pose) *peer {
		p := new(peer)
		for i, c := range prefab.Components {
			if p.poses[i] = root; c.Child() != nil {
				p.poses[i] = transform.RestsAt(prefab, c.Child(), root)
			}
			p.streams[i] = transform.NewStream(mirrorproto.V96_11_0, c.Transform, p.poses[i])
		}
		return p
	}
	readSteps(t, "../../testdata/mirror/transform_child.json").each(t, func(t *testing.T, m stepMessage, payload []byte) {
		spawn := m.Type == "Mirror.SpawnMessage"
		if spawn {
			peers[m.To] = activate(m.Fields.pose())
		}
		if spawn && m.To == "owner" {
			peers["server"] = activate(m.Fields.pose())
		}
		p, index, r := peers[m.To], m.Fields.ComponentIndex, mirrorproto.NewReader(payload)
		switch {
		case strings.HasSuffix(m.Method, "Teleport"):
			parent := transform.ParentOf(prefab, prefab.Components[index].Child(), p.poses[0], func(i int) transform.Pose { return p.poses[i] })
			world := transform.Pose{Position: r.Vector3(), Rotation: r.Quaternion()}
			p.poses[index] = parent.ToLocal(world)
			p.streams[index].Teleported(p.poses[index], true)
			requireNear(t, world, parent.ToWorld(p.poses[index]), 1e-4, 1e-5)
			return
		case m.Method != "":
			transform.ReadSync(r, &p.poses[index])
			require.NoError(t, r.Err())
		default:
			rewrite(t, payload, spawn, func(i int) (*transform.Stream, *transform.Pose) { return &p.streams[i], &p.poses[i] })
		}
		sent := decode[map[string]capturedPose](t, m.Sender)
		for i, name := range names {
			if _, carried := decode[map[string]any](t, m.Decoded)[name]; carried {
				got := p.poses[i]
				got.Scale = vector{}
				requireNear(t, sent[name].pose(), got, 0.011, 0.003)
			}
		}
	})
}

func TestAChildInWorldSpaceRestsWhereItsAncestorsPutIt(t *testing.T) {
	prefab, _ := tank()
	barrel := prefab.Components[1].Child()
	barrel.World = true
	root := transform.Pose{Position: vector{X: 10}, Rotation: quaternion{Y: 0.70710677, W: 0.70710677}, Scale: vector{X: 2, Y: 2, Z: 2}}
	requireNear(t, transform.Pose{Position: vector{X: 12.5, Y: 3}, Rotation: root.Rotation, Scale: root.Scale}, transform.RestsAt(prefab, barrel, root), 1e-5, 1e-6)
}

func FuzzReadHybrid(f *testing.F) {
	f.Add([]byte{100, 0, 0, 0xff, 0xe9, 0xfa, 0xdf, 1, 2, 3}, true, false)
	f.Add(make([]byte, 40), false, true)
	f.Fuzz(func(t *testing.T, data []byte, compress, initial bool) {
		settings := &mirrorproto.Transform{
			Hybrid: true, Position: true, Rotation: true, Scale: true, CompressRotation: compress,
			PositionPrecision: 0.01, RotationPrecision: 0.001, ScalePrecision: 0.01,
		}
		start := transform.Pose{Position: vector{X: 1}, Rotation: quaternion{W: 1}}
		before := transform.NewStream(mirrorproto.V96_11_0, settings, start)
		stream, pose, r := before, start, mirrorproto.NewReader(data)
		stream.Read(r, &pose, initial)
		if r.Err() != nil {
			require.Equal(t, start, pose)
		}
		if r.Err() != nil || !initial {
			require.Equal(t, before, stream)
		}
	})
}

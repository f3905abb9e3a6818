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

type capturedPose struct {
	Position [3]float32
	Rotation [4]float32
}

func (c capturedPose) pose() transform.Pose {
	p, q := c.Position, c.Rotation
	return transform.Pose{Position: vector{X: p[0], Y: p[1], Z: p[2]}, Rotation: quaternion{X: q[0], Y: q[1], Z: q[2], W: q[3]}}
}

type capturedMessage struct {
	From, To, Type string
	Sender         capturedPose `json:"sender_transform"`
	Fields         struct {
		capturedPose
		NetID        uint32
		FunctionHash uint16
		Payload      string
	}
}

// link is one direction of one connection, with the baseline at each end.
type link struct{ sender, receiver transform.Baseline }

// replay plays both ends of a capture: it writes what each sender wrote, and
// reads what Mirror's sender wrote.
type replay struct {
	*testing.T
	version   mirrorproto.Version
	settings  *mirrorproto.Transform
	authority string
	poses     map[string]*transform.Pose
	links     map[[2]string]*link
}

func TestCaptures(t *testing.T) {
	for _, name := range []string{
		"transform_reliable_client_to_server", "transform_reliable_server_to_client",
		"transform_unreliable_client_to_server", "transform_unreliable_server_to_client",
		"v96.0.1/transform_reliable_client_to_server", "v96.0.1/transform_reliable_server_to_client",
	} {
		t.Run(name, func(t *testing.T) { playCapture(t, name) })
	}
}

func playCapture(t *testing.T, name string) {
	data, err := os.ReadFile(filepath.Join("..", "..", "testdata", "mirror", name+".json"))
	require.NoError(t, err)
	var file struct {
		Mirror string
		Steps  []struct {
			Name     string
			Messages []capturedMessage
			State    map[string]capturedPose
		}
	}
	require.NoError(t, json.Unmarshal(data, &file))
	require.Len(t, file.Steps, 14)

	p := replay{
		settings:  &mirrorproto.Transform{Position: true, Rotation: true, CompressRotation: true, PositionPrecision: 0.01},
		authority: "server",
		poses:     map[string]*transform.Pose{"server": {}},
		links:     map[[2]string]*link{},
	}
	p.version, err = mirrorproto.ParseVersion(file.Mirror)
	require.NoError(t, err)
	p.settings.Unreliable = strings.Contains(name, "unreliable")
	if strings.HasSuffix(name, "client_to_server") {
		p.authority = "owner"
	}
	for _, step := range file.Steps {
		t.Run(step.Name, func(t *testing.T) {
			p.T = t
			for _, m := range step.Messages {
				if m.Fields.NetID == 3 {
					p.deliver(m)
				}
			}
			for peer, want := range step.State {
				if peer != p.authority {
					requireNear(t, want.pose(), *p.poses[peer], 1e-4, 1e-6)
				}
			}
		})
	}
}

func (p *replay) deliver(m capturedMessage) {
	payload, err := hex.DecodeString(m.Fields.Payload)
	require.NoError(p, err)
	switch m.Type {
	case "Mirror.SpawnMessage":
		p.spawn(m, payload)
	case "Mirror.EntityStateMessage":
		l := p.links[[2]string{m.From, m.To}]
		p.state(m, payload,
			func(w *writer) { l.sender.WriteDelta(w, p.settings, m.Sender.pose()) },
			func(r *reader) { l.receiver.ReadDelta(r, p.settings, p.poses[m.To]) })
	default:
		p.call(m, payload)
	}
}

func (p *replay) spawn(m capturedMessage, payload []byte) {
	pose := m.Fields.pose()
	if m.To == "owner" {
		*p.poses["server"] = pose
	}
	up := transform.OwnerBaseline(p.version, p.settings, pose)
	p.poses[m.To] = &pose
	p.state(m, payload,
		func(w *writer) { transform.WriteInitial(w, p.settings, m.Sender.pose()) },
		func(r *reader) { transform.ReadInitial(r, p.settings, &pose) })
	p.links[[2]string{m.To, m.From}] = &link{sender: up, receiver: up}
	p.links[[2]string{m.From, m.To}] = &link{
		sender:   transform.BaselineOf(p.settings, m.Sender.pose()),
		receiver: transform.BaselineOf(p.settings, pose),
	}
}

func (p *replay) state(m capturedMessage, payload []byte, write func(*writer), read func(*reader)) {
	require.NoError(p, mirrorproto.ReadState(payload, func(_ int, r *reader) error { read(r); return nil }))
	var w writer
	mirrorproto.WriteState(&w, 1, func(int) { write(&w) })
	if m.From == p.authority || p.settings.Unreliable {
		require.Equal(p, payload, w.Bytes())
		return
	}
	// Mirror's relayed rotation slips by a step, and ours does not.
	end := len(payload) - 4
	require.Equal(p, payload[:end], w.Bytes()[:w.Len()-4])
	rotation := func(b []byte) transform.Pose {
		return transform.Pose{Rotation: mirrorproto.DecompressQuaternion(mirrorproto.NewReader(b[end:]).Uint32())}
	}
	requireNear(p.T, rotation(payload), rotation(w.Bytes()), 0, 0.003)
}

func (p *replay) call(m capturedMessage, payload []byte) {
	f, ok := transform.FunctionOf(m.Fields.FunctionHash)
	require.True(p, ok)
	require.Equal(p, m.Fields.FunctionHash, f.Hash(p.version))
	require.Equal(p, m.To == "server", f == transform.CmdSync || f == transform.CmdTeleport || f == transform.CmdTeleportRotated)

	r, pose := mirrorproto.NewReader(payload), p.poses[m.To]
	if f == transform.CmdSync || f == transform.RPCSync {
		transform.ReadSync(r, pose)
		p.compareSync(m, payload)
	} else {
		rotated := f == transform.CmdTeleportRotated || f == transform.RPCTeleportRotated
		pose.Position = r.Vector3()
		if rotated {
			pose.Rotation = r.Quaternion()
		}
		if m.From == "server" {
			p.teleport(m.To, rotated)
		}
	}
	require.NoError(p, r.Err())
	require.Zero(p, r.Len())
}

// compareSync checks our call against Mirror's. Mirror sends only the parts
// that changed and we send them all, so the bytes match only when all changed.
func (p *replay) compareSync(m capturedMessage, payload []byte) {
	if m.From != p.authority {
		return // a forwarded Command, unrelated to where the server shows the object
	}
	var w writer
	transform.WriteSync(&w, p.settings, m.Sender.pose())
	if payload[0] == 0x7f {
		require.Equal(p, payload, w.Bytes())
	}
	var ours transform.Pose
	transform.ReadSync(mirrorproto.NewReader(w.Bytes()), &ours)
	requireNear(p.T, *p.poses[m.To], ours, 0.01, 0.003)
}

func (p *replay) teleport(client string, rotated bool) {
	down, up := p.links[[2]string{"server", client}], p.links[[2]string{client, "server"}]
	baselines := []*transform.Baseline{&down.receiver, &up.sender}
	// The server-to-client captures call a bare RpcTeleport(position), which a
	// stock server does not apply to itself. On v96.0.1 that misplaces the object.
	if rotated || p.authority == "owner" {
		baselines = append(baselines, &down.sender, &up.receiver)
	}
	for _, b := range baselines {
		b.Teleported(p.version, p.settings, *p.poses[client], rotated)
	}
}

package server_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server"
)

// trackGame has a post at the origin, and a wall along z = 20 to 21. Runners start at (10, 10).
const trackGame = `
version: 1
tickRate: 20
seats: 5
players: [Runner]
speedAttribute: Speed
death: {attribute: Health}
starts: [{at: [10, 0, 10], yaw: 90}]
npcs: [{unit: Post}]
walls: [{box: [40, 6, 1], at: [10, 0, 20.5]}]
attributes: {Health: {min: 0}, Speed: {min: 0}, Mana: {visible: owner}}
units:
  Runner: {attributes: {Health: 100, Speed: 5, Mana: 9}, abilities: [Jab, Rush, Blink, Hop, Phase], respawn: 1s}
  Pet: {prefab: Runner, attributes: {Health: 100, Speed: 5, Mana: 77}, abilities: [Jab, Rush]}
  Post: {attributes: {Health: 100}}
prefabs:
  Runner: {assetId: 1, components: [{type: Mirror.NetworkTransformKIND, allowTeleport: false}]}
  Cart: {assetId: 2, components: [{type: Mirror.NetworkTransformKIND}]}
  Post: {assetId: 3, components: [{type: Mirror.NetworkTransformKIND, syncDirection: serverToClient}]}
abilities:
  Jab: {target: direction, effects: [{effect: Graze, shape: {sphere: 1}}]}
  Rush: {target: direction, require: {none: [Held]}, effects: [{dash: {distance: 4, duration: 300ms}}]}
  Blink: {target: direction, require: {none: [Held]}, effects: [{dash: {distance: 7}}]}
  Hop: {target: point, effects: [{dash: {distance: 7}}]}
  Phase: {target: direction, castTime: 300ms, effects: [{dash: {distance: 7}}]}
effects:
  Graze: {modifiers: [{attribute: Health, add: -1}]}
  Kill: {modifiers: [{attribute: Health, override: 0}]}
  Hold: {duration: 1s, grants: [Held]}
  Slow: {duration: 2s, modifiers: [{attribute: Speed, compound: 0.3}]}
  Root: {duration: 2500ms, modifiers: [{attribute: Speed, override: 0}]}
  Shove: {onApply: [{knockback: {distance: 4, duration: 200ms}}]}
`

const trackPost gas.EntityID = 1

// track is a server for one kind of transform and one release of Mirror.
type track struct {
	*rig
	kind     string
	version  mirrorproto.Version
	settings mirrorproto.Transform // a runner's
	jumps    []gas.Event
	onLeave  func()
}

func onEveryTrack(t *testing.T, test func(*testing.T, *track), edits ...string) {
	for _, kind := range []string{"Reliable", "Unreliable", "Hybrid"} {
		for _, version := range []mirrorproto.Version{mirrorproto.V96_11_0, mirrorproto.V96_7_1, mirrorproto.V96_0_1} {
			if kind == "Hybrid" && !version.HasHybrid() {
				version = mirrorproto.V96_3_1
			}
			t.Run(kind+"/"+version.String(), func(t *testing.T) {
				k := newTrack(t, kind, version, edits...)
				test(t, k)
			})
		}
	}
}

// newTrack takes pairs of old and new text for the game.
func newTrack(t testing.TB, kind string, version mirrorproto.Version, edits ...string) *track {
	k := &track{kind: kind, version: version}
	k.rig = newRig(t, gameFromText(t, strings.NewReplacer(append([]string{"KIND", kind}, edits...)...).Replace(trackGame)), func(c *server.Config) {
		runner := slices.IndexFunc(c.Game.Prefabs, func(p mirrorproto.Prefab) bool { return p.Name == "Runner" })
		c.Mirror, k.settings = version, *c.Game.Prefabs[runner].Components[0].Transform
		c.Hooks.Leave = func(*server.Room, *server.Player) {
			if k.onLeave != nil {
				k.onLeave()
			}
		}
		c.Hooks.Tick = func(_ *server.Room, events []gas.Event) {
			for _, ev := range events {
				if ev.Kind == gas.Teleported {
					k.jumps = append(k.jumps, ev)
				}
			}
		}
	})
	return k
}

func gameFromText(t testing.TB, text string) func(*server.Config) {
	game, err := ruleset.Parse(text)
	require.NoError(t, err)
	return func(c *server.Config) { c.Game, c.Extensions = game, gas.Extensions{} }
}

func (r *rig) firstRoom() *server.Room { return r.server.Rooms()[0] }

func (k *track) runner() *player { return k.join(client.Options{Mirror: k.version}) }

func (k *track) where(id gas.EntityID) mirrorproto.Vector3 {
	return wire.Vector3(k.firstRoom().Object(id).Position())
}

func (k *track) inflict(id gas.EntityID, effect string) {
	require.NoError(k.t, k.world().Apply(gas.Application{Effect: effect, Target: id, Source: trackPost}))
}

func (k *track) corrections() (list []string) {
	for _, ev := range k.jumps {
		if ev.Reason != gas.OK {
			list = append(list, fmt.Sprintf("%v at tick %d", ev.Reason, ev.Tick))
		}
	}
	return list
}

// requireAgreed checks where the server and some clients have an object.
func (k *track) requireAgreed(id gas.EntityID, want mirrorproto.Vector3, clients ...*player) {
	k.t.Helper()
	requireSamePlace(k.t, want, k.where(id), "on the server")
	for i, c := range clients {
		require.NoError(k.t, c.err)
		requireSamePlace(k.t, want, c.Object(id).Pose().Position, "in the transform of client ", i)
		if e := c.View().Entity(id); e.Exists() {
			requireSamePlace(k.t, want, wire.Vector3(e.Position()), "in the view of client ", i)
		}
	}
}

func requireSamePlace(t testing.TB, want, got mirrorproto.Vector3, where ...any) {
	t.Helper()
	require.InDeltaSlice(t, []float32{want.X, want.Y, want.Z}, []float32{got.X, got.Y, got.Z}, 0.021, "want %v, got %v %s", want, got, fmt.Sprint(where...))
}

func flat(x, z float32) mirrorproto.Vector3 { return mirrorproto.Vector3{X: x, Z: z} }

func flatVec(x, z float64) gas.Vec {
	return gas.Vec{X: attributes.Value(x * attributes.Scale), Z: attributes.Value(z * attributes.Scale)}
}

// stroll walks an owned entity at the speed that its view shows, for as long as *heading is not zero.
func (p *player) stroll(id gas.EntityID, heading *gas.Vec) {
	p.rig.every(tick/2, func() {
		if e := p.View().Entity(id); *heading != (gas.Vec{}) && e.Exists() && p.Object(id).Role() == mirrorproto.AutonomousProxy {
			require.NoError(p.rig.t, p.Object(id).Move(e.Position().Add(heading.WithLen(e.Speed()/40)), *heading))
		}
	})
}

// puppet is a plain Mirror client with one client-to-server transform, which it moves as it is told.
type puppet struct {
	track    *track
	wire     *sim.Wire
	out      *mirrorproto.Outbox
	settings *mirrorproto.Transform
	arrived  [][]byte

	id         gas.EntityID
	pose, sent transform.Pose
	stream     transform.Stream
	frames     int                 // in which it has sent a pose
	velocity   mirrorproto.Vector3 // in units a second
	teleports  []uint16            // the hashes of those it was sent
	stubborn   bool                // it does not go where it is put
	dropPongs  int
	closed     bool
}

func (k *track) puppet(link sim.Link) *puppet {
	settings := k.settings
	p := &puppet{track: k, settings: &settings}
	p.wire = k.Connect(link, k.server.Accept, func(mirrorproto.Conn) mirrorproto.Handler { return p })
	p.out = mirrorproto.NewOutbox(p.wire.Up)
	require.NoError(k.t, mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.AddPlayer{}))
	k.every(tick, p.frame)
	k.run(link.RoundTrip + 2*time.Second) // it saves up a second's walk
	require.NotZero(k.t, p.id)
	return p
}

func (p *puppet) Receive(_ mirrorproto.Channel, batch []byte) {
	p.arrived = append(p.arrived, bytes.Clone(batch))
}

func (p *puppet) Closed(error) { p.closed = true }

func (p *puppet) frame() {
	if p.closed {
		return
	}
	t := p.track.t
	p.out.Time = p.track.Now().Seconds()
	var pongs []mirrorproto.Pong
	for _, batch := range p.arrived {
		for _, m := range messagesOf(batch) {
			var ping mirrorproto.Ping
			switch {
			case m.id != mirrorproto.IDPing:
				p.read(m)
			case p.dropPongs > 0:
				p.dropPongs--
			default:
				require.NoError(t, ping.Decode(m.body))
				pongs = append(pongs, mirrorproto.Pong{LocalTime: ping.LocalTime})
			}
		}
	}
	p.arrived = nil
	p.pose.Position.X += p.velocity.X / 20
	p.pose.Position.Z += p.velocity.Z / 20
	if p.id != 0 && p.pose != p.sent {
		p.sendPose()
	}
	// A stock client's unreliable batch leaves after the reliable one of the same frame.
	for _, pong := range pongs {
		require.NoError(t, mirrorproto.Post(p.out, mirrorproto.Unreliable, pong))
	}
	require.NoError(t, mirrorproto.Post(p.out, mirrorproto.Unreliable, mirrorproto.Ping{}))
	_, err := p.out.Flush()
	require.NoError(t, err)
}

func (p *puppet) read(m message) {
	var spawn mirrorproto.Spawn
	var rpc mirrorproto.RPC
	switch {
	case m.id == mirrorproto.IDSpawn && spawn.Decode(m.body) == nil && spawn.Flags&mirrorproto.FlagLocalPlayer != 0:
		p.id, p.pose = gas.EntityID(spawn.NetID), transform.Pose{Position: spawn.Position, Rotation: spawn.Rotation, Scale: spawn.Scale}
		p.stream = transform.NewStream(p.track.version, p.settings, p.pose)
	case m.id == mirrorproto.IDRPC && rpc.Decode(m.body) == nil && gas.EntityID(rpc.NetID) == p.id:
		r, pose := mirrorproto.NewReader(rpc.Args), p.pose
		rotated := rpc.Function == transform.RPCTeleportRotated.Hash(p.track.version)
		if pose.Position = r.Vector3(); rotated {
			pose.Rotation = r.Quaternion()
		} else {
			require.Equal(p.track.t, transform.RPCTeleport.Hash(p.track.version), rpc.Function)
		}
		p.stream.Teleported(pose, rotated)
		if p.teleports = append(p.teleports, rpc.Function); !p.stubborn {
			p.pose = pose
		}
	}
}

func (p *puppet) sendPose() {
	var w mirrorproto.Writer
	if p.sent = p.pose; p.settings.Unreliable {
		transform.WriteSync(&w, p.settings, p.pose)
		p.command(transform.CmdSync, w.Bytes())
		return
	}
	const framesPerBaseline = 20
	p.frames++
	isBaseline := p.settings.Hybrid && p.frames%framesPerBaseline == 0
	mirrorproto.WriteState(&w, 1, func(int) { p.stream.Write(&w, p.pose, isBaseline) })
	hybrid := mirrorproto.UnreliableBaseline{BaselineTick: uint8(p.frames / framesPerBaseline), NetID: uint32(p.id), State: w.Bytes()}
	switch {
	case isBaseline:
		require.NoError(p.track.t, mirrorproto.Post(p.out, mirrorproto.Reliable, hybrid))
	case p.settings.Hybrid:
		require.NoError(p.track.t, mirrorproto.Post(p.out, mirrorproto.Unreliable, mirrorproto.UnreliableDelta(hybrid)))
	default:
		require.NoError(p.track.t, mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.EntityState{NetID: uint32(p.id), State: w.Bytes()}))
	}
}

func (p *puppet) command(f transform.Function, args []byte) {
	require.NoError(p.track.t, mirrorproto.Post(p.out, mirrorproto.Reliable, mirrorproto.Command{NetID: uint32(p.id), Function: f.Hash(p.track.version), Args: args}))
}

// walk goes at a velocity for a time, and then stands until all have heard.
func (p *puppet) walk(x, z float32, d time.Duration) {
	p.velocity = flat(x, z)
	p.track.run(d)
	p.velocity = flat(0, 0)
	p.track.run(2*p.wire.RoundTrip + time.Second)
}

// teleportsTo counts the RpcTeleports for an object that a client is sent from now on.
func teleportsTo(w *sim.Wire, id gas.EntityID) *int {
	count := new(int)
	w.Down.Tap = func(batch []byte) {
		for _, m := range messagesOf(batch) {
			var rpc mirrorproto.RPC
			if m.id == mirrorproto.IDRPC && rpc.Decode(m.body) == nil && gas.EntityID(rpc.NetID) == id {
				if f, _ := transform.FunctionOf(rpc.Function); f == transform.RPCTeleport || f == transform.RPCTeleportRotated {
					*count++
				}
			}
		}
	}
	return count
}

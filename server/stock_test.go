package server_test

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server"
)

const stockGame = `
version: 1
tickRate: 20
players: [Walker]
speedAttribute: Speed
attributes: {Speed: {}}
units: {Walker: {attributes: {Speed: 5}}}
starts: [{at: [20, 0, 20]}]
prefabs: {Walker: {assetId: 1, components: [{type: Mirror.NetworkTransformReliable, allowTeleport: true}]}}
`

// stockOwner moves its player as Mirror's NetworkTransformReliable does.
type stockOwner struct {
	*raw
	version  mirrorproto.Version
	settings *mirrorproto.Transform
	id       uint32
	pose     transform.Pose
	baseline transform.Baseline
	lag      time.Duration // of what it sends
}

func newStockOwner(t *testing.T, version mirrorproto.Version) *stockOwner {
	game, err := ruleset.Parse(stockGame)
	require.NoError(t, err)
	r := newRig(t, func(c *server.Config) { c.Game, c.Mirror, c.Extensions = game, version, gas.Extensions{} })
	o := &stockOwner{raw: r.connect(), version: version, settings: game.Prefabs[0].Components[0].Transform}
	o.exchange(msg("Ready"), msg("AddPlayer"))
	spawn := o.spawns()[0]
	o.id, o.pose = spawn.NetID, transform.Pose{Position: spawn.Position, Rotation: spawn.Rotation, Scale: spawn.Scale}
	o.baseline = transform.OwnerBaseline(version, o.settings, o.pose)
	return o
}

// frame obeys what has arrived, moves by x, and sends any other messages and then the move. It returns the teleports.
func (o *stockOwner) frame(x float32, send ...message) (teleports []mirrorproto.Vector3) {
	t := o.rig.t
	for _, m := range slices.Concat(o.batches...) {
		switch m.id {
		case mirrorproto.IDPing:
			send = append(send, msg("Pong", append(m.body[:8], make([]byte, 16)...)...))
		case mirrorproto.IDRPC:
			var rpc mirrorproto.RPC
			require.NoError(t, rpc.Decode(m.body))
			function, _ := transform.FunctionOf(rpc.Function)
			require.Contains(t, []transform.Function{transform.RPCTeleport, transform.RPCTeleportRotated}, function)
			o.pose.Position = mirrorproto.NewReader(rpc.Args).Vector3()
			o.baseline.Teleported(o.version, o.settings, o.pose, function == transform.RPCTeleportRotated)
			teleports = append(teleports, o.pose.Position)
		}
	}
	o.batches = nil
	if o.pose.Position.X += x; x != 0 || len(teleports) > 0 {
		send = append(send, o.delta())
	}
	var scaledTime []byte
	if o.version.SendsScaledTime() {
		scaledTime = make([]byte, 8)
	}
	batch := batchOf(append(send, msg("TimeSnapshot", scaledTime...))...)
	binary.LittleEndian.PutUint64(batch, math.Float64bits(o.rig.Now().Seconds()))
	o.rig.At(o.rig.Now()+o.lag, func() { require.NoError(t, o.conn.Send(mirrorproto.Reliable, batch)) })
	o.rig.run(tick)
	return teleports
}

func (o *stockOwner) frames(count int, x float32) (teleports []mirrorproto.Vector3) {
	for range count {
		teleports = append(teleports, o.frame(x)...)
	}
	return teleports
}

func (o *stockOwner) delta() message {
	var state, body mirrorproto.Writer
	mirrorproto.WriteState(&state, 1, func(int) { o.baseline.WriteDelta(&state, o.settings, o.pose) })
	body.VarUint32(o.id)
	body.Blob(state.Bytes())
	return msg("EntityState", body.Bytes()...)
}

func (o *stockOwner) cmdTeleport(to mirrorproto.Vector3) message {
	var args, body mirrorproto.Writer
	args.Vector3(to)
	body.VarUint32(o.id)
	body.Uint8(0)
	body.Uint16(transform.CmdTeleport.Hash(o.version))
	body.Blob(args.Bytes())
	return msg("Command", body.Bytes()...)
}

// rest stands still, and checks that the server then has the player where its owner does.
func (o *stockOwner) rest() (teleports []mirrorproto.Vector3) {
	teleports = o.frames(60, 0)
	at := wire.Vector3(o.rig.world().Entity(gas.EntityID(o.id)).Position())
	assert.InDelta(o.rig.t, o.pose.Position.X, at.X, 0.03)
	assert.InDelta(o.rig.t, o.pose.Position.Z, at.Z, 0.03)
	assert.Empty(o.rig.t, o.rig.log.String())
	return teleports
}

func eachStockOwner(t *testing.T, test func(*testing.T, *stockOwner)) {
	for _, version := range mirrorproto.Versions() {
		for _, lag := range []time.Duration{0, 3 * tick} {
			t.Run(fmt.Sprint(version, " ", lag), func(t *testing.T) {
				o := newStockOwner(t, version)
				o.lag = lag
				test(t, o)
			})
		}
	}
}

// A walking owner's next move often shares a tick with its teleport, and is from before it.
func TestAStockOwnerIsTeleportedExactlyWhileItWalks(t *testing.T) {
	eachStockOwner(t, func(t *testing.T, o *stockOwner) {
		require.Empty(t, o.frames(30, 0.1))
		for _, to := range []mirrorproto.Vector3{{X: 50, Z: 50}, {}} {
			place, err := wire.Position(to)
			require.NoError(t, err)
			require.NoError(t, o.rig.world().Teleport(gas.EntityID(o.id), place, gas.Vec{}))
			assert.Equal(t, []mirrorproto.Vector3{to}, o.frames(30, 0.1))

			to.Z += 30
			o.frame(0.1, o.cmdTeleport(to))
			assert.Equal(t, []mirrorproto.Vector3{to}, o.frames(30, 0.1))
		}
		assert.Empty(t, o.rest())
	})
}

// Mirror sends nothing for an object at rest, so a last move that is dropped as stale is never repeated.
func TestAStockOwnerThatSpeedsAndStopsIsPutBack(t *testing.T) {
	eachStockOwner(t, func(t *testing.T, o *stockOwner) {
		for count := 4; count < 24; count++ {
			from := o.pose.Position.X
			o.frames(count, 4)
			o.rest()
			assert.Less(t, o.pose.Position.X-from, float32(4*count)*0.75)
		}
		assert.Empty(t, o.frames(30, 0.1))
		assert.Empty(t, o.rest())
	})
}

package server_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

const subclassGame = `
version: 1
players: [Player]
units: {Player: }
prefabs:
  Player:
    assetId: 1
    components:
      - {type: Nasty.Mover2, transform: reliable, syncDirection: clientToServer}
      - {type: Nasty.Puppet, syncDirection: clientToServer, layers: [{name: Base Layer, states: [Idle]}]}
      - {type: Nasty.Arm, transform: unreliable, child: true, target: Arm}
behaviours:
  Nasty.Mover: {calls: [{command: CmdDash, parameters: {v: int}}, {clientRpc: RpcDash, parameters: {v: int}}]}
  Nasty.Mover2: {base: Nasty.Mover}
  Nasty.Puppet: {calls: [{command: CmdBow, parameters: {v: int}}, {clientRpc: RpcBow, parameters: {v: int}}]}
  Nasty.Arm: {calls: [{command: CmdWave, parameters: {v: int}}, {clientRpc: RpcWave, parameters: {v: int}}]}
`

func TestASubclassOfAStockComponentHasItsOwnCalls(t *testing.T) {
	game, err := ruleset.Load(fstest.MapFS{"game.yaml": {Data: []byte(subclassGame)}})
	require.NoError(t, err)
	mover, puppet, arm := behaviour.NewType("Nasty.Mover"), behaviour.NewType("Nasty.Puppet"), behaviour.NewType("Nasty.Arm")
	types := []*behaviour.Type{mover.Derive("Nasty.Mover2"), puppet, arm}

	var commands []behaviour.Call
	var echoes []behaviour.Handler[server.Caller]
	var listeners []behaviour.Handler[client.Caller]
	var heard []int32
	// The ids are those that Mirror v96.11.0 sent for these classes.
	for i, call := range []struct {
		class        *behaviour.Type
		name         string
		command, rpc uint16
	}{{mover, "Dash", 0x52e0, 0x9cd6}, {puppet, "Bow", 0xd31f, 0xcb53}, {arm, "Wave", 0x4f09, 0x1743}} {
		command, rpc := behaviour.Command(call.class, "Cmd"+call.name, behaviour.Int), behaviour.ClientRPC(call.class, "Rpc"+call.name, behaviour.Int)
		assert.Equal(t, call.command, command.Function().Hash(mirrorproto.V96_11_0))
		assert.Equal(t, call.rpc, rpc.Function().Hash(mirrorproto.V96_11_0))
		commands = append(commands, command.With(int32(i)))
		echoes = append(echoes, behaviour.OnCall(command, func(c server.Caller, v int32) { assert.NoError(t, c.Object.Call(rpc.With(v))) }))
		listeners = append(listeners, behaviour.OnCall(rpc, func(_ client.Caller, v int32) { heard = append(heard, v) }))
	}

	r := newRig(t, func(c *server.Config) { c.Game, c.Behaviours, c.Handlers = game, types, echoes })
	owner, observer := r.join(client.Options{Behaviours: types}), r.join(client.Options{Behaviours: types, Handlers: listeners})
	for _, command := range commands {
		require.NoError(t, owner.objectOf(owner).Call(command))
	}
	r.settle()
	require.NoError(t, observer.err)
	assert.Equal(t, []int32{0, 1, 2}, heard)
	assert.NotNil(t, observer.objectOf(owner).Animator(), "it is still an animator")
	assert.Empty(t, r.log.String())
}

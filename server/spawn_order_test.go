package server_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

const boardGame = `
version: 1
prefabs:
  Pawn: {assetId: 1}
  Board: {assetId: 2, components: [Demo.Board]}
  Die: {assetId: 3}
`

// A Mirror client throws on a dictionary's key that names an object which it does not have yet.
func TestAnObjectSpawnsNoLaterThanOneThatNamesIt(t *testing.T) {
	const pawn, board, die, finished = 1, 2, 3, 0
	class := behaviour.NewType("Demo.Board")
	scores := behaviour.SyncDictionary(class, behaviour.NetworkIdentity, behaviour.Int)
	pieces := behaviour.SyncList(class, behaviour.Reference("Demo.Die"))
	again := behaviour.Message("Demo.Again", behaviour.None)
	game, err := ruleset.Load(fstest.MapFS{"game.yaml": {Data: []byte(boardGame)}})
	require.NoError(t, err)

	for _, want := range []struct {
		named        bool
		first, later []uint32
	}{
		{false, []uint32{board, die, finished, pawn}, []uint32{board, die, pawn}},
		{true, []uint32{pawn, die, board, finished}, []uint32{pawn, die, board}},
	} {
		deal := func(room *server.Room, p *server.Player) {
			own, _ := room.Spawn("Pawn", gas.Vec{}, gas.Vec{})
			table, _ := room.Spawn("Board", gas.Vec{}, gas.Vec{})
			piece, _ := room.Spawn("Die", gas.Vec{}, gas.Vec{})
			require.NoError(t, p.SetObject(own))
			if want.named {
				scores.Set(table, uint32(own.ID()), 1)
				pieces.Add(table, behaviour.Ref{NetID: uint32(piece.ID())})
			}
		}
		r := newRig(t, func(c *server.Config) {
			c.Game, c.Behaviours, c.Hooks.AddPlayer = game, []*behaviour.Type{class}, deal
			c.Handlers = []behaviour.Handler[server.Caller]{behaviour.OnCall(again, func(c server.Caller, _ struct{}) { deal(c.Room, c.Player) })}
		})
		stock := r.connect()
		orderAfter := func(sent ...message) (assets []uint32) {
			from := len(stock.batches)
			stock.send(sent...)
			r.settle()
			for _, m := range slices.Concat(stock.batches[from:]...) {
				var spawn mirrorproto.Spawn
				switch m.id {
				case mirrorproto.IDObjectSpawnFinished:
					assets = append(assets, finished)
				case mirrorproto.IDSpawn:
					require.NoError(t, spawn.Decode(m.body))
					assets = append(assets, spawn.AssetID)
				}
			}
			return assets
		}
		require.Equal(t, want.first, orderAfter(msg("Ready"), msg("AddPlayer")))
		require.Equal(t, want.later, orderAfter(message{id: mirrorproto.MessageID("Demo.Again")}))
	}
}

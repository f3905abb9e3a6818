package server_test

import (
	"encoding/hex"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/stock"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

const lobbyGame = `
version: 1
tickRate: 20
onlineScene: Assets/Scenes/Room.unity
prefabs:
  RoomPlayer: {assetId: 4001, components: [Mirror.NetworkRoomPlayer]}
  GamePlayer: {assetId: 77}
scenes:
  Room: {path: Assets/Scenes/Room.unity}
  Game: {path: Assets/Scenes/Game.unity, sceneObjects: {Prize: {sceneId: 15869307673661931564}}}
`

var (
	roomPlayer          = behaviour.NewType("Mirror.NetworkRoomPlayer")
	readyToBegin        = behaviour.SyncVar(roomPlayer, behaviour.Bool)
	roomIndex           = behaviour.SyncVar(roomPlayer, behaviour.Int)
	cmdChangeReadyState = behaviour.Command(roomPlayer, "CmdChangeReadyState", behaviour.Bool)
)

// roomManager does what the server's side of Mirror's NetworkRoomManager does. Player.Data is the room player.
func roomManager(c *server.Config) {
	c.Behaviours = []*behaviour.Type{roomPlayer}
	c.Hooks.Enter = func(room *server.Room, p *server.Player) {
		if room.Scene() != "Room" {
			p.Kick("the game has begun")
		}
	}
	c.Hooks.AddPlayer = func(room *server.Room, p *server.Player) {
		o, _ := room.Spawn("RoomPlayer", gas.Vec{}, gas.Vec{})
		p.Data = o
		_ = o.DontDestroyOnLoad()
		_ = p.SetObject(o)
		number(room, nil)
	}
	c.Hooks.Ready = func(room *server.Room, p *server.Player) {
		o, entered := p.Data.(*server.Object)
		if !entered {
			return
		}
		readyToBegin.Set(o, room.Scene() == "Game")
		if room.Scene() == "Game" {
			o, _ = room.Spawn("GamePlayer", gas.Vec{}, gas.Vec{})
		}
		_ = p.SetObject(o)
	}
	c.Hooks.Exit = number
	c.Handlers = []behaviour.Handler[server.Caller]{behaviour.OnCall(cmdChangeReadyState, changeReadyState)}
}

func number(room *server.Room, leaver *server.Player) {
	var index int32
	for p := range room.Clients() {
		if o, entered := p.Data.(*server.Object); entered && p != leaver {
			roomIndex.Set(o, index)
			index++
		}
	}
}

func changeReadyState(from server.Caller, ready bool) {
	readyToBegin.Set(from.Object, ready)
	for p := range from.Room.Players() {
		if !readyToBegin.Get(p.Data.(*server.Object)) {
			return
		}
	}
	if from.Room.Scene() == "Room" {
		_ = from.Room.ChangeScene("Game")
	}
}

func TestALobbyInGoServesMirrorsRoomManager(t *testing.T) {
	story, err := stock.ReadStory("../testdata/mirror/room.json")
	require.NoError(t, err)
	r := newRetelling(story)
	r.survives = func(asset uint32) bool { return asset == 4001 }
	r.rig = newRig(t, roomManager, func(c *server.Config) {
		c.Game, err = ruleset.Parse(lobbyGame)
		require.NoError(t, err)
	})
	r.tell(t)
}

// repeatCommands sends what the recorded client sent, for its own player.
func (r *retelling) repeatCommands(args []string) error {
	for _, m := range r.step.Messages {
		raw, err := hex.DecodeString(m.Hex)
		require.NoError(r.t, err)
		if m.From != args[0] {
			continue
		}
		var command mirrorproto.Command
		if command.Decode(raw[min(2, len(raw)):]) != nil {
			continue // its Ready
		}
		c, w := r.clients[args[0]], new(mirrorproto.Writer)
		command.NetID = c.Player
		command.Encode(w)
		c.Send(mirrorproto.IDCommand, w.Bytes())
	}
	return nil
}

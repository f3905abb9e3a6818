package server_test

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

func TestAnUnknownComponentIsInertAndListed(t *testing.T) {
	var log bytes.Buffer
	l := newLab(t, func(c *server.Config) { c.Logger = slog.New(slog.NewTextHandler(&log, nil)) })
	require.Contains(t, log.String(), `stay inert" prefab=Guest components=[Lab.Unheard]`)

	c := l.connect()
	id := uint32(c.enter())
	spawns := c.spawns()
	require.Zero(t, mirrorproto.NewReader(spawns[len(spawns)-1].State).VarUint()>>7, "it has no state")
	c.exchange(commandMessage(id, 7, 1234, []byte{1, 2, 3}))
	require.False(t, c.closed)
	require.NotContains(t, log.String(), "WARN")
}

func TestAnUnknownComponentThatClientsWriteIsAnError(t *testing.T) {
	config := testConfig(t)
	labConfig(t, strings.Replace(labGame, "Lab.Unheard", "{type: Lab.Unheard, syncDirection: clientToServer}", 1))(&config)
	_, err := server.New(config)
	require.ErrorIs(t, err, server.ErrUnknownComponent)
	require.ErrorContains(t, err, "component Lab.Unheard of Guest syncs from client to server")
}

func TestInputThatDoesNotFitTheManifestIsLogged(t *testing.T) {
	l := newLab(t)
	c := l.connect()
	id := uint32(c.enter())
	c.exchange(stateMessage(id, []byte{1, 2, 0, 0}), commandMessage(id, 0, 1234, nil))
	require.Contains(t, l.log.String(), "make the manifest match the prefab")
	require.Contains(t, l.log.String(), "a command is not declared in Go")
	require.False(t, c.closed)
}

func TestSceneObjectsWithAndWithoutAUnit(t *testing.T) {
	onEveryTrack(t, func(t *testing.T, k *track) {
		p, plain := k.runner(), k.connect()
		plain.exchange(msg("AddPlayer"))
		ids := map[uint64]gas.EntityID{}
		for _, spawn := range plain.spawns() {
			if spawn.SceneID != 0 {
				require.Zero(t, spawn.AssetID)
				ids[spawn.SceneID] = gas.EntityID(spawn.NetID)
			}
		}
		door, statue := p.Object(ids[0xfedcba9876543210]), p.Object(ids[8])
		require.Equal(t, []string{"Door", "Statue"}, []string{door.Name(), statue.Name()})
		require.Equal(t, mirrorproto.Vector3{X: 2, Y: 2, Z: 2}, door.Pose().Scale)
		require.False(t, p.View().Entity(door.ID()).Exists())
		require.Equal(t, "Post", p.View().Entity(statue.ID()).Unit())
		k.requireAgreed(statue.ID(), flat(-3, 1), p)

		require.NoError(t, k.roomObject(door.ID()).SetOwner(k.seatOf(p)))
		k.settle()
		require.NoError(t, door.Move(flatVec(4, 12), gas.Vec{}))
		k.settle()
		k.requireAgreed(door.ID(), flat(4, 12), p, k.runner())
	}, "abilities:\n", `sceneObjects:
  Door: {sceneId: 0xfedcba9876543210, at: [4, 0, 9], scale: [2, 2, 2], components: [Mirror.NetworkTransformReliable]}
  Statue: {sceneId: 8, unit: Post, at: [-3, 0, 1], components: [{type: Mirror.NetworkTransformUnreliable, syncDirection: serverToClient}]}
abilities:
`)
}

func TestTheOnlineSceneIsSentUnasked(t *testing.T) {
	l := newLab(t, labConfig(t, labGame+"onlineScene: Assets/Lab.unity"))
	c := l.connect()
	l.run(tick)
	var scene mirrorproto.Scene
	require.Equal(t, mirrorproto.IDScene, c.batches[0][0].id)
	require.NoError(t, scene.Decode(c.batches[0][0].body))
	require.Equal(t, "Assets/Lab.unity", scene.Name)
	require.True(t, l.guest().Joined())
}

func TestTimeSnapshotsComeAtTheSendRate(t *testing.T) {
	for setting, want := range map[string]int{"": 20, "sendRate: 7": 7, "sendRate: 60": 20} {
		l := newLab(t, labConfig(t, labGame+setting))
		c := l.connect()
		c.enter()
		c.batches = nil
		l.run(3 * time.Second)
		require.Len(t, c.received("TimeSnapshot"), 3*want, setting)
	}
}

func TestEveryoneSeesMatchAndPlayerState(t *testing.T) {
	l := newLab(t, labConfig(t, labGame+"replication: {default: {relevance: onlyOwner}}"))
	scorer, other := l.guest(), l.guest()
	for _, g := range []*guest{scorer, scorer, other} {
		require.NoError(t, g.own().Call(cmdRename.With("x")))
	}
	late := l.guest()
	match, state := l.firstRoom().Match().ID(), l.seatOf(scorer.player).State().ID()
	for _, g := range []*guest{scorer, other, late} {
		require.EqualValues(t, 3, tallyScore.Get(g.Object(match)))
		require.EqualValues(t, 2, tallyScore.Get(g.Object(state)))
		require.Equal(t, g == scorer, g.Object(state).Role() == mirrorproto.AutonomousProxy)
	}
	scorer.Close()
	l.run(time.Second)
	require.Nil(t, late.Object(state))
}

func TestFunctionHashesFollowTheHelloOrElseTheSetting(t *testing.T) {
	hashes := func(batch []byte) (list []uint16) {
		for _, m := range messagesOf(batch) {
			if rpc := new(mirrorproto.RPC); m.id == mirrorproto.IDRPC && rpc.Decode(m.body) == nil {
				list = append(list, rpc.Function)
			}
		}
		return list
	}
	f := rpcAnnounce.Function()
	require.NotEqual(t, f.Hash(mirrorproto.V96_0_1), f.Hash(mirrorproto.V96_11_0))
	for setting, said := range map[mirrorproto.Version]mirrorproto.Version{mirrorproto.V96_0_1: mirrorproto.V96_11_0, mirrorproto.V96_11_0: mirrorproto.V96_0_1} {
		l := newLab(t, func(c *server.Config) { c.Mirror = setting })
		greeter, plain := l.join(client.Options{Mirror: said}), l.connect()
		plain.exchange(msg("AddPlayer"))
		var heard []uint16
		greeter.wire.Down.Tap = func(batch []byte) { heard = append(heard, hashes(batch)...) }
		plain.batches = nil
		require.NoError(t, l.roomObject(greeter.Self().ID()).Call(rpcAnnounce.With("")))
		l.run(tick)
		require.Equal(t, []uint16{f.Hash(said)}, heard)
		require.Equal(t, []uint16{f.Hash(setting)}, hashes(batchOf(plain.batches[0]...)))
		require.Empty(t, l.log.String())
	}
}

func helloOf(t *testing.T, release string) message {
	c := client.New(client.Options{Mirror: mirrorproto.V96_0_1})
	r, sink := newRig(t), new(raw)
	r.Connect(labLink, func(mirrorproto.Conn) mirrorproto.Handler { return sink }, c.Accept)
	require.NoError(t, c.Flush())
	r.settle()
	return msg("Hello", bytes.Replace(sink.received("Hello")[0].body, []byte("96.0.1"), []byte(release), 1)...)
}

func TestAVersionMismatchIsLoggedWithWhatToChange(t *testing.T) {
	old, recent := msg("TimeSnapshot"), msg("TimeSnapshot", make([]byte, 8)...)
	for _, c := range []struct {
		setting mirrorproto.Version
		sent    []message
		advice  string
	}{
		{mirrorproto.V96_11_0, []message{old}, `served=v96.11.0 client="older than v96.11.0"`},
		{mirrorproto.V96_0_1, []message{recent}, "start the server with --mirror"},
		{mirrorproto.V96_11_0, []message{helloOf(t, "96.0.1"), recent}, "have the client's hello name its release"},
		{mirrorproto.V96_9_21, []message{recent}, `served=v96.9.21 client="v96.11.0 or later"`},
	} {
		l := newLab(t, func(config *server.Config) { config.Mirror = c.setting })
		plain := l.connect()
		plain.exchange(append(c.sent, msg("AddPlayer"))...)
		require.Contains(t, l.log.String(), c.advice)
		require.False(t, plain.closed)
	}
}

func TestPlainClientsAreServedAsTheExportedRelease(t *testing.T) {
	l := newLab(t, func(config *server.Config) {
		game := *config.Game
		game.Mirror, config.Game = mirrorproto.V96_9_13, &game
	})
	l.connect().exchange(msg("TimeSnapshot", make([]byte, 8)...), msg("AddPlayer"))
	require.Contains(t, l.log.String(), "served=v96.9.13")
}

func TestAClientOnAnOlderMirrorIsRefusedByName(t *testing.T) {
	r := newRig(t)
	old := r.connect()
	old.exchange(helloOf(t, "89.8.0"), msg("Ready"), msg("AddPlayer"))
	old.requireTold("v89.8.0 of Mirror is too old: update it to v94.12.1 or later")
	require.Empty(t, r.rooms())
}

func TestAClientOfAnotherExportGetsTheLayoutAndARefusal(t *testing.T) {
	for _, c := range []struct {
		client, server byte
		refused        bool
	}{{7, 9, true}, {9, 9, false}, {0, 9, false}, {7, 0, false}} {
		r := newRig(t, func(config *server.Config) {
			game := *config.Game
			game.Content, config.Game = uint64(c.server), &game
		})
		greeting := msg("Hello", bytes.Clone(hello.body)...)
		greeting.body[2] = c.client
		conn := r.connect()
		answer := conn.exchange(greeting)
		require.Equal(t, c.refused, conn.closed)
		if c.refused {
			require.Equal(t, "Layout Refusal", namesOf(answer))
			require.Contains(t, string(answer[1].body), "different exports")
			require.Empty(t, r.rooms())
		}
	}
}

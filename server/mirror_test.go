package server_test

import (
	"encoding/hex"
	"encoding/json"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
)

// stockSession returns the built-in messages of each batch that a real Mirror client sent.
// The first batch has a ping and a time snapshot, and the second Ready and AddPlayer.
func stockSession(t *testing.T) (batches [][]message) {
	text, err := os.ReadFile("../testdata/mirror/session_simpleweb.json")
	require.NoError(t, err)
	var session struct{ Batches []struct{ Dir, Hex string } }
	require.NoError(t, json.Unmarshal(text, &session))
	for _, b := range session.Batches {
		batch, err := hex.DecodeString(b.Hex)
		require.NoError(t, err)
		if b.Dir == "c2s" {
			batches = append(batches, slices.DeleteFunc(messagesOf(batch), func(m message) bool { return m.name() == "unknown" }))
		}
	}
	return batches
}

func TestAPlainMirrorClientWatchesAFight(t *testing.T) {
	for _, version := range []mirrorproto.Version{mirrorproto.V96_11_0, mirrorproto.V96_0_1} {
		t.Run(version.String(), func(t *testing.T) {
			session := stockSession(t)
			for _, batch := range session {
				for i := range batch {
					if version == mirrorproto.V96_0_1 && batch[i].id == mirrorproto.IDTimeSnapshot {
						batch[i].body = nil
					}
				}
			}
			log := watchAFight(t, session)
			// The captured client has components that this game's manifest lacks, and the server is set to v96.11.0.
			assert.Equal(t, 1, strings.Count(log, "make the manifest match the prefab"))
			assert.Equal(t, version == mirrorproto.V96_0_1, strings.Contains(log, "start the server with --mirror"))
			assert.NotContains(t, log, "client dropped")
		})
	}
}

func watchAFight(t *testing.T, session [][]message) (log string) {
	r := newRig(t)
	fighter, rival := r.join(client.Options{}), r.join(client.Options{})
	c, start := r.connect(), r.Now().Seconds()

	require.Equal(t, "Pong", namesOf(c.exchange(session[0]...)))
	var pong mirrorproto.Pong
	require.NoError(t, pong.Decode(c.batches[0][0].body))
	assert.Equal(t, 0.0668737, pong.LocalTime)
	assert.InDelta(t, start-0.0668737, pong.ErrorUnadjusted, 1e-9)

	require.Equal(t, "ObjectSpawnStarted Spawn Spawn Spawn ObjectSpawnFinished Spawn TimeSnapshot", namesOf(c.exchange(session[1]...)))
	spawns := c.spawns()
	for i, flags := range []mirrorproto.SpawnFlags{0, 0, 0, 3} {
		assert.Equal(t, flags, spawns[i].Flags)
		assert.NotNil(t, spawns[i].State)
		assert.Empty(t, spawns[i].State)
	}
	assert.EqualValues(t, 13, spawns[0].AssetID)
	assert.EqualValues(t, 11, spawns[3].AssetID)
	assert.Equal(t, mirrorproto.Vector3{X: 1, Z: -5}, spawns[1].Position)
	assert.InDelta(t, math.Sqrt2/2, spawns[1].Rotation.Y, 1e-4, "a yaw of 90 degrees")

	const ticks, casts = int(time.Minute / tick), 120
	steady, pings, rivalID := session[2:], 1, rival.Self().ID()
	for i := range ticks {
		if i%(ticks/casts) == 0 {
			_, err := fighter.Activate("Zap", gas.Target{Entity: []gas.EntityID{rivalID, gas.EntityID(spawns[3].NetID)}[i/10%2]})
			require.NoError(t, err)
		}
		batch := steady[i%len(steady)]
		pings += len(slices.DeleteFunc(slices.Clone(batch), func(m message) bool { return m.id != mirrorproto.IDPing }))
		c.exchange(batch...)
	}
	assert.Len(t, c.received("TimeSnapshot"), 1+ticks)
	assert.Len(t, c.received("Pong"), pings)
	assert.Equal(t, casts, fighter.count(gas.Accepted))

	rival.Close()
	r.settle()
	assert.Equal(t, []message{msg("ObjectDestroy", byte(rivalID))}, c.received("ObjectDestroy"))
	assert.False(t, c.closed)
	assert.False(t, slices.ContainsFunc(slices.Concat(c.batches...), func(m message) bool { return wire.Owns(m.id) }))
	return r.log.String()
}

// feed passes on what a real connection receives.
type feed chan message

func (f feed) Receive(_ mirrorproto.Channel, batch []byte) {
	for _, m := range messagesOf(batch) {
		f <- m
	}
}

func (f feed) Closed(error) { close(f) }

func TestAPlainMirrorClientOverWebSocket(t *testing.T) {
	s, err := server.New(testConfig(t))
	require.NoError(t, err)
	defer s.Close()
	listener, err := simpleweb.Listen("127.0.0.1:0", s.Accept, simpleweb.Options{})
	require.NoError(t, err)
	defer listener.Close()
	incoming := make(feed, 4096)
	conn, err := simpleweb.Dial(t.Context(), "ws://"+listener.Addr().String(), func(mirrorproto.Conn) mirrorproto.Handler { return incoming })
	require.NoError(t, err)
	defer conn.Close()
	defer time.AfterFunc(30*time.Second, conn.Close).Stop()

	for _, batch := range stockSession(t) {
		require.NoError(t, conn.Send(mirrorproto.Reliable, batchOf(batch...)))
	}
	var objects []message
	pongs, snapshots := 0, 0
	for pongs < 8 || snapshots < 3 {
		m, open := <-incoming
		require.True(t, open, "disconnected")
		switch m.id {
		case mirrorproto.IDPong:
			pongs++
		case mirrorproto.IDTimeSnapshot:
			snapshots++
		default:
			objects = append(objects, m)
		}
	}
	assert.Equal(t, "ObjectSpawnStarted Spawn ObjectSpawnFinished Spawn", namesOf(objects))
}

func TestReadyAloneGetsNoSpawns(t *testing.T) {
	r := newRig(t)
	c := r.connect()
	assert.Equal(t, "TimeSnapshot", namesOf(c.exchange(msg("Ready"))))
	r.join(client.Options{})
	assert.Empty(t, c.spawns())
	assert.Equal(t, "ObjectSpawnStarted Spawn Spawn ObjectSpawnFinished Spawn TimeSnapshot", namesOf(c.exchange(msg("AddPlayer"))))
	assert.Equal(t, "TimeSnapshot", namesOf(c.exchange(msg("Ready"), msg("AddPlayer"))), "a second player is not given")
}

func TestATickIsOneWriteInAFixedOrder(t *testing.T) {
	r := newRig(t)
	c := r.connect()
	c.enter()
	assert.Equal(t, "Welcome Layout Rules Clock Snapshot ObjectSpawnStarted Spawn ObjectSpawnFinished Spawn Changes TimeSnapshot", namesOf(c.batches[0]))

	_, err := r.world().Spawn(gas.Spawn{Unit: "Dummy"})
	require.NoError(t, err)
	require.NoError(t, r.world().Despawn(dummy))
	got := c.exchange(msg("Ping", make([]byte, 16)...), msg("AuditRequest"))
	assert.Equal(t, "Pong Snapshot Spawn Changes Audit ObjectDestroy TimeSnapshot", namesOf(got))
	r.run(10 * tick)
	assert.Len(t, c.batches, 12)
}

func TestAHelloMayComeAfterTheSpawns(t *testing.T) {
	r := newRig(t)
	c := r.connect()
	c.exchange(msg("Ready"), msg("AddPlayer"))
	r.settle()
	link, out := wire.NewClient(wire.Hello{}, nil), mirrorproto.NewOutbox(c.conn)
	talk := func() []message {
		require.NoError(t, link.Flush(out))
		_, err := out.Flush()
		require.NoError(t, err)
		got := c.exchange()
		for _, m := range got {
			if wire.Owns(m.id) {
				require.NoError(t, link.Receive(m.id, m.body))
			}
		}
		return got
	}
	require.Equal(t, "Welcome Layout Rules Clock Snapshot Changes TimeSnapshot", namesOf(talk()))
	p, self := link.Predictor(), gas.EntityID(c.spawns()[1].NetID)
	assert.Len(t, slices.Collect(p.Confirmed().Entities()), 3)
	_, err := p.Activate(self, "Zap", gas.Target{Entity: dummy})
	require.NoError(t, err)
	talk()
	assert.EqualValues(t, 999, p.Confirmed().Entity(self).Current("Mana").Int())
}

func TestCachedRulesAreNotSentAgain(t *testing.T) {
	r := newRig(t)
	first := r.join(client.Options{})
	second := r.join(client.Options{Rules: first.View().Rules()})
	assert.Same(t, first.View().Rules(), second.View().Rules())
	second.requireHealthy()

	c := r.connect()
	c.exchange(hello)
	cached := slices.Clone(hello.body)
	copy(cached[3:19], c.received("Welcome")[0].body[1:])
	assert.Equal(t, "Welcome Layout Clock", namesOf(r.connect().exchange(msg("Hello", cached...))))
	cached[3]++
	assert.Equal(t, "Welcome Layout Rules Clock", namesOf(r.connect().exchange(msg("Hello", cached...))))
}

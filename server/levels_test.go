package server_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

var (
	idLevel = mirrorproto.MessageID("GasMirror.LevelMessage")
	idFetch = mirrorproto.MessageID("GasMirror.FetchMessage")

	// slowLink takes some seconds over the level of a hilly game.
	slowLink = sim.Link{RoundTrip: 100 * time.Millisecond, BytesPerSecond: 8000}

	hillyGames sync.Map // by seed and edits
)

// hillyGame is testdata/game.yaml on a terrain, with pairs of old and new text.
func hillyGame(t testing.TB, seed uint64, edits ...string) *ruleset.Game {
	key := fmt.Sprint(seed, edits)
	if game, ok := hillyGames.Load(key); ok {
		return game.(*ruleset.Game)
	}
	text, err := os.ReadFile("testdata/game.yaml")
	require.NoError(t, err)
	game, err := ruleset.Load(fstest.MapFS{
		"game.yaml": {Data: []byte(strings.NewReplacer(edits...).Replace(string(text)) + "solids: hills.obj\n")},
		"hills.obj": {Data: []byte(meshes.Terrain(seed, 90, 0))},
	})
	require.NoError(t, err)
	hillyGames.Store(key, game)
	return game
}

func packSize(game *ruleset.Game) (size int) {
	for _, packed := range wire.PackLevels(game.Rules) {
		size += len(packed)
	}
	return size
}

func newHilly(t *testing.T, changes ...func(*server.Config)) *graced {
	return newGraced(t, append(changes, func(c *server.Config) { c.Game = hillyGame(t, 1) })...)
}

// fetcher is a player whose levels are counted.
type fetcher struct {
	*player
	levelBytes int
	longestGap time.Duration // between a ping and its pong
}

// fetch joins over a link, and returns at once.
func (r *rig) fetch(link sim.Link, options client.Options) *fetcher {
	options.Clock = r.Now
	f := &fetcher{player: &player{Client: client.New(options), rig: r}}
	f.dial(link)
	r.every(tick/2, func() {
		events, err := f.Update()
		if f.events, f.err = append(f.events, events...), err; err == nil {
			f.err = f.Flush()
		}
		f.longestGap = max(f.longestGap, f.RoundTrip())
	})
	return f
}

func (f *fetcher) dial(link sim.Link) {
	f.wire = f.rig.Connect(link, f.rig.server.Accept, f.Accept)
	f.wire.Down.Tap = func(batch []byte) {
		for _, m := range messagesOf(batch) {
			if m.id == idLevel {
				f.levelBytes += len(m.body)
			}
		}
	}
}

// awaitPlayer returns how long it took.
func (f *fetcher) awaitPlayer() time.Duration {
	f.rig.t.Helper()
	began := f.rig.Now()
	f.rig.RunUntil(began+5*time.Minute, func() bool { return f.err != nil || f.Self().Exists() })
	require.NoError(f.rig.t, f.err)
	require.True(f.rig.t, f.Self().Exists())
	return f.rig.Now() - began
}

func TestAPlayerEntersOnlyOnceItHasTheLevel(t *testing.T) {
	r := newHilly(t, func(c *server.Config) { c.LoginTimeout = 3 * time.Second })
	other := r.fetch(sim.Link{}, client.Options{})
	other.awaitPlayer()

	var received, total int64
	slow := r.fetch(slowLink, client.Options{Downloading: func(got, all int64) {
		require.Greater(t, got, received)
		require.Len(t, r.joined, 1, "it has no player meanwhile")
		received, total = got, all
	}})
	other.requireHealthy()
	took := slow.awaitPlayer()
	size := packSize(r.server.Game())
	assert.Equal(t, [2]int64{int64(size), int64(size)}, [2]int64{received, total})
	assert.Greater(t, took, 3*time.Second, "it may take longer than a login")
	assert.Less(t, took.Seconds(), float64(size)/float64(slowLink.BytesPerSecond), "it keeps the link busy")
	assert.Less(t, slow.longestGap, 4*time.Second)
	slow.wire.BytesPerSecond = 0
	slow.requireHealthy()
	assert.Empty(t, r.log.String())
}

func TestClientsShareALevelAndFetchItOnce(t *testing.T) {
	r := newHilly(t)
	link := sim.Link{RoundTrip: 200 * time.Millisecond}
	first, second := r.fetch(link, client.Options{}), r.fetch(link, client.Options{})
	first.awaitPlayer()
	second.awaitPlayer()
	levelOf := func(f *fetcher) any { return (*rules.Sealed)(f.View().Rules()).Levels()[0] }
	assert.Same(t, levelOf(first), levelOf(second))

	flat := newRig(t).fetch(link, client.Options{}).awaitPlayer()
	cached := r.fetch(link, client.Options{Rules: first.View().Rules()})
	assert.InDelta(t, flat, cached.awaitPlayer(), float64(tick), "with the rules it loses no time")
	assert.Zero(t, cached.levelBytes)

	require.NoError(t, r.server.Reload(hillyGame(t, 1, "add: -10", "add: -25")))
	stale := r.fetch(link, client.Options{Rules: first.View().Rules()})
	assert.InDelta(t, flat+link.RoundTrip, stale.awaitPlayer(), float64(2*tick), "with only the level it loses a round trip")
	assert.Zero(t, stale.levelBytes)

	before := first.levelBytes
	first.lose()
	first.dial(link)
	r.run(time.Second)
	first.requireHealthy()
	assert.Equal(t, before, first.levelBytes)
}

func TestADownloadGoesOnAfterAReconnect(t *testing.T) {
	r := newHilly(t)
	size := packSize(r.server.Game())
	var received int64
	f := r.fetch(slowLink, client.Options{Downloading: func(got, _ int64) { received = got }})
	r.RunUntil(time.Minute, func() bool { return int(received) > size/2 })
	f.lose()
	f.levelBytes = 0
	f.dial(sim.Link{})
	f.awaitPlayer()
	assert.Less(t, f.levelBytes, size/2+100)
	f.requireHealthy()
	assert.Len(t, r.joined, 1)
	assert.False(t, f.Reconnecting())
}

func TestMovesBetweenGamesAtAnyMoment(t *testing.T) {
	link := sim.Link{RoundTrip: 200 * time.Millisecond, BytesPerSecond: 100_000}
	var latest *server.Player
	r := newHilly(t, func(c *server.Config) { c.Hooks.Enter = func(_ *server.Room, p *server.Player) { latest = p } })
	for room, game := range []*ruleset.Game{hillyGame(t, 1), hillyGame(t, 1), editedGame(t), hillyGame(t, 2)} {
		require.NoError(t, r.server.Reload(game))
		_, err := r.server.OpenRoom(fmt.Sprint(room))
		require.NoError(t, err)
	}
	for wait := tick; wait < 30*tick; wait += 2 * tick {
		f := r.fetch(link, client.Options{Room: "0"})
		r.run(link.RoundTrip)
		for _, room := range []string{"1", "3", "2", "0", "3"} {
			joined := f.Joined()
			require.NoError(t, latest.MoveTo(room))
			r.RunUntil(r.Now()+wait+tick, func() bool {
				require.True(t, !joined || f.View() != nil, "its view lasts")
				return false
			})
		}
		r.run(3 * time.Second)
		require.NoError(t, f.err, wait)
		require.Equal(t, "3", f.Room())
		f.requireHealthy()
		require.Empty(t, r.log.String())

		before := f.levelBytes
		for _, room := range []string{"2", "3"} {
			require.NoError(t, latest.MoveTo(room))
			r.run(time.Second)
		}
		require.True(t, f.Self().Exists())
		require.Equal(t, before, f.levelBytes, "it keeps the level through a game that has none")
		f.Close()
		r.settle()
	}
}

func TestScenesMayChangeDuringADownload(t *testing.T) {
	text := strings.Replace(realmGame, "    path: Assets/Cave.unity\n", "    path: Assets/Cave.unity\n    solids: solids.obj\n", 1)
	game, err := ruleset.Load(meshes.Game(text, "", meshes.Terrain(1, 60, 0)))
	require.NoError(t, err)
	r := newRig(t, func(c *server.Config) { c.Game = game })
	f := r.fetch(slowLink, client.Options{})
	r.run(time.Second)
	require.False(t, f.Joined())
	room := r.server.Rooms()[0]
	require.NoError(t, room.ChangeScene("Cave"))
	require.NoError(t, room.LoadScene("Annex"))
	f.awaitPlayer()
	assert.Equal(t, []string{cavePath, annexPath}, append([]string{f.Scene()}, f.AdditiveScenes()...))

	before := f.levelBytes
	require.NoError(t, room.ChangeScene("Town"))
	r.run(time.Second)
	assert.True(t, f.Self().Exists())
	assert.Equal(t, before, f.levelBytes)
	assert.Empty(t, r.log.String())
}

func TestDownloadsShareTheServersRate(t *testing.T) {
	const clients, rate = 6, 50_000
	r := newHilly(t, func(c *server.Config) { c.Limits.LevelBytesPerSecond = rate })
	var all []*fetcher
	for range clients {
		all = append(all, r.fetch(sim.Link{}, client.Options{}))
	}
	whole := time.Duration(clients*packSize(r.server.Game())) * time.Second / rate
	r.run(whole / 3)
	for _, f := range all {
		assert.Positive(t, f.levelBytes, "each has had turns")
		assert.False(t, f.Joined())
	}
	r.run(whole*2/3 + time.Second)
	for _, f := range all {
		assert.True(t, f.Joined())
	}
}

func TestAPlainClientIsSentNoLevel(t *testing.T) {
	c := newHilly(t).connect()
	c.exchange(msg("Ready"), msg("AddPlayer"))
	c.rig.settle()
	assert.NotEmpty(t, c.spawns())
	assert.False(t, slices.ContainsFunc(slices.Concat(c.batches...), func(m message) bool { return wire.Owns(m.id) }))
}

func TestALateHelloPlaysOnWhileItFetches(t *testing.T) {
	r := newHilly(t)
	c := r.connect()
	c.exchange(msg("Ready"), msg("AddPlayer"))
	r.settle()
	link, out := wire.NewClient(wire.Hello{}, nil), mirrorproto.NewOutbox(c.conn)
	talk := func() {
		require.NoError(t, link.Flush(out))
		_, err := out.Flush()
		require.NoError(t, err)
		for _, m := range c.exchange() {
			if wire.Owns(m.id) {
				require.NoError(t, link.Receive(m.id, m.body))
			}
		}
	}
	talk()
	_, err := r.world().Spawn(gas.Spawn{Unit: "Dummy"})
	require.NoError(t, err)
	talk()
	require.Nil(t, link.Predictor())
	require.Len(t, c.spawns(), 3, "it is sent what a plain client is")
	for range 20 {
		talk()
	}
	require.NotNil(t, link.Predictor())
	assert.Len(t, slices.Collect(link.Predictor().Confirmed().Entities()), 4)
	_, err = link.Predictor().Activate(gas.EntityID(c.spawns()[1].NetID), "Zap", gas.Target{Entity: dummy})
	require.NoError(t, err)
	talk()
	assert.EqualValues(t, 990, link.Predictor().Confirmed().Entity(dummy).Current("Health").Int())
}

func TestWhatAClientSaysToTheGameWaitsForItsLevels(t *testing.T) {
	var order []string
	r := newHilly(t, func(c *server.Config) {
		c.Hooks.Ready = func(*server.Room, *server.Player) { order = append(order, "ready") }
		c.Hooks.AddPlayer = func(*server.Room, *server.Player) { order = append(order, "add") }
	})
	c := r.connect()
	choose := message{id: mirrorproto.MessageID("GasMirror.ChooseMessage"), body: []byte("Knight")}
	got := c.exchange(hello, msg("Ready"), choose, msg("Ping", make([]byte, 16)...))
	assert.Equal(t, "Pong Welcome Layout Rules", namesOf(got))
	r.settle()
	assert.Empty(t, order)
	c.exchange(message{id: idFetch, body: []byte{0, 0, 0}})
	assert.Equal(t, []string{"ready", "add"}, order)
}

func TestAClientThatTakesNothingIsDropped(t *testing.T) {
	r := newHilly(t, func(c *server.Config) { c.LoginTimeout = 2 * time.Second })
	f := r.fetch(sim.Link{}, client.Options{})
	r.RunUntil(time.Second, func() bool { return f.levelBytes > 0 })
	f.wire.Up.Sever()
	r.run(3 * time.Second)
	assert.ErrorContains(t, f.err, "it took none of the game's levels for 2s")
	assert.Less(t, f.levelBytes, 17<<10, "it was sent one window")
}

// BenchmarkTickWhileClientsFetch times the tick of a room of 200 idle clients, and of 200 that use up the rate for levels.
func BenchmarkTickWhileClientsFetch(b *testing.B) {
	for _, fetching := range []int{0, 200} {
		b.Run(fmt.Sprint(fetching), func(b *testing.B) {
			game := hillyGame(b, 1, "seats: 3", "seats: 300")
			var spent time.Duration
			const ticks = 10
			for b.Loop() {
				r := newRig(b, func(c *server.Config) { c.Game = game })
				r.frozen = true
				for i := range 200 {
					options := client.Options{NoPlayer: true}
					if i >= fetching {
						options.Rules = game.Rules
					}
					r.fetch(sim.Link{}, options)
				}
				for i := range 2 + ticks {
					r.run(tick)
					began := time.Now()
					r.server.Advance()
					if i >= 2 { // they have joined
						spent += time.Since(began)
					}
				}
			}
			b.ReportMetric(float64(spent.Microseconds())/float64(b.N*ticks), "µs/tick")
		})
	}
}

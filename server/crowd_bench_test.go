package server_test

import (
	"bytes"
	"errors"
	"io"
	"log/slog"
	"math"
	"math/rand/v2"
	"net"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

const crowdGame = `
version: 1
seats: 5000
players: [Hero]
speedAttribute: Speed
attributes: {Health: {min: 0}, Mana: {visible: owner}, Speed: }
replication: {default: {distance: 20, hysteresis: 2}}
prefabs:
  Hero: {assetId: 1, components: [Mirror.NetworkTransformReliable]}
  Beast: {assetId: 2, components: [{type: Mirror.NetworkTransformReliable, syncDirection: serverToClient}]}
units:
  Hero: {attributes: {Health: 10000, Mana: 10000, Speed: 5}, abilities: [Bolt]}
  Beast: {attributes: {Health: 10000}}
abilities:
  Bolt: {cost: {Mana: 10}, cooldown: 400ms, target: {kind: entity, team: enemy, range: 18}, effects: [Hit, Burn]}
effects:
  Hit: {modifiers: [{attribute: Health, add: -20}]}
  Burn: {chanceToApply: 1/3, duration: 3s, period: 1s, modifiers: [{attribute: Health, add: -5}]}
`

const (
	crowdWarmUp   = 45 // ticks
	crowdMeasured = 90
	// areaEach gives each player about 30 others in view.
	areaEach = 44
)

// crowd is a recording of what real clients sent a room. Playing it to a
// server with the same seed repeats the match with no client in the process.
type crowd struct {
	game     *ruleset.Game
	players  int
	entities int
	// roam returns the NPCs' mind, for one run.
	roam     func() func(*server.Room, gas.AbilitySystemComponent)
	ticks    [][]crowdBatch
	seen     float64 // entities in a client's view, on average
	accepted float64 // share of the casts
}

type crowdBatch struct {
	player int
	data   []byte
}

// newCrowd fills one room with squares of 200 players and 500 NPCs each. One large square would
// have less edge, so that its players would see more; and neighbours are not made one after another.
func newCrowd(b *testing.B, squares int) *crowd {
	game, err := ruleset.Parse(crowdGame)
	require.NoError(b, err)
	players, npcs := 200*squares, 500*squares
	random, side := rand.New(rand.NewPCG(1, 1)), math.Sqrt(700*areaEach)
	somewhere := func() gas.Vec {
		x, z := float64(2*random.IntN(squares))+random.Float64(), random.Float64()
		return gas.Vec{X: attributes.Value(x * side * attributes.Scale), Z: attributes.Value(z * side * attributes.Scale)}
	}
	for range players {
		game.Starts = append(game.Starts, ruleset.Start{Position: somewhere()})
	}
	for range npcs {
		game.NPCs = append(game.NPCs, gas.Spawn{Unit: "Beast", Position: somewhere()})
	}
	c := &crowd{game: game, players: players, entities: players + npcs, roam: walkInCircles}
	c.record(b)
	return c
}

// walkInCircles moves every NPC in every tick.
func walkInCircles() func(*server.Room, gas.AbilitySystemComponent) {
	var headings [360]gas.Vec
	for yaw := range headings {
		headings[yaw] = gas.Heading(attributes.FromInt(int64(yaw))).WithLen(attributes.One / 10)
	}
	return func(r *server.Room, npc gas.AbilitySystemComponent) {
		step := headings[(int(npc.ID())*37+int(r.World().Tick()))%360]
		_ = r.World().Move(npc.ID(), npc.Position().Add(step), step)
	}
}

func (c *crowd) serve(b *testing.B, clock func() time.Duration) *server.Server {
	s, err := server.New(server.Config{
		Game: c.game, Clock: clock, Random: rand.NewChaCha8([32]byte{}), Logger: slog.New(slog.DiscardHandler),
		Hooks: server.Hooks{Think: map[string]func(*server.Room, gas.AbilitySystemComponent){"Beast": c.roam()}},
	})
	require.NoError(b, err)
	return s
}

func (c *crowd) record(b *testing.B) {
	network := sim.NewNet(1)
	s := c.serve(b, network.Now)
	var sent []crowdBatch
	clients, bots := make([]*client.Client, c.players), make([]*bot.Bot, c.players)
	for i := range clients {
		clients[i] = client.New(client.Options{Clock: network.Now, Rules: c.game.Rules})
		bots[i] = bot.New(clients[i], bot.Style{Random: true, Rate: 2, Move: true, Seed: uint64(i)})
		network.Connect(sim.Link{}, s.Accept, clients[i].Accept).Up.Tap = func(batch []byte) {
			sent = append(sent, crowdBatch{player: i, data: bytes.Clone(batch)})
		}
	}
	var accepted, verdicts float64
	for tick := range gas.Tick(crowdWarmUp + crowdMeasured) {
		for i, cl := range clients {
			events, err := cl.Update()
			require.NoError(b, err)
			for _, ev := range events {
				if ev.Kind == gas.Accepted {
					accepted++
				}
				if ev.Kind == gas.Accepted || ev.Kind == gas.Refused {
					verdicts++
				}
			}
			bots[i].Play()
			require.NoError(b, cl.Flush())
		}
		c.ticks, sent = append(c.ticks, sent), nil
		network.RunUntil(c.game.Rules.Duration(tick+1), nil)
		s.Advance()
		network.RunUntil(network.Now(), nil)
	}
	for _, cl := range clients {
		c.seen += float64(len(slices.Collect(cl.View().Entities()))) / float64(c.players)
	}
	c.accepted = accepted / verdicts
}

// sink is a connection that counts what it is sent. With a socket it also writes that, as a transport would.
type sink struct {
	near, far net.Conn
	bytes     int
	unread    int
	failed    bool
}

func (s *sink) Send(_ mirrorproto.Channel, batch []byte) (err error) {
	if s.bytes += len(batch); s.near != nil {
		s.unread += len(batch)
		_, err = s.near.Write(batch)
	}
	s.failed = s.failed || err != nil
	return err
}

func (s *sink) Close()             { s.failed = true }
func (s *sink) Multiplexed() bool  { return true }
func (s *sink) RemoteAddr() string { return "sink" }

func (s *sink) Limits(mirrorproto.Channel) mirrorproto.Limits {
	return mirrorproto.Limits{MaxBatch: 16384, Threshold: 16384}
}

// newSinks returns a sink for each player, over loopback TCP if asked.
func newSinks(b *testing.B, players int, sockets bool) []sink {
	sinks := make([]sink, players)
	if !sockets {
		return sinks
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(b, err)
	defer listener.Close()
	for i := range sinks {
		s := &sinks[i]
		s.far, err = net.Dial("tcp", listener.Addr().String())
		require.NoError(b, err)
		s.near, err = listener.Accept()
		require.NoError(b, err)
	}
	return sinks
}

// play returns the time that the server took for each measured tick, and the bytes a second to a client.
func (c *crowd) play(b *testing.B, sockets bool) (ticks []time.Duration, traffic float64) {
	var now time.Duration
	s, sinks := c.serve(b, func() time.Duration { return now }), newSinks(b, c.players, sockets)
	handlers, buffer := make([]mirrorproto.Handler, c.players), make([]byte, 1<<20)
	for i := range handlers {
		handlers[i] = s.Accept(&sinks[i])
	}
	for tick, batches := range c.ticks {
		if tick == crowdWarmUp {
			ticks = nil
			for i := range sinks {
				sinks[i].bytes = 0
			}
			runtime.GC() // of the joins
		}
		if sockets {
			exchange(b, sinks, batches, buffer)
		}
		start := time.Now()
		for _, batch := range batches {
			if sockets {
				if _, err := io.ReadFull(sinks[batch.player].near, buffer[:len(batch.data)]); err != nil {
					b.Fatal(err)
				}
			}
			handlers[batch.player].Receive(mirrorproto.Reliable, batch.data)
		}
		now = c.game.Rules.Duration(gas.Tick(tick + 1))
		s.Advance()
		ticks = append(ticks, time.Since(start))
	}
	for _, sink := range sinks {
		require.False(b, sink.failed, "a client was dropped")
		if traffic += float64(sink.bytes) / float64(c.players) / c.game.Rules.Duration(crowdMeasured).Seconds(); sockets {
			require.NoError(b, errors.Join(sink.near.Close(), sink.far.Close()))
		}
	}
	return ticks, traffic
}

// exchange does the clients' side of the sockets: it reads the last tick and writes the next.
func exchange(b *testing.B, sinks []sink, batches []crowdBatch, buffer []byte) {
	for i := range sinks {
		_, err := io.ReadFull(sinks[i].far, buffer[:sinks[i].unread])
		require.NoError(b, err)
		sinks[i].unread = 0
	}
	for _, batch := range batches {
		_, err := sinks[batch.player].far.Write(batch.data)
		require.NoError(b, err)
	}
}

// BenchmarkCrowd measures one room on one core, and the same at ten times the
// entities and the same density. Each player walks and casts twice a second.
func BenchmarkCrowd(b *testing.B) {
	small, large := newCrowd(b, 1), newCrowd(b, 10)
	b.Run("sockets", func(b *testing.B) { compareCrowds(b, small, large, true) })
	b.Run("bare", func(b *testing.B) { compareCrowds(b, small, large, false) })
}

func compareCrowds(b *testing.B, small, large *crowd, sockets bool) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	crowds, names := [2]*crowd{small, large}, [2]string{"1x", "10x"}
	var (
		ticks              [2][]time.Duration
		traffic, perEntity [2]float64
	)
	for b.Loop() {
		// The small one plays several times on either side, so that a noisy moment weighs alike in both.
		for _, i := range [...]int{0, 0, 0, 0, 1, 0, 0, 0, 0} {
			played, bytes := crowds[i].play(b, sockets)
			ticks[i], traffic[i] = append(ticks[i], played...), bytes
		}
	}
	for i, c := range crowds {
		var total time.Duration
		for _, d := range ticks[i] {
			total += d
		}
		mean := total.Seconds() / float64(len(ticks[i]))
		slices.Sort(ticks[i])
		perEntity[i] = mean / float64(c.entities)
		b.ReportMetric(1000*mean, names[i]+"-ms/tick")
		b.ReportMetric(1000*ticks[i][len(ticks[i])*99/100].Seconds(), names[i]+"-p99-ms")
		b.ReportMetric(c.seen, names[i]+"-seen")
		b.ReportMetric(100*c.accepted, names[i]+"-%accepted")
		b.ReportMetric(traffic[i], names[i]+"-B/s/client")
	}
	b.ReportMetric(perEntity[1]/perEntity[0], "10x/1x-per-entity")
	b.ReportMetric(0, "ns/op")
}

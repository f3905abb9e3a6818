package brain_test

import (
	"fmt"
	"io"
	"log/slog"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

const fieldGame = `
version: 1
teams: [Good, Evil]
players: [Hero]
playerTeams: [Good]
speedAttribute: Speed
death: {attribute: Health}
replication: {default: {distance: 25}}
attributes: {Health: {min: 0, max: HealthMax}, HealthMax: , Speed: }
units:
  Hero: {attributes: {Health: 100000, HealthMax: 100000, Speed: 5}, movement: server, assetId: 1}
  Walker: {attributes: {Health: 100000, HealthMax: 100000, Speed: 4}, movement: server, assetId: 2}
  Thinker: {attributes: {Health: 100, HealthMax: 100, Speed: 4}, movement: server, brain: Soldier, abilities: [Claw, Mend], respawn: 1s, assetId: 2}
  Sleeper: {attributes: {Health: 100, HealthMax: 100, Speed: 4}, movement: server, brain: Guard, abilities: [Claw, Mend], assetId: 2}
  Sentry: {attributes: {Health: 100, HealthMax: 100, Speed: 4}, movement: server, brain: Watch, abilities: [Claw], assetId: 2}
effects:
  Cut: {modifiers: [{attribute: Health, add: -12}]}
  Mended: {modifiers: [{attribute: Health, add: 10}]}
abilities:
  Claw: {cooldown: 1500ms, target: {kind: entity, team: enemy, range: 1.5}, effects: [Cut]}
  Mend: {cooldown: 8s, target: {kind: entity, team: ally, range: 6}, effects: [Mended]}
brains:
  Watch: {notice: 10, rules: [{cast: Claw}, {chase: 1.5}]}
  Soldier: &soldier
    notice: 10
    callAllies: 6
    leash: 40
    rules:
      - {when: source.Health < 20, flee: 5}
      - {cast: Mend, on: ally, when: target.Health < target.HealthMax / 2}
      - {cast: Claw}
      - {chase: 1.5}
      - {wander: 15, wait: 0}
  Guard:
    <<: *soldier
    rules:
      - {cast: Mend, on: ally, when: target.Health < target.HealthMax / 2}
      - {cast: Claw}
      - {chase: 1.5}
`

const (
	fieldPlayers = 10
	areaEach     = 44
	second       = 30 // ticks
	stretch      = 10 // seconds
)

// troop is so many NPCs of a unit, strewn over the field.
type troop struct {
	unit, team string
	count      int
}

// field is a logged room among walls, with ten real clients who walk about its middle. More NPCs make it larger, not denser.
type field struct {
	*sim.Net
	b       *testing.B
	server  *server.Server
	room    *server.Room
	clients []*client.Client
	bots    []*bot.Bot
	random  *rand.Rand
	side    float64

	walkers, minds []gas.EntityID
	events         map[gas.EventKind]int
	seconds        int
}

func newField(b *testing.B, npcs int, troops ...troop) *field {
	f := &field{Net: sim.NewNet(1), b: b, random: rand.New(rand.NewPCG(1, 1)), side: math.Sqrt(float64(npcs * areaEach)), events: map[gas.EventKind]int{}}
	var walls strings.Builder
	for range npcs / 10 {
		at := f.somewhere()
		fmt.Fprintf(&walls, "- {box: [6, 4, 1], at: [%v, 0, %v], rotation: [0, %d, 0]}\n", at.X, at.Z, f.random.IntN(180))
	}
	game, err := ruleset.Parse(fieldGame + "walls:\n" + walls.String())
	require.NoError(b, err)
	for _, t := range troops {
		for range t.count {
			game.NPCs = append(game.NPCs, gas.Spawn{Unit: t.unit, Team: t.team, Position: f.somewhere()})
		}
	}
	f.server, err = server.New(server.Config{
		Game: game, Clock: f.Now, Random: rand.NewChaCha8([32]byte{}), Logger: slog.New(slog.DiscardHandler), Hooks: server.Hooks{Tick: f.tick},
	})
	require.NoError(b, err)
	f.room, err = f.server.OpenRoom("field")
	require.NoError(b, err)
	require.NoError(b, watch.Copy(f.room, io.Discard))
	for i := range fieldPlayers {
		c := client.New(client.Options{Clock: f.Now, Rules: game.Rules})
		f.clients, f.bots = append(f.clients, c), append(f.bots, bot.New(c, bot.Style{Random: true, Move: true, Seed: uint64(i)}))
		f.Connect(sim.Link{}, f.server.Accept, c.Accept)
	}
	for range 4 {
		f.playSecond()
	}
	f.seconds = 0
	clear(f.events)
	return f
}

func (f *field) somewhere() gas.Vec {
	return at((f.random.Float64()-0.5)*f.side, (f.random.Float64()-0.5)*f.side)
}

// tick sends each walker on every three seconds, to a place within 15 of it.
func (f *field) tick(r *server.Room, events []gas.Event) {
	for i := range events {
		ev := &events[i]
		f.events[ev.Kind]++
		switch {
		case ev.Kind != gas.EntityAdded || ev.Name == "Hero":
		case ev.Name == "Walker":
			f.walkers = append(f.walkers, ev.Entity)
		default:
			f.minds = append(f.minds, ev.Entity)
		}
	}
	w := r.World()
	for i := int(w.Tick()) % (3 * second); i < len(f.walkers); i += 3 * second {
		way := gas.Heading(number(f.random.Float64() * 360)).WithLen(number(15))
		require.NoError(f.b, w.GoTo(f.walkers[i], w.Entity(f.walkers[i]).Position().Add(way)))
	}
}

// playSecond returns the server's time.
func (f *field) playSecond() (took time.Duration) {
	for range second {
		for i, c := range f.clients {
			_, err := c.Update()
			require.NoError(f.b, err)
			f.bots[i].Play()
			require.NoError(f.b, c.Flush())
		}
		f.RunUntil(f.room.Game().Rules.Duration(f.room.World().Tick()+1), nil)
		start := time.Now()
		f.server.Advance()
		took += time.Since(start)
		f.RunUntil(f.Now(), nil)
	}
	f.seconds++
	return took
}

// share returns that of the NPCs with brains which pass a test.
func (f *field) share(test func(*server.Brain) bool) float64 {
	passing := slices.DeleteFunc(slices.Clone(f.minds), func(id gas.EntityID) bool { return !test(f.room.Brain(id)) })
	return float64(len(passing)) / float64(len(f.minds))
}

// compare plays two fields in turns of a second, and returns the ratio of the second's whole ticks to the first's. That is
// the median over stretches of ten seconds, so that each has a keyframe of the log in it.
func compare(b *testing.B, names [2]string, fields [2]*field) float64 {
	var took [2][]float64
	var ratios []float64
	for b.Loop() {
		var sums [2]time.Duration
		for range stretch {
			for i, f := range fields {
				sums[i] += f.playSecond()
			}
		}
		for i, sum := range sums {
			took[i] = append(took[i], 1e6*sum.Seconds()/(stretch*second))
		}
		ratios = append(ratios, sums[1].Seconds()/sums[0].Seconds())
	}
	for i, name := range names {
		b.ReportMetric(median(took[i]), name+"-µs/tick")
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(ratios), names[1]+"/"+names[0])
	return median(ratios)
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkThinkers fails if 500 NPCs that think cost a room's whole tick more than twice what 500 that only walk do.
func BenchmarkThinkers(b *testing.B) {
	prey := troop{"Walker", "Good", 50}
	for _, c := range []struct {
		name              string
		walkers, thinkers []troop
	}{
		{"battle", []troop{{"Walker", "Evil", 500}}, []troop{{"Thinker", "Evil", 250}, {"Thinker", "Good", 250}}},
		{"hunt", []troop{{"Walker", "Evil", 500}, prey}, []troop{{"Thinker", "Evil", 500}, prey}},
	} {
		b.Run(c.name, func(b *testing.B) {
			thinking := newField(b, 500, c.thinkers...)
			ratio := compare(b, [2]string{"walk", "think"}, [2]*field{newField(b, 500, c.walkers...), thinking})
			fighting := thinking.share(func(b *server.Brain) bool { return b.Enemy() != 0 })
			casts := float64(thinking.events[gas.Accepted])
			b.ReportMetric(fighting, "fighting")
			b.ReportMetric(casts/float64(thinking.seconds), "casts/s")
			b.ReportMetric(float64(thinking.events[gas.Refused])/casts, "refused/cast")
			assert.Greater(b, fighting, 0.6)
			assert.LessOrEqual(b, ratio, 2.0)
		})
	}
}

// BenchmarkSleepers fails if ten times as many cost a room's whole tick more than half as much again.
// The players wake the hostile ones near them, and none of the friendly.
func BenchmarkSleepers(b *testing.B) {
	for _, c := range []struct{ name, unit, team string }{{"hostile", "Sleeper", "Evil"}, {"friendly", "Sentry", "Good"}} {
		b.Run(c.name, func(b *testing.B) {
			names := [2]string{"1x", "10x"}
			fields := [2]*field{newField(b, 500, troop{c.unit, c.team, 500}), newField(b, 5000, troop{c.unit, c.team, 5000})}
			assert.LessOrEqual(b, compare(b, names, fields), 1.5)
			for i, f := range fields {
				b.ReportMetric(f.share(func(b *server.Brain) bool { return b.Doing() != "asleep" })*float64(len(f.minds)), names[i]+"-awake")
			}
		})
	}
}

package sim_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
)

const courtyard = `
walls:
  - {box: [22, 4, 1], at: [0, 0, 10]}
  - {box: [22, 4, 1], at: [0, 0, -10]}
  - {box: [1, 4, 22], at: [10, 0, 0]}
  - {box: [1, 4, 22], at: [-10, 0, 0]}
  - {box: [4, 4, 0.2], at: [4, 0, 3], rotation: [0, 30, 0]}
  - {sphere: 1.5, at: [-4, 0, -3]}
`

// playRestlessly has a player change its keys, its aim and its speed several times a second.
func playRestlessly(c *sim.Client, random *rand.Rand) {
	heading := func() gas.Vec { return gas.Heading(attributes.FromInt(random.Int64N(360))) }
	var direction, facing gas.Vec
	c.OnFrame = func() {
		switch luck := random.IntN(120); {
		case luck < 8:
			direction = heading().WithLen(attributes.Value(random.Int64N(2 * attributes.Scale)))
		case luck < 10:
			direction = still
		case luck < 30:
			facing = heading()
		case luck == 30:
			if _, err := c.Stop("Sprint"); err != nil {
				_, _ = c.Activate("Sprint", gas.Target{})
			}
		case luck < 35:
			ability := []string{"Trudge", "Dash", "Blink", "Aim", "Brace", "Meditate"}[random.IntN(6)]
			_, _ = c.Activate(ability, gas.Target{Direction: heading()})
		}
		_ = c.Walk(direction, facing)
	}
}

func TestALoneWalkerIsCorrectedOnlyForLateInputs(t *testing.T) {
	for _, roundTrip := range []time.Duration{0, 50 * time.Millisecond, 150 * time.Millisecond, 400 * time.Millisecond} {
		var inputs, late, corrections, casts int
		for seed := range uint64(max(*seeds/6, 1)) {
			config := runnersConfig(t, courtyard)
			if onMesh := seed%2 == 1; onMesh {
				config = load(t, meshes.Game(runners+"ground: ground.obj\n", meshes.Terrain(seed, 16, 0.15), ""))
			}
			s := start(t, config, seed)
			c := s.Join(sim.Link{RoundTrip: roundTrip, Jitter: 20 * time.Millisecond, Loss: 0.05}, client.Options{})
			arrivals := watchPunctuality(s, c)
			require.NoError(t, s.Run(5*time.Second))
			c.OnEvent = func(ev gas.Event) {
				// The news of a late input can itself be lost a few times.
				if ev.Kind == gas.MoveCorrected && s.Now()-arrivals.lateAt > 4*roundTrip+300*time.Millisecond {
					t.Errorf("at %v, seed %d was corrected by %v at %v, and nothing was late", roundTrip, seed, ev.Value, s.Now())
				}
			}
			playRestlessly(c, rand.New(rand.NewPCG(seed, 7)))
			require.NoError(t, s.Run(30*time.Second))
			c.OnFrame = nil
			require.NoError(t, s.Settle())
			inputs, late = inputs+arrivals.inputs, late+arrivals.late
			corrections, casts = corrections+c.Tally.MoveCorrections, casts+c.Tally.Accepted
		}
		t.Logf("%v: %d of %d inputs and requests were late, with %d casts and %d corrections", roundTrip, late, inputs, casts, corrections)
		assert.Less(t, late*100, inputs, "under 1% are late")
		assert.Greater(t, casts, 20)
	}
}

func TestAWalkShowsInItsFrameAndStaysEven(t *testing.T) {
	for _, frameRate := range []int{20, 30, 60, 144, 240} {
		t.Run(fmt.Sprint(frameRate), func(t *testing.T) {
			s := startRunners(t, "")
			link := sim.Link{RoundTrip: 200 * time.Millisecond, Jitter: 20 * time.Millisecond}
			c, other := joined(t, s, link, client.Options{FrameRate: frameRate}), joined(t, s, link, client.Options{FrameRate: frameRate})
			id, perFrame := c.Self().ID(), runSpeed/float64(frameRate)
			var direction gas.Vec
			var own, seen []float64
			c.OnFrame = func() {
				require.NoError(t, c.Walk(direction, still))
				own = append(own, shown(c, id).X.Float64())
			}
			other.OnFrame = func() { seen = append(seen, shown(other, id).X.Float64()) }
			require.NoError(t, s.Run(time.Second+7*time.Millisecond))
			down := len(own)
			direction = east
			require.NoError(t, s.Run(4*time.Second+11*time.Millisecond))
			up := len(own)
			direction = still
			require.NoError(t, s.Run(time.Second))

			assert.Zero(t, own[down-1])
			assert.Positive(t, own[down], "it moves in the frame of the key")
			assert.LessOrEqual(t, own[down], perFrame*1.15)
			for i := down + 1; i < up; i++ {
				require.InEpsilon(t, perFrame, own[i]-own[i-1], 0.2, "frame %d", i-down)
			}
			assert.InDelta(t, own[up], own[len(own)-1], 0.003, "it stops in the frame of the key")
			assert.GreaterOrEqual(t, own[up]+0.003, own[up-1], "and does not slide back")
			assert.Zero(t, c.Tally.MoveCorrections)

			for i := 1; i < len(seen); i++ {
				if underWay := seen[i-1] > 1 && seen[i] < own[up]-1; underWay {
					require.InEpsilon(t, perFrame, seen[i]-seen[i-1], 0.1, "the other's frame %d", i)
				}
			}
			assert.Equal(t, truth(s, c), shown(other, id))
			assert.Equal(t, truth(s, c), shown(c, id))
		})
	}
}

func TestAnEnemysSlowCausesOneSmoothCorrection(t *testing.T) {
	for _, roundTrip := range []time.Duration{50 * time.Millisecond, 200 * time.Millisecond, 400 * time.Millisecond} {
		s := startRunners(t, "")
		link := sim.Link{RoundTrip: roundTrip, Jitter: 20 * time.Millisecond}
		c, enemy := joined(t, s, link, client.Options{}), joined(t, s, link, client.Options{})
		onNextFrame(t, s, c, func() error { return c.Walk(east, still) })
		last, longest := shown(c, c.Self().ID()), 0.0
		c.OnFrame = func() {
			now := shown(c, c.Self().ID())
			last, longest = now, max(longest, apart(now, last))
		}
		var correction float64
		c.OnEvent = func(ev gas.Event) {
			if ev.Kind == gas.MoveCorrected {
				correction = ev.Value.Float64()
			}
		}
		require.NoError(t, s.Run(time.Second))
		onNextFrame(t, s, enemy, cast(enemy, "Hamstring", gas.Target{Entity: c.Self().ID()}))
		require.NoError(t, s.Run(3*time.Second))
		assert.Equal(t, 1, c.Tally.MoveCorrections, roundTrip)
		assert.Less(t, longest, max(correction/4, runSpeed/50), "no frame jumps by the correction")
	}
}

func TestAnAbilityRootsOrSlowsInThePredictedTick(t *testing.T) {
	for ability, share := range map[string]float64{"Brace": 0, "Aim": 0.5, "Trudge": 0.5, "Sprint": 1.5} {
		s := startRunners(t, "")
		c := joined(t, s, sim.Link{RoundTrip: 400 * time.Millisecond}, client.Options{})
		onNextFrame(t, s, c, func() error { return c.Walk(east, still) })
		require.NoError(t, s.Run(time.Second))
		onNextFrame(t, s, c, cast(c, ability, gas.Target{}))
		from, since := c.Self().Position(), c.View().Tick()
		require.NoError(t, s.Run(300*time.Millisecond))
		seconds := float64(c.View().Tick()-since) / 30
		assert.InDelta(t, share*runSpeed*seconds, apart(from, c.Self().Position()), 0.001, ability)
		require.NoError(t, s.Settle())
		assert.Zero(t, c.Tally.MoveCorrections, ability)
	}
}

func TestMovingCancelsACastWhichFirstEndsAWalkToAPlace(t *testing.T) {
	s := startRunners(t, "")
	c := joined(t, s, sim.Link{RoundTrip: 200 * time.Millisecond}, client.Options{})
	var ends []gas.Event
	c.OnEvent = func(ev gas.Event) {
		if ev.Kind == gas.AbilityEnded {
			ends = append(ends, ev)
		}
	}
	onNextFrame(t, s, c, func() error { return c.WalkTo(vec(50, 0)) })
	require.NoError(t, s.Run(time.Second))
	onNextFrame(t, s, c, cast(c, "Meditate", gas.Target{}))
	stood := c.Self().Position()
	require.NoError(t, s.Run(2*time.Second))
	assert.Equal(t, stood, truth(s, c))

	onNextFrame(t, s, c, cast(c, "Meditate", gas.Target{}))
	require.NoError(t, s.Run(300*time.Millisecond))
	onNextFrame(t, s, c, func() error { return c.Walk(north, still) })
	require.NoError(t, s.Run(70*time.Millisecond))
	require.Len(t, ends, 2, "the cancel is predicted")
	assert.Equal(t, []gas.Reason{gas.OK, gas.Cancelled}, []gas.Reason{ends[0].Reason, ends[1].Reason})
	require.NoError(t, s.Settle())
	assert.Len(t, ends, 2)
	assert.Zero(t, c.Tally.MoveCorrections)
}

func TestAShotIsJudgedWhereItsTargetWasShown(t *testing.T) {
	s := startRunners(t, "starts: [{at: [0, 0, 0]}, {at: [-15, 0, 10]}]")
	link := sim.Link{RoundTrip: 250 * time.Millisecond, Jitter: 20 * time.Millisecond}
	shooter, target := joined(t, s, link, client.Options{}), joined(t, s, link, client.Options{})
	id := target.Self().ID()
	onNextFrame(t, s, target, func() error { return target.Walk(east, still) })
	shoot := func(at func() gas.Vec) int64 {
		before := s.World().Entity(id).Current("Health")
		for range 5 {
			require.NoError(t, s.Run(500*time.Millisecond))
			onNextFrame(t, s, shooter, func() error {
				return cast(shooter, "Snipe", gas.Target{Direction: at().Sub(shooter.Self().Position())})()
			})
		}
		require.NoError(t, s.Run(500*time.Millisecond))
		return (before - s.World().Entity(id).Current("Health")).Int()
	}
	assert.EqualValues(t, 5, shoot(func() gas.Vec { return shown(shooter, id) }))
	assert.Zero(t, shoot(func() gas.Vec { return truth(s, target).Add(vec(0.8, 0)) }), "where it is when the shot arrives")
	assert.Zero(t, shooter.Tally.Corrections, "hits and misses are both predicted")
}

func TestALostConnectionDoesNotWalkOn(t *testing.T) {
	config := runnersConfig(t, "")
	config.Grace = 10 * time.Second
	s := start(t, config, 1)
	c := joined(t, s, sim.Link{RoundTrip: 100 * time.Millisecond}, client.Options{})
	c.OnFrame = func() { _ = c.Walk(east, still) }
	require.NoError(t, s.Run(time.Second))
	for _, end := range []*sim.End{c.Wire.Up, c.Wire.Down} {
		end.Sever()
		end.Notice()
	}
	lostAt := truth(s, c)
	require.NoError(t, s.Run(3*time.Second))
	assert.Less(t, apart(lostAt, truth(s, c)), 0.5)
	c.Redial()
	require.NoError(t, s.Run(2*time.Second))
	assert.Greater(t, apart(lostAt, truth(s, c)), 9.0, "the key that is still held counts again")
	require.NoError(t, s.Settle())
}

func TestEachWayOfMovingNamesTheOtherWhenMisused(t *testing.T) {
	s := startRunners(t, "")
	c := joined(t, s, sim.Link{}, client.Options{})
	require.ErrorContains(t, c.Move(east, still), "steer it with Walk or WalkTo")
	require.Error(t, c.WalkTo(vec(1e6, 0)))

	s = start(t, rangeConfig(t), 1)
	c = joined(t, s, sim.Link{}, client.Options{})
	require.ErrorContains(t, c.Walk(east, still), `give the unit "movement: server", or use Move`)
}

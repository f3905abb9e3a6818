package sim_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/examples/moba"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

const shootingRange = `
version: 1
players: [Gunner]
speedAttribute: Speed
attributes: {Health: , Speed: }
units:
  Gunner: {assetId: 1, attributes: {Speed: 5}, abilities: [Quick, Steady, Slow, Charged, WindUp, Aimed, Blast]}
  Board: {attributes: {Health: 0}}
npcs:
  - {unit: Board, at: [0, 0, 4]}    # behind the wall
  - {unit: Board, at: [400, 0, 0]}  # further than a minute's walk
  - {unit: Board, at: [-3, 0, 0]}   # in plain reach
walls: [{box: [2000, 2000, 0.1], at: [0, 0, 2]}]
effects:
  Hit: {modifiers: [{attribute: Health, add: -1}]}
abilities:
  Quick: {cooldown: 100ms}
  Steady: {cooldown: 400ms}
  Slow: {cooldown: 2s, tolerance: 10%}
  Charged: {charges: {max: 3, refill: 500ms}}
  WindUp: {castTime: 300ms, cooldown: 500ms}
  Aimed: {target: {kind: entity, range: 10, lineOfSight: true}, effects: [Hit]}
  Blast: {effects: [{effect: Hit, shape: {sphere: 10}}]}
`

func start(t *testing.T, config server.Config, seed uint64) *sim.Sim {
	t.Helper()
	s, err := sim.New(config, seed)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, s.VerifyLog()) })
	return s
}

func rangeConfig(t *testing.T) server.Config {
	t.Helper()
	game, err := ruleset.Parse(shootingRange)
	require.NoError(t, err)
	return server.Config{Game: game}
}

// holdKey asks for an ability in every frame for a minute.
func holdKey(t *testing.T, ability string, link sim.Link, options client.Options) sim.Tally {
	s := start(t, rangeConfig(t), 1)
	c := s.Join(link, options)
	require.NoError(t, s.Run(2*time.Second))
	c.OnFrame = func() { _, _ = c.Activate(ability, gas.Target{}) }
	require.NoError(t, s.Run(time.Minute))
	c.OnFrame = nil
	require.NoError(t, s.Settle())
	return c.Tally
}

func TestHighPingLosesNoCasts(t *testing.T) {
	link := sim.Link{RoundTrip: 250 * time.Millisecond, Jitter: 30 * time.Millisecond}
	for _, ability := range []string{"Quick", "Steady", "Slow", "Charged", "WindUp"} {
		t.Run(ability, func(t *testing.T) {
			near, far := holdKey(t, ability, sim.Link{}, client.Options{}), holdKey(t, ability, link, client.Options{})
			t.Logf("%d casts at 0 ms, %d at 250 ms", near.Accepted, far.Accepted)
			assert.Greater(t, near.Accepted, 29)
			assert.GreaterOrEqual(t, far.Accepted*100, near.Accepted*99)
			assert.Zero(t, far.Refused[gas.Cooldown]+far.Refused[gas.NoCharges])
		})
	}
}

// A held key waits in the input buffer on purpose, so this presses as soon as the view says ready.
func TestVerdictsComeWithinTheRoundTripAndThreeTicks(t *testing.T) {
	config := load(t, moba.Files)
	config.Game.NPCs = nil
	play := func(link sim.Link) sim.Tally {
		s := start(t, config, 1)
		c := s.Join(link, client.Options{Unit: "Warden"})
		require.NoError(t, s.Run(2*time.Second))
		c.OnFrame = func() {
			for _, name := range []string{"Javelin", "Sanctum"} {
				if a, _ := c.Self().Ability(name); a.CooldownEnd <= c.View().Tick() {
					_, _ = c.Activate(name, gas.Target{Point: c.Self().Position(), Direction: c.Self().Facing()})
				}
			}
		}
		require.NoError(t, s.Run(3*time.Minute))
		c.OnFrame = nil
		require.NoError(t, s.Settle())
		return c.Tally
	}
	near, far := play(sim.Link{}), play(sim.Link{RoundTrip: 250 * time.Millisecond, Jitter: 30 * time.Millisecond})
	slices.Sort(far.Verdicts)
	median := far.Verdicts[len(far.Verdicts)/2]
	t.Logf("%d casts at 0 ms, %d at 250 ms; median verdict %v", near.Accepted, far.Accepted, median)
	assert.GreaterOrEqual(t, far.Accepted*100, near.Accepted*99)
	assert.Empty(t, far.Refused)
	assert.LessOrEqual(t, median, 280*time.Millisecond+config.Game.Rules.Duration(3))
}

func TestAskingEveryTickGainsOneToleranceInTotal(t *testing.T) {
	for ability, want := range map[string]struct{ cooldown, tolerance gas.Tick }{"Quick": {3, 1}, "Steady": {12, 1}, "Slow": {60, 6}} {
		t.Run(ability, func(t *testing.T) {
			var casts []gas.Tick
			config := rangeConfig(t)
			config.Hooks.Tick = func(_ *server.Room, events []gas.Event) {
				for _, ev := range events {
					if ev.Kind == gas.AbilityActivated {
						casts = append(casts, ev.Tick)
					}
				}
			}
			s := start(t, config, 1)
			// With prediction off, a client sends whatever it is asked to.
			c := s.Join(sim.Link{RoundTrip: 40 * time.Millisecond}, client.Options{NoPrediction: true})
			c.OnFrame = func() { _, _ = c.Activate(ability, gas.Target{}) }
			require.NoError(t, s.Run(30*time.Second))
			require.Greater(t, len(casts), 14)
			for n, tick := range casts[1:] {
				require.Equal(t, want.tolerance, gas.Tick(n+1)*want.cooldown-(tick-casts[0]), "ticks gained by cast %d", n+1)
			}
		})
	}
}

func TestALiarHitsNothingBehindAWallOrOutOfRange(t *testing.T) {
	s := start(t, rangeConfig(t), 1)
	c := s.Join(sim.Link{RoundTrip: 40 * time.Millisecond}, client.Options{NoPrediction: true})
	frames := 0
	c.OnFrame = func() {
		frames++
		board := gas.EntityID(1 + frames/30%3)
		beside := c.View().Entity(board).Position().Add(gas.Vec{X: attributes.One})
		require.NoError(t, c.Move(beside, gas.Vec{}))
		_, _ = c.Activate([]string{"Aimed", "Blast"}[frames%2], gas.Target{Entity: board})
	}
	require.NoError(t, s.Run(time.Minute))
	health := func(id gas.EntityID) attributes.Value { return s.World().Entity(id).Current("Health") }
	assert.Zero(t, health(1), "behind the wall")
	assert.Zero(t, health(2), "out of range")
	assert.Negative(t, health(3), "in reach")
	assert.Positive(t, c.Tally.Refused[gas.NoLineOfSight])
	assert.Positive(t, c.Tally.Refused[gas.OutOfRange])
}

// The view of a lone player is, tick for tick, what the server will have.
func TestALoneWardenIsNeverCorrected(t *testing.T) {
	for seed, roundTrip := range []time.Duration{0, 100, 250, 400} {
		t.Run(fmt.Sprint(int(roundTrip), "ms"), func(t *testing.T) {
			config := load(t, moba.Files)
			config.Game.NPCs = []gas.Spawn{{Unit: "Turret", Team: "Red"}}
			s := start(t, config, uint64(seed))
			c := s.Join(sim.Link{RoundTrip: roundTrip * time.Millisecond, Jitter: 30 * time.Millisecond}, client.Options{Unit: "Warden"})
			require.NoError(t, s.Run(time.Second)) // the match has begun, with a new turret
			var turret gas.AbilitySystemComponent
			for e := range s.World().View().Entities() {
				if e.Unit() == "Turret" {
					turret = e
				}
			}
			for _, ability := range []string{"TurretFire", "SendWave"} {
				require.NoError(t, s.World().Revoke(turret.ID(), ability)) // it is only there to be hit
			}
			require.NoError(t, s.Run(3100*time.Millisecond))

			c.Bot = bot.New(c.Client, bot.Style{Random: true, Rate: bot.MaxRate, Seed: uint64(seed)})
			var shown []*sim.ViewCopy
			compared := 0
			c.OnFrame = func() {
				if view := c.CopyView(); len(shown) > 0 && shown[len(shown)-1].Tick == view.Tick {
					shown[len(shown)-1] = view
				} else {
					shown = append(shown, view)
				}
				for ; len(shown) > 1 && shown[0].Tick <= s.World().Tick(); shown = shown[1:] {
					require.Empty(t, c.ViewDiffers(shown[0]), "view at tick %d", shown[0].Tick)
					compared++
				}
			}
			require.NoError(t, s.Run(40*time.Second))
			t.Logf("%d casts, %d ticks compared", c.Tally.Accepted, compared)
			assert.Zero(t, c.Tally.Corrections)
			assert.Empty(t, c.Tally.Refused)
			assert.Greater(t, c.Tally.Accepted, 40)
			assert.Greater(t, compared, 1100)
			assert.Less(t, turret.Current("Health"), attributes.FromInt(1400))
		})
	}
}

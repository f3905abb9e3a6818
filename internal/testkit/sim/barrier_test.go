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
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

// doorway has a door, entity 1, across the way east.
const doorway = `
version: 1
players: [Owner, Motor]
speedAttribute: Speed
attributes: {Speed: }
units:
  Owner: {attributes: {Speed: 8}, abilities: [Open, Ice]}
  Motor: {attributes: {Speed: 8}, abilities: [Open, Ice], movement: server, assetId: 2}
  Door: {wall: {box: [6, 3, 0.5], at: [0, 1.5, 0], require: {none: Open}}}
prefabs:
  Owner: {assetId: 1, components: [{type: Mirror.NetworkTransformReliable, syncDirection: clientToServer}]}
npcs: [{unit: Door, at: [8, 0, 0], yaw: 90}]
effects:
  Opened: {duration: infinite, grants: Open}
areas:
  IceWall: {duration: 1s, wall: {box: [6, 3, 1], at: [0, 1.5, 0]}}
abilities:
  Open: {target: entity, effects: [Opened]}
  Ice: {target: point, effects: [{area: IceWall}]}
`

const door gas.EntityID = 1

var doorwayTrips = []time.Duration{0, 100 * time.Millisecond, 300 * time.Millisecond}

func startDoorway(t *testing.T, more string) *sim.Sim {
	game, err := ruleset.Parse(doorway + more)
	require.NoError(t, err)
	return start(t, server.Config{Game: game}, 1)
}

func eastAt(x float64) gas.Vec { return gas.Vec{X: attributes.Value(x * attributes.Scale)} }

// eastward is an honest player who holds the key for east, and counts how often it is put elsewhere.
type eastward struct {
	*sim.Client
	last  gas.Vec
	jumps int
}

func headEast(c *sim.Client) *eastward {
	p := &eastward{Client: c, last: c.Self().Position()}
	c.OnFrame = func() {
		self := c.Self()
		if self.HasMotor() {
			_ = c.Walk(east, still)
			return
		}
		if self.Position().Sub(p.last).Len() > attributes.One/50 {
			p.jumps++
		}
		p.last = c.View().Rules().Travel(self.Position(), self.Position().Add(east.WithLen(self.Speed()/60)), self.Radius())
		_ = c.Move(p.last, east)
	}
	return p
}

func TestAnOwnerWhoPassesAsADoorShutsIsPutRightOnce(t *testing.T) {
	corrected := 0
	for _, roundTrip := range doorwayTrips {
		for shutAt := 800 * time.Millisecond; shutAt < 1350*time.Millisecond; shutAt += 50 * time.Millisecond {
			s := startDoorway(t, "")
			c := joined(t, s, sim.Link{RoundTrip: roundTrip, Jitter: 20 * time.Millisecond}, client.Options{})
			require.NoError(t, s.World().Apply(gas.Application{Effect: "Opened", Target: door}))
			require.NoError(t, s.Run(400*time.Millisecond))
			p := headEast(c)
			require.NoError(t, s.Run(shutAt))
			require.NoError(t, s.World().RemoveEffect(door, "Opened"))
			require.NoError(t, s.Run(1200*time.Millisecond))
			c.OnFrame = nil
			require.NoError(t, s.Run(500*time.Millisecond))
			when := fmt.Sprintf("at %v, shut after %v", roundTrip, shutAt)
			assert.LessOrEqual(t, p.jumps, 1, when)
			const lean = 0.36 // two thirds of its radius and a transform's rounding, which an owner may lean into any wall
			assert.InDelta(t, s.World().Entity(c.Self().ID()).Position().X.Float64(), c.Self().Position().X.Float64(), lean, when)
			corrected += p.jumps
		}
	}
	assert.Greater(t, corrected, 5, "many were in the doorway")
}

func TestAPlayerIsNotCorrectedForItsOwnWalls(t *testing.T) {
	for _, unit := range []string{"Owner", "Motor"} {
		for _, roundTrip := range doorwayTrips {
			t.Run(fmt.Sprint(unit, roundTrip), func(t *testing.T) {
				s := startDoorway(t, "")
				c := joined(t, s, sim.Link{RoundTrip: roundTrip, Jitter: 20 * time.Millisecond}, client.Options{Unit: unit})
				arrivals := watchPunctuality(s, c)
				p := headEast(c)
				standsAt := func(x float64) { require.InDelta(t, x, c.Self().Position().X.Float64(), 0.02) }
				require.NoError(t, s.Run(1500*time.Millisecond))
				standsAt(7.25)

				_, err := c.Activate("Open", gas.Target{Entity: door})
				require.NoError(t, err)
				require.False(t, c.View().Entity(door).IsWall())
				require.True(t, c.Confirmed().Entity(door).IsWall())
				_, err = c.Activate("Ice", gas.Target{Point: eastAt(11)})
				require.NoError(t, err)
				require.NoError(t, s.Run(800*time.Millisecond))
				standsAt(10)

				require.NoError(t, s.Run(1500*time.Millisecond))
				assert.Greater(t, c.Self().Position().X.Float64(), 18.0)
				require.Zero(t, arrivals.late, "a late input would excuse one")
				assert.Zero(t, p.jumps+c.Tally.MoveCorrections)
			})
		}
	}
}

func TestWallsHideBodiesButNotEachOther(t *testing.T) {
	s := startDoorway(t, `
walls: [{box: [0.5, 4, 1], at: [4, 0, 0]}]
replication: {default: {lineOfSight: true}, Door: {distance: 6, updateEvery: 2s}}`)
	c := joined(t, s, sim.Link{}, client.Options{})
	caster, err := s.World().Spawn(gas.Spawn{Unit: "Owner", Position: gas.Vec{X: 12 * attributes.One, Z: 3 * attributes.One}})
	require.NoError(t, err)
	require.NoError(t, s.Run(time.Second))
	require.True(t, c.View().Entity(door).IsWall(), "though its centre is hidden, and too far")
	require.False(t, c.View().Entity(caster).Exists())

	_, err = s.World().Activate(caster, "Ice", gas.Target{Point: gas.Vec{X: 13 * attributes.One, Z: 3 * attributes.One}})
	require.NoError(t, err)
	require.NoError(t, s.Run(70*time.Millisecond))
	require.Len(t, slices.Collect(c.View().Objects()), 1)

	require.NoError(t, s.World().Apply(gas.Application{Effect: "Opened", Target: door}))
	require.NoError(t, s.Run(300*time.Millisecond))
	require.True(t, c.View().Entity(caster).Exists())
	require.NoError(t, s.World().RemoveEffect(door, "Opened"))
	require.NoError(t, s.Run(70*time.Millisecond))
	require.True(t, c.View().Entity(door).IsWall(), "it does not wait for its update")
}

package playback

import (
	"bytes"
	"flag"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

var walkSeeds = flag.Int("walks", 3, "how many random walks to record and read")

// yard has walkers, and all that can come between them and their steps.
const yard = `
version: 1
speedAttribute: Speed
death: {attribute: Health}
attributes: {Health: {min: 0}, Speed: }
firstScene: Open
scenes:
  Open: {path: Open, walls: [{box: [6, 4, 1], at: [0, 0, 4]}, {sphere: 2, at: [-5, 0, -5]}]}
  Fence: {path: Fence, walls: [{box: [1, 4, 30], at: [3, 0, 0]}]}
units:
  Walker: {movement: server, respawn: 1s, attributes: {Health: 10, Speed: 5}, abilities: [Dash, Aim, Pray]}
  Puppet: {attributes: {Health: 10, Speed: 5}}
abilities:
  Dash: {target: direction, effects: [{dash: {distance: 3, duration: 200ms}}]}
  Aim: {castTime: 1s, moveSpeed: 0.5}
  Pray: {castTime: 1s, cancelOnMove: true}
effects:
  Slow: {duration: 700ms, modifiers: [{attribute: Speed, add: -calculation("Power") / 10}]}
  Kill: {modifiers: [{attribute: Health, add: -10}]}
`

func at(x, z int) core.Vec {
	return core.Vec{X: attributes.FromInt(int64(x)), Z: attributes.FromInt(int64(z))}
}

func (r *room) steer(id gas.EntityID, in move.Input, early bool) {
	r.engine.Queue(&core.Input{Kind: core.InputSteer, Subject: id, Steering: core.Steering{Input: in, Seq: uint32(r.Tick()), Early: early}})
}

func (r *room) route(id gas.EntityID, path ...move.Waypoint) {
	r.engine.Queue(&core.Input{Kind: core.InputRoute, Subject: id, Path: path})
}

// stroll has some entities do one thing after another at random, within a distance of the origin.
func (r *room) stroll(random *rand.Rand, ids []gas.EntityID, reach, ticks int) {
	place := func() core.Vec { return at(random.IntN(2*reach)-reach, random.IntN(2*reach)-reach) }
	for range ticks {
		id, early := ids[random.IntN(len(ids))], random.IntN(2) == 0
		var err error
		switch random.IntN(60) {
		case 0, 1, 2:
			r.steer(id, move.Input{Direction: move.DirectionOf(place()), Look: move.DirectionOf(at(random.IntN(2), 0))}, early)
		case 3, 4:
			r.steer(id, move.Input{Order: move.GoTo, Destination: place()}, early)
		case 5:
			r.steer(id, move.Input{Order: move.Halt}, early)
		case 6, 7:
			r.route(id, move.Waypoint{At: place()}, move.Waypoint{At: place(), Link: early}, move.Waypoint{At: place()})
		case 8, 9:
			_, err = r.Activate(id, []string{"Dash", "Aim", "Pray"}[random.IntN(3)], gas.Target{Direction: gas.Vec(place())})
		case 10:
			err = r.Apply(gas.Application{Effect: []string{"Slow", "Slow", "Kill"}[random.IntN(3)], Target: id})
		case 11:
			err = r.Move(id, gas.Vec(place()), gas.Vec{})
		case 12:
			err = r.SetScenes("Open", []string{"Open", "Fence"}[random.IntN(2)])
		}
		require.NoError(r.t, err)
		r.run(1)
	}
}

func newYard(t testing.TB, unit string, n int) (r *room, ids []gas.EntityID) {
	r = newRoom(t, parse(yard), usual).record("Yard", record.Revision)
	for i := range n {
		ids = append(ids, must(r.Spawn(gas.Spawn{Unit: unit, Position: gas.Vec(at(i%10, -i/10))})))
	}
	r.run(1)
	return r, ids
}

// requireEveryTickRecorded plays a room, and compares what a reader derives with the room's own state.
func requireEveryTickRecorded(t *testing.T, r *room, play func()) {
	states := map[core.Tick][]byte{}
	r.observe = func() {
		var s record.Snapshot
		routes := r.engine.Inputs // which are the next tick's
		r.engine.Inputs = nil
		require.NoError(t, s.Take(r.engine))
		r.engine.Inputs = routes
		states[r.Tick()] = s.Saved()
	}
	play()
	log, levels := r.end(), record.LevelsOf(r.engine.Sealed)

	reader := must(record.NewReader(bytes.NewReader(log), levels))
	for e := must(reader.Next()); e.Kind != record.End; e = must(reader.Next()) {
		if want := states[e.Tick]; want != nil {
			var s record.Snapshot
			require.NoError(t, s.Take(reader.World()))
			require.Equal(t, want, s.Saved(), "tick %d", e.Tick)
			delete(states, e.Tick)
		}
	}
	require.Empty(t, states)
	result := must(Verify(t.Context(), bytes.NewReader(log), VerifyOptions{Extensions: usual, Levels: levels, EachKeyframe: true}))
	require.Nil(t, result.Difference)
}

func TestAReaderDerivesEveryStep(t *testing.T) {
	for seed := range uint64(*walkSeeds) {
		r, ids := newYard(t, "Walker", 3)
		requireEveryTickRecorded(t, r, func() { r.stroll(rand.New(rand.NewPCG(seed, 1)), ids, 10, 900) })
	}
}

// hills is the yard on a mesh, with a door.
func hills(ground meshes.OBJ) *ruleset.Game {
	return must(ruleset.Load(meshes.Game(strings.NewReplacer(
		"path: Open,", "path: Open, ground: ground.obj,",
		"units:\n", "units:\n  Door: {respawn: 2s, attributes: {Health: 10}, wall: {box: [9, 4, 1]}}\n",
	).Replace(yard), ground, "")))
}

// hike has walkers roam over slopes, round holes, along links and into a door.
func hike(t testing.TB, seed uint64) (r *room, play func()) {
	link := meshes.Link(meshes.Point{1, 0, 1}, meshes.Point{-1, 0, -2})
	r = newRoom(t, hills(meshes.Terrain(seed, 10, 0.2)+link), usual).record("Hike", record.Revision)
	return r, func() {
		door, ids := must(r.Spawn(gas.Spawn{Unit: "Door", Position: gas.Vec(at(0, -3))})), []gas.EntityID{}
		for i := range 4 {
			ids = append(ids, must(r.Spawn(gas.Spawn{Unit: "Walker", Position: gas.Vec(at(i-2, 0))})))
		}
		r.run(1)
		random := rand.New(rand.NewPCG(seed, 2))
		for range 6 {
			r.route(ids[0], move.Waypoint{At: at(1, 1)}, move.Waypoint{At: at(-1, -2), Link: true})
			r.run(30)
			r.stroll(random, ids, 12, 120)
			require.NoError(t, r.Apply(gas.Application{Effect: "Kill", Target: door}))
		}
	}
}

func TestAReaderDerivesEveryStepOnAMesh(t *testing.T) {
	for seed := range uint64(*walkSeeds) {
		r, play := hike(t, seed)
		requireEveryTickRecorded(t, r, play)
	}
}

// A log holds no step, so its checksums hold only for as long as the motor takes the same ones.
func TestTheMotorStillTakesTheStepsOfAKeptLog(t *testing.T) {
	if *keepLogs {
		r, play := hike(t, 1)
		play()
		for _, file := range record.LevelFiles(r.engine.Sealed) {
			require.NoError(t, os.WriteFile(kept+file.Name, file.Data, 0o600))
		}
		keep(t, "hike", r.end())
	}
	const advice = "old logs would show walkers in the wrong places; see testdata/logs/README.md"
	file := must(os.Open(kept + "hike-r2.gaslog"))
	defer file.Close()
	reader, err := record.NewReader(file, nil)
	require.NoError(t, err, advice)
	var snapshot record.Snapshot
	crossing, climbing := false, false
	for e := must(reader.Next()); e.Kind != record.End; e = must(reader.Next()) {
		if e.Summed {
			require.NoError(t, snapshot.Take(reader.World()))
			require.Equal(t, e.Checksum, snapshot.Checksum, "tick %d: %s", e.Tick, advice)
		}
		for _, walker := range reader.World().Entities {
			crossing = crossing || walker.Walk.Crossing
			climbing = climbing || walker.SteppedFrom(e.Tick).Y < walker.Position.Y && !walker.Walk.Crossing
		}
	}
	assert.True(t, crossing, "a link is taken")
	assert.True(t, climbing, "a slope is climbed")
}

// patrol has NPCs get a route every few seconds.
func patrol(t testing.TB, n, ticks int, observe func(*room)) *room {
	r, ids := newYard(t, "Walker", n)
	random := rand.New(rand.NewPCG(1, 2))
	place := func() move.Waypoint {
		return move.Waypoint{At: core.Vec{X: core.Value(random.IntN(400_000)), Z: -core.Value(random.IntN(400_000))}}
	}
	for range ticks {
		for _, id := range ids {
			if !r.Entity(id).Walking() {
				r.route(id, place(), place(), place())
			}
		}
		r.run(1)
		observe(r)
	}
	return r
}

func TestWalkingCostsFarLessThanAMoveEachTick(t *testing.T) {
	const npcs, ticks = 50, 900
	moved, _ := newYard(t, "Puppet", npcs)
	walked := patrol(t, npcs, ticks, func(r *room) {
		for _, e := range r.engine.Entities {
			require.NoError(t, moved.Move(e.ID, gas.Vec(e.Position), gas.Vec(e.Facing)))
		}
		moved.run(1)
	})
	walking, moving := len(walked.end()), len(moved.end())
	perSecond := func(size int) int { return size * 30 / npcs / ticks }
	t.Logf("bytes a second for each NPC: %d walking, %d moved by World.Move", perSecond(walking), perSecond(moving))
	assert.Less(t, 10*walking, moving)
}

func TestAWalkerIsInNoRecordBetweenChanges(t *testing.T) {
	size := func(walks bool) (total int) {
		r, ids := newYard(t, "Walker", 1)
		if walks {
			r.route(ids[0], move.Waypoint{At: at(0, -5)}, move.Waypoint{At: at(20, -5)}, move.Waypoint{At: at(20, -90)})
		}
		r.run(298)
		rewrite(r.end(), nil, func(chunk logfile.Chunk) []byte {
			if chunk.First > 30 {
				total += len(chunk.Body)
			}
			return chunk.Body
		})
		require.Equal(t, walks, r.Entity(ids[0]).Walking())
		return total
	}
	assert.Equal(t, size(false), size(true))
}

func TestAWalkThatDivergesIsNamedAtItsTick(t *testing.T) {
	logOf := func(atTick40 func(*room, gas.EntityID)) []byte {
		r, ids := newYard(t, "Walker", 1)
		r.route(ids[0], move.Waypoint{At: at(0, -90)})
		r.run(38)
		atTick40(r, ids[0])
		r.run(60)
		return r.end()
	}
	nudged := logOf(func(r *room, id gas.EntityID) { r.engine.Entity(id).Position.X++ })
	d := verify(t, nudged, usual).Difference
	require.NotNil(t, d)
	assert.Equal(t, []any{core.Tick(40), "Walker 1", "position"}, []any{d.Tick, d.Name, d.Field})

	slowed := logOf(func(r *room, id gas.EntityID) {
		require.NoError(t, r.Apply(gas.Application{Effect: "Slow", Target: id}))
	})
	d = verify(t, slowed, code(power(30), gas.CustomAbility{})).Difference
	require.NotNil(t, d)
	assert.Equal(t, []any{core.Tick(40), "Walker 1"}, []any{d.Tick, d.Name})
	assert.Contains(t, d.Field, "Slow")
}

// The ratio is a tick with a log to one without.
func BenchmarkRecordingWalkers(b *testing.B) {
	r, ids := newYard(b, "Walker", 500)
	for _, id := range ids {
		r.route(id, move.Waypoint{At: at(9000, -9000)}, move.Waypoint{At: at(9000, 0)}, move.Waypoint{At: at(20, -5)})
	}
	var stepping time.Duration
	for b.Loop() {
		r.recorder.Before()
		start := time.Now()
		r.Step()
		stepping += time.Since(start)
		r.recorder.After()
		r.recorder.Commit()
		r.log.Reset()
	}
	b.ReportMetric(float64(b.Elapsed())/float64(stepping), "ratio")
}

package nav_test

import (
	"math"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/nav"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

const (
	one    = attributes.One
	second = 30
)

const common = `
version: 1
speedAttribute: Speed
death: {attribute: Health}
attributes: {Speed: , Health: }
units:
  Walker: {movement: server, attributes: {Speed: 5, Health: 1}, abilities: [Dash, Pray]}
  Ram: {movement: server, attributes: {Speed: 5, Health: 1}, wall: {sphere: 0.5, at: [0, 1, 0]}}
  Statue: {attributes: {Health: 1}}
  Door: {attributes: {Health: 1}, wall: {box: [4, 4, 0.5], at: [0, 1, 0], require: {none: State.Open}}}
abilities:
  Dash: {target: direction, effects: [{dash: {distance: 4, duration: 200ms}}]}
  Pray: {castTime: 1s, cancelOnMove: true}
effects:
  Open: {duration: infinite, grants: State.Open}
  Root: {duration: 2s, modifiers: [{attribute: Speed, override: 0}]}
  Kill: {modifiers: [{attribute: Health, add: -1}]}
`

// twoGates is a closed yard, from -20 to 20, with a wall along z = 0. That has gaps for doors at x = 0 and x = 12.
const twoGates = `
walls:
  - {box: [18, 4, 1], at: [-11, 0, 0]}
  - {box: [8, 4, 1], at: [6, 0, 0]}
  - {box: [6, 4, 1], at: [17, 0, 0]}
  - {box: [41, 4, 1], at: [0, 0, 20]}
  - {box: [41, 4, 1], at: [0, 0, -20]}
  - {box: [1, 4, 41], at: [20, 0, 0]}
  - {box: [1, 4, 41], at: [-20, 0, 0]}
`

// scene is a world, with what its steps have queued and raised.
type scene struct {
	*gas.World
	t      testing.TB
	engine *core.World
	ends   map[gas.EntityID][]gas.EventKind // Arrived and Stranded
	inputs map[core.InputKind]int
	seq    uint32
}

func load(t testing.TB, yaml string, ground meshes.OBJ) *gas.Rules {
	if ground != "" {
		yaml += "\nground: ground.obj"
	}
	game, err := ruleset.Load(meshes.Game(common+yaml, ground, ""))
	require.NoError(t, err)
	return game.Rules
}

func play(t testing.TB, r *gas.Rules) *scene {
	w, err := gas.NewWorld(r, 1, gas.Extensions{})
	require.NoError(t, err)
	return &scene{World: w, t: t, engine: (*core.Sealed)(w).Open(), ends: map[gas.EntityID][]gas.EventKind{}, inputs: map[core.InputKind]int{}}
}

func at(x, z float64) gas.Vec { return gas.Vec(meshes.At(x, 0, z)) }

func apart(a, b gas.Vec) float64 { return math.Hypot((a.X - b.X).Float64(), (a.Z - b.Z).Float64()) }

func (s *scene) ok(err error) {
	if err != nil {
		s.t.Helper()
		s.t.Fatal(err)
	}
}

func (s *scene) spawn(unit string, position gas.Vec) gas.EntityID {
	id, err := s.Spawn(gas.Spawn{Unit: unit, Position: position})
	s.ok(err)
	return id
}

func (s *scene) spawnPlayer(position gas.Vec) gas.EntityID {
	id, err := s.Spawn(gas.Spawn{Unit: "Walker", Position: position, Login: uuid.UUID{1}})
	s.ok(err)
	return id
}

func (s *scene) send(from, to gas.Vec) gas.EntityID {
	id := s.spawn("Walker", from)
	s.ok(s.GoTo(id, to))
	return id
}

// click queues what a client's WalkTo does.
func (s *scene) click(id gas.EntityID, to gas.Vec) {
	s.seq++
	input := move.Input{Order: move.GoTo, Destination: space.Vec(to)}
	s.engine.Queue(&core.Input{Kind: core.InputSteer, Subject: id, Steering: core.Steering{Input: input, Seq: s.seq, Early: true}})
}

func (s *scene) apply(id gas.EntityID, effect string) {
	s.ok(s.Apply(gas.Application{Effect: effect, Target: id}))
}

func (s *scene) run(ticks int) {
	for range ticks {
		for i := range s.engine.Inputs {
			s.inputs[s.engine.Inputs[i].Kind]++
		}
		s.Step()
		for _, ev := range s.engine.Events {
			if ev.Kind == core.Arrived || ev.Kind == core.Stranded {
				s.ends[ev.Entity] = append(s.ends[ev.Entity], gas.EventKind(ev.Kind))
			}
		}
	}
}

func (s *scene) position(id gas.EntityID) gas.Vec { return s.Entity(id).Position() }

func (s *scene) steps() int { return nav.Of(s.engine).Steps }

func (s *scene) requireEnds(id gas.EntityID, want ...gas.EventKind) {
	s.t.Helper()
	require.Equal(s.t, want, s.ends[id], "entity %d is at %v, with the path %v", id, s.position(id), s.Entity(id).AppendPath(nil))
}

// overlaps counts the pairs that are less than a distance apart.
func (s *scene) overlaps(ids []gas.EntityID, distance float64) (pairs int) {
	for i, a := range ids {
		for _, b := range ids[:i] {
			if apart(s.position(a), s.position(b)) < distance {
				pairs++
			}
		}
	}
	return pairs
}

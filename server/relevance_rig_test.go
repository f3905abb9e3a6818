package server_test

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

// Players start at the origin, with a wall to their south. A Scout has a transform, and a Ghost has none.
const moorGame = `
version: 1
tickRate: 20
players: [Hero]
teams: [Red, Blue]
walls: [{box: [4, 4, 1], at: [0, 0, -5]}]
prefabs:
  Scout:
    assetId: 2
    components: [{type: Mirror.NetworkTransformReliable, syncDirection: serverToClient}, Beacon]
  Ghost: {assetId: 3, components: [Beacon]}
attributes:
  Health: {}
  Threat: {visible: others}
  Rank: {visible: initial}
units:
  Hero: {assetId: 1, attributes: {Health: 1000, Threat: 10, Rank: 3}, abilities: [Cut, Boast, Pull, Taunt, Promote]}
  Scout: {attributes: {Health: 1000}, abilities: [Shoot, Smoke, Curse, Leech]}
  Ghost: {attributes: {Health: 1000}}
abilities:
  Cut: {target: entity, effects: [Wound]}
  Boast: {target: entity, effects: [ByThreat]}
  Pull: {target: entity, effects: [ByRank]}
  Taunt: {effects: [Menace]}
  Promote: {cost: {Rank: 4}, effects: [Wound]}
  Shoot: {target: direction, effects: [{projectile: Arrow}]}
  Smoke: {effects: [{area: Cloud}]}
  Curse: {target: entity, effects: [{area: Cloud}]}
  Leech: {target: entity, effects: [Drain]}
projectiles:
  Arrow: {speed: 10, radius: 0.5, lifetime: 5s, onHit: [Wound]}
areas:
  Cloud: {shape: {sphere: 1}, duration: 2s, period: 1s, onPulse: [Wound]}
effects:
  Wound: {modifiers: [{attribute: Health, add: -10}]}
  Drain: {modifiers: [{attribute: Health, add: -77}], events: [{event: Event.Fed, to: source}]}
  ByThreat: {modifiers: [{attribute: Health, add: -source.Threat}]}
  ByRank: {modifiers: [{attribute: Health, add: -source.Rank}]}
  Menace: {modifiers: [{attribute: Threat, add: 5}]}
  Merit: {modifiers: [{attribute: Rank, add: 2}]}
  Brand: {duration: infinite, grants: Branded}
  Rot: {duration: infinite, period: 500ms, modifiers: [{attribute: Health, add: -1}], periodCue: Drip}
`

// moorScan is the time within which a scan, and its news, come.
const moorScan = 6 * tick

var (
	beacon      = behaviour.NewType("Beacon")
	beaconText  = behaviour.SyncVar(beacon, behaviour.String)
	beaconFlash = behaviour.ClientRPC(beacon, "RpcFlash", behaviour.String)
)

// moor is a room under the simulator's checks.
type moor struct {
	*sim.Sim
	t        *testing.T
	eachTick func()
}

// walker is a client with all that it was sent and has heard.
type walker struct {
	*sim.Client
	player  *server.Player
	batches [][]byte
	events  []gas.Event
}

func newMoor(t *testing.T, changes ...func(*server.Config)) *moor {
	game, err := ruleset.Parse(moorGame)
	require.NoError(t, err)
	m := &moor{t: t}
	config := server.Config{Game: game, Behaviours: []*behaviour.Type{beacon}}
	config.Hooks.Tick = func(*server.Room, []gas.Event) {
		if m.eachTick != nil {
			m.eachTick()
		}
	}
	for _, change := range changes {
		change(&config)
	}
	m.Sim, err = sim.New(config, 1)
	require.NoError(t, err)
	m.NoAudits = true // they bring all that was put off
	t.Cleanup(func() {
		if m.eachTick, m.NoAudits = nil, false; !t.Failed() {
			require.NoError(t, m.Settle())
		}
	})
	return m
}

func (m *moor) must(err error) {
	m.t.Helper()
	require.NoError(m.t, err)
}

func (m *moor) run(d time.Duration) {
	m.t.Helper()
	m.must(m.Run(d))
}

func (m *moor) join(team string) *walker {
	w := &walker{Client: m.Join(sim.Link{RoundTrip: 20 * time.Millisecond}, client.Options{Team: team, Behaviours: []*behaviour.Type{beacon}})}
	w.Wire.Down.Tap = func(batch []byte) { w.batches = append(w.batches, bytes.Clone(batch)) }
	w.OnEvent = func(ev gas.Event) { w.events = append(w.events, ev) }
	m.run(10 * tick)
	w.player = m.Room.Object(w.Self().ID()).Owner()
	return w
}

func onMoor(x, z float64) gas.Vec {
	return gas.Vec{X: attributes.Value(x * float64(attributes.One)), Z: attributes.Value(z * float64(attributes.One))}
}

// add spawns an entity that has its settings before any client could be sent it.
func (m *moor) add(spawn gas.Spawn, settings ruleset.Replication) *server.Object {
	id, err := m.World().Spawn(spawn)
	m.must(err)
	before := m.eachTick
	m.eachTick = func() {
		m.must(m.Room.Object(id).SetReplication(settings))
		m.eachTick = before
	}
	m.run(2 * tick)
	return m.Room.Object(id)
}

// walk moves an entity as a step does, so that only a scan can notice.
func (m *moor) walk(o *server.Object, x, z float64) {
	m.t.Helper()
	m.must(m.World().Move(o.ID(), onMoor(x, z), gas.Vec{}))
	m.run(moorScan)
}

func (m *moor) apply(effect string, target gas.EntityID) {
	m.must(m.World().Apply(gas.Application{Effect: effect, Target: target}))
}

func (m *moor) activate(o *server.Object, ability string, target gas.Target) {
	_, err := m.World().Activate(o.ID(), ability, target)
	m.must(err)
}

// sees requires that our messages, Mirror's and the server's own account agree.
func (m *moor) sees(w *walker, o *server.Object) bool {
	m.t.Helper()
	has := w.View().Entity(o.ID()).Exists()
	require.Equal(m.t, has, w.Object(o.ID()) != nil, "Mirror's object")
	require.Equal(m.t, has, o.RoleFor(w.player) != mirrorproto.NoRole, "its role")
	return has
}

func (w *walker) heard(kind gas.EventKind, entity gas.EntityID) []gas.Event {
	return slices.DeleteFunc(slices.Clone(w.events), func(ev gas.Event) bool { return ev.Kind != kind || ev.Entity != entity })
}

// sent returns the bodies of one kind of message.
func (w *walker) sent(id uint16) (bodies [][]byte) {
	for _, batch := range w.batches {
		for _, m := range messagesOf(batch) {
			if m.id == id {
				bodies = append(bodies, m.body)
			}
		}
	}
	return bodies
}

func (w *walker) health(id gas.EntityID) int64 { return w.View().Entity(id).Current("Health").Int() }

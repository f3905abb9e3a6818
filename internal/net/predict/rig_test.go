package predict_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/predict"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

const rigGame = `
version: 1
speedAttribute: Speed
death: {attribute: Health}
attributes:
  Health: {min: 0, max: 100}
  Mana: {min: 0, visible: owner}
  Speed:
units:
  Hero:
    attributes: {Health: 100, Mana: 50, Speed: 5}
    abilities: [Wave, Zap, Shoot, Leap, Beam, Secret, Leech]
    respawn: 1s
abilities:
  Wave: {cue: Hello}
  Zap: {target: entity, cost: {Mana: 20}, cooldown: 1s, effects: [Poison, {event: Zapped, to: self}]}
  Shoot: {target: entity, charges: {max: 2, refill: 1s}, effects: [{projectile: Bolt}, {area: Pool}]}
  Leap: {target: direction, effects: [{dash: {distance: 3, duration: 6 ticks}}]}
  Beam: {kind: channel, duration: 2s, ownedTags: Busy, loopCue: Hum, pulse: {period: 5 ticks, cost: {Mana: 1}}}
  Secret: {kind: toggle, predict: false}
  Leech: {trigger: {event: Zapped}, effects: [Ward]}
projectiles:
  Bolt: {speed: 10, range: 20, homing: true, onHit: [Poison], hitCue: Thud}
areas:
  Pool: {shape: {sphere: 9}, duration: 1s, period: 10 ticks, onPulse: [Poison]}
effects:
  Poison:
    duration: 3s
    period: 10 ticks
    loopCue: Bubbles
    stacking: {by: source, limit: 3, expiry: dropOne}
    ongoing: {none: Cured}
    modifiers: [{attribute: Health, add: -source.Speed, capture: live}]
  Cure: {duration: 5 ticks, grants: Cured}
  Ward: {duration: 2s, shield: {attribute: Health, amount: 5}}
  Slay: {modifiers: [{attribute: Health, add: -1000}]}
`

var (
	idSnapshot = mirrorproto.MessageID("GasMirror.SnapshotMessage")
	idChanges  = mirrorproto.MessageID("GasMirror.ChangesMessage")
	idAudit    = mirrorproto.MessageID("GasMirror.AuditMessage")
)

type message struct {
	id   uint16
	body []byte
}

type mailbox []message

func (m *mailbox) MaxBody() int { return 1 << 20 }

func (m *mailbox) Send(id uint16, body []byte) error {
	*m = append(*m, message{id: id, body: bytes.Clone(body)})
	return nil
}

// rig joins a world to one client with no server between, so that a test decides what the client sees.
type rig struct {
	*predict.Predictor
	t          testing.TB
	world      *gas.World
	replicator *wire.Replicator
	peer       *wire.Peer
	client     *wire.Client
	hero, foe  gas.EntityID

	events   []gas.Event
	received []message
}

// rigLead is how many ticks the view runs ahead of the server.
const rigLead = 2

func newRig(t testing.TB) *rig { return newRigOf(t, rigGame) }

func newRigOf(t testing.TB, text string) *rig {
	game, err := ruleset.Parse(text)
	require.NoError(t, err)
	r := &rig{t: t, client: wire.NewClient(wire.Hello{}, nil)}
	r.world, err = gas.NewWorld(game.Rules, 1, gas.Extensions{})
	require.NoError(t, err)
	r.replicator = wire.NewReplicator(r.world)
	r.peer = r.replicator.Add(wire.Hello{}, "room")
	require.NoError(t, r.client.Flush(new(mailbox))) // the hello
	r.hero, r.foe = r.spawn(0), r.spawn(5)
	r.peer.Own(r.hero)
	r.step(r.hero, r.foe)
	return r
}

func (r *rig) spawn(z int64) gas.EntityID {
	id, err := r.world.Spawn(gas.Spawn{Unit: "Hero", Position: at(z)})
	require.NoError(r.t, err)
	return id
}

// serve runs a tick of the server, in which some entities come into view, and returns its messages.
func (r *rig) serve(show ...gas.EntityID) (down mailbox) {
	var up mailbox
	require.NoError(r.t, r.client.Flush(&up))
	for _, m := range up {
		if !wire.IsBasis(m.id) { // which is about a transform, and so the server's to read
			require.NoError(r.t, r.peer.Receive(m.id, m.body))
		}
	}
	r.world.Step()
	for _, id := range show {
		r.peer.Show(id)
	}
	r.replicator.Update()
	require.NoError(r.t, r.peer.FlushSnapshots(&down))
	require.NoError(r.t, r.peer.FlushChanges(&down))
	return down
}

// deliver hands the client some messages and runs a frame.
func (r *rig) deliver(messages ...message) {
	for _, m := range messages {
		require.NoError(r.t, r.client.Receive(m.id, m.body))
	}
	r.received = append(r.received, messages...)
	r.Predictor = r.client.Predictor()
	r.Update(r.View().Rules().Duration(r.world.Tick() + rigLead))
	r.events = r.AppendEvents(r.events)
}

func (r *rig) step(show ...gas.EntityID) { r.deliver(r.serve(show...)...) }

func (r *rig) run(ticks int) {
	for range ticks {
		r.step()
	}
}

func (r *rig) cast(ability string) uuid.UUID {
	guid, err := r.Activate(r.hero, ability, gas.Target{Entity: r.foe, Direction: at(1)})
	require.NoError(r.t, err)
	return guid
}

func (r *rig) apply(effect string, target, source gas.EntityID) {
	require.NoError(r.t, r.world.Apply(gas.Application{Effect: effect, Target: target, Source: source}))
}

func (r *rig) heard(kind gas.EventKind) []gas.Event {
	return slices.DeleteFunc(slices.Clone(r.events), func(ev gas.Event) bool { return ev.Kind != kind })
}

func (r *rig) audit() string {
	r.client.RequestAudit()
	for range 40 {
		r.step()
		if difference, done := r.client.Audit(); done {
			return difference
		}
	}
	return "no audit came"
}

func at(z int64) gas.Vec { return gas.Vec{Z: attributes.FromInt(z)} }

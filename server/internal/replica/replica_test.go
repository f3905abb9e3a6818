package replica_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/link"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// counter is a kind of component that the server does not have: a byte, which any client may raise.
type counter struct {
	subject *replica.Subject
	value   uint8
}

func (c *counter) View(replica.Slot) replica.ComponentView { return &counterView{counter: c} }

type counterView struct {
	*counter
	sent uint8
}

func (v *counterView) Visible() bool                      { return true }
func (v *counterView) WriteInitial(w *mirrorproto.Writer) { v.WriteDelta(w) }
func (v *counterView) Update(gas.Tick) bool               { return v.sent != v.value }
func (v *counterView) HandOver()                          {}
func (v *counterView) Overrule()                          {}

func (v *counterView) Read(*mirrorproto.Reader, replica.Origin) error {
	return mirrorproto.SkipComponent
}

func (v *counterView) Due() gas.Tick {
	if v.sent == v.value {
		return replica.Never
	}
	return 0
}

func (v *counterView) WriteDelta(w *mirrorproto.Writer) {
	w.Uint8(v.value - v.sent)
	v.sent = v.value
}

func (v *counterView) Command(uint16, []byte, float64) error {
	v.value++
	v.subject.Changed()
	return nil
}

// client keeps what it is sent of objects, in words.
type client struct {
	mirrorproto.Conn
	*replica.Viewer
	link link.Link
	got  []string
}

func (c *client) Multiplexed() bool { return true }

func (c *client) Limits(mirrorproto.Channel) mirrorproto.Limits {
	return mirrorproto.Limits{MaxBatch: 1000, Threshold: 1000}
}

func (c *client) Send(_ mirrorproto.Channel, batch []byte) error {
	var spawn mirrorproto.Spawn
	var delta mirrorproto.EntityState
	for r := mirrorproto.ReadBatch(batch); r.Next(); {
		switch {
		case r.ID() == mirrorproto.IDSpawn && spawn.Decode(r.Body()) == nil:
			c.got = append(c.got, fmt.Sprintf("spawn %d %x", spawn.NetID, spawn.State))
		case r.ID() == mirrorproto.IDEntityState && delta.Decode(r.Body()) == nil:
			c.got = append(c.got, fmt.Sprintf("delta %d %x", delta.NetID, delta.State))
		}
	}
	return nil
}

type rig struct {
	*replica.Set
	t       *testing.T
	world   *gas.World
	clients []*client
}

func newRig(t *testing.T) *rig {
	game, err := ruleset.Parse("version: 1\nunits: {Hero: {}}")
	require.NoError(t, err)
	world, err := gas.NewWorld(game.Rules, 0, gas.Extensions{})
	require.NoError(t, err)
	warn := func(_, message string, _ ...any) { t.Error(message) }
	return &rig{Set: replica.NewSet(world, game, warn), t: t, world: world}
}

// add returns a subject with two counters, and an inert component between them.
func (r *rig) add(id gas.EntityID, settings ruleset.Replication) *replica.Subject {
	prefab := &mirrorproto.Prefab{Components: make([]mirrorproto.Component, 3)}
	s := &replica.Subject{ID: id, Position: new(gas.Vec), Prefab: prefab, Settings: settings}
	s.Components = []replica.Component{&counter{subject: s}, nil, &counter{subject: s}}
	r.Add(s, nil)
	return s
}

// watch returns a viewer with no body.
func (r *rig) watch() *client {
	c := new(client)
	c.link.Out = mirrorproto.NewOutbox(c)
	c.Viewer = r.AddViewer(&c.link, nil)
	c.Watch()
	r.clients = append(r.clients, c)
	return c
}

func (r *rig) tick() {
	r.world.Step()
	r.Update()
	for _, c := range r.clients {
		c.Viewer.Send()
		_, err := c.link.Out.Flush()
		require.NoError(r.t, err)
	}
}

func (r *rig) raise(c *client, id, component uint8) {
	// A Command: the netId, the component, a function's hash and no arguments.
	taken, err := c.Receive(link.Message{ID: mirrorproto.IDCommand, Body: []byte{id, component, 0, 0, 1}})
	require.True(r.t, taken)
	require.NoError(r.t, err)
}

func TestAViewerWithNoBodySeesWhatNeedsNoDistance(t *testing.T) {
	r := newRig(t)
	board := r.add(1, ruleset.Replication{})
	near := r.add(2, ruleset.Replication{Distance: 10 * attributes.One})
	inSight := r.add(3, ruleset.Replication{LineOfSight: true})
	c := r.watch()
	r.tick()
	assert.Equal(t, []bool{true, false, false}, []bool{c.Sees(board), c.Sees(near), c.Sees(inSight)})
	assert.Len(t, c.got, 1)
}

func TestANewKindOfComponentKeepsItsOwnStateForEachViewer(t *testing.T) {
	r := newRig(t)
	r.add(1, ruleset.Replication{UpdateEvery: 3})
	early := r.watch()
	r.tick()
	r.raise(early, 1, 2)
	r.tick()
	late := r.watch()
	r.tick()
	r.raise(late, 1, 2)
	for range 5 {
		r.tick()
	}
	// A state is the mask of components, and then each one's length and byte.
	assert.Equal(t, []string{"spawn 1 0501000100", "delta 1 040102"}, early.got, "updates that were put off merge")
	assert.Equal(t, []string{"spawn 1 0501000101", "delta 1 040101"}, late.got)
}

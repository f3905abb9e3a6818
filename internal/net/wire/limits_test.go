package wire

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/net/predict"
)

const humming = `
version: 1
attributes: {Score: {}}
units:
  Hero: {attributes: {Score: 0}}
effects:
  Poke: {}
  Hum: {duration: infinite, period: 1 tick, modifiers: [{attribute: Score, add: 1}]}
`

// hum gives each of some new entities 30 effects that execute in every tick.
func (b *table) hum(entities int) {
	for range entities {
		id, err := b.world.Spawn(gas.Spawn{Unit: "Hero"})
		require.NoError(b.t, err)
		for range 30 {
			require.NoError(b.t, b.world.Apply(gas.Application{Effect: "Hum", Target: id}))
		}
	}
}

func TestEventsThatNoFrameTakesEndTheClient(t *testing.T) {
	b := newTable(t, parse(t, humming), 1)
	s := b.sit()
	b.run(1)
	poke := func() error {
		for range 10_000 {
			require.NoError(t, b.world.Apply(gas.Application{Effect: "Poke", Target: s.entity}))
		}
		b.world.Step()
		b.replicator.Update()
		sent := tape{}
		require.NoError(t, s.peer.FlushChanges(&sent))
		var err error
		for _, m := range sent.messages {
			err = s.Receive(m.id, m.body)
		}
		return err
	}
	for i := range 26 {
		require.Equal(t, i >= 7, s.Full(), i)
		require.NoError(t, poke())
	}
	assert.ErrorContains(t, poke(), "over 262144 events wait for one frame")
}

func TestAFewBytesCannotAskForAFloodOfExecutions(t *testing.T) {
	b := newTable(t, parse(t, humming), 1)
	s := b.sit()
	b.hum(20)
	b.run(1)
	longestGap := []byte{0xff, 0x07}
	assert.ErrorContains(t, s.Receive(idChanges, longestGap), "over 262144 events wait for one frame")
}

func TestEachBusyTickHasItsOwnMessage(t *testing.T) {
	b := newTable(t, parse(t, humming), 1)
	s := b.sit()
	b.hum(busyTick / 30)
	b.run(1)
	s.news()
	b.run(6)
	assert.Len(t, s.down.bodies(idChanges), 6)
}

func TestTooManyEntitiesEndTheClient(t *testing.T) {
	b := newTable(t, parse(t, humming), 1)
	s := b.sit()
	b.run(1)
	entity := s.down.bodies(idSnapshot)[0][1:] // after its tick
	crowd := bytes.Repeat(entity, predict.MaxInView+1)
	assert.ErrorContains(t, s.Receive(idSnapshot, append([]byte{2}, crowd...)), "over 131072 entities are in view")
	assert.ErrorContains(t, s.Receive(idAudit, append([]byte{1, 0}, crowd...)), "over 131072 entities are in view")
}

func TestPartsAreSmallOnAnyTransport(t *testing.T) {
	sent := tape{limit: 297_000}
	require.NoError(t, SendLayout(&sent, make([]byte, 3*maxPart)))
	assert.Len(t, sent.messages, 3)
}

func TestAHugeLayoutDoesNotHoldUpARefusal(t *testing.T) {
	var sent tape
	require.NoError(t, SendLayout(&sent, make([]byte, maxLastLayout+1)))
	assert.Empty(t, sent.messages)
}

func TestAClientFollowsATickWhoseExecutionsWereCut(t *testing.T) {
	b := newTable(t, parse(t, `
version: 1
attributes: {Heat: }
units: {Hero: {attributes: {Heat: 0}}}
effects: {Warm: {duration: infinite, period: 1 tick, modifiers: [{attribute: Heat, add: 1}]}}`), 1)
	b.sit()
	for range 17 {
		id, err := b.world.Spawn(gas.Spawn{Unit: "Hero"})
		require.NoError(t, err)
		for range core.MaxEffects {
			require.NoError(t, b.world.Apply(gas.Application{Effect: "Warm", Target: id}))
		}
	}
	b.run(3)
	require.True(t, slices.ContainsFunc(b.world.AppendEvents(nil), func(ev gas.Event) bool { return ev.Kind == gas.Overrun }))
	b.audit()
}

package wire

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

func TestPeersAtOneBaselineShareOneEncoding(t *testing.T) {
	b := newTable(t, parse(t, "version: 1\nplayers: [Hero]\nattributes: {Health: {}}\nunits: {Hero: {assetId: 1, attributes: {Health: 1}}}"), 1)
	walker, first, second, slow := b.sit(), b.sit(), b.sit(), b.sit()
	b.run(1)
	track := b.replicator.tracks[walker.entity]
	base := func(s *seat) *baseline { return s.peer.viewers[walker.entity].base }
	step := func(x int64, between func()) {
		require.NoError(t, b.world.Move(walker.entity, gas.Vec{X: attributes.FromInt(x)}, gas.Vec{}))
		b.world.Step()
		b.replicator.Update()
		between()
		for _, s := range b.seats {
			b.deliver(s)
		}
	}
	for x := range int64(20) {
		step(x+1, func() {})
	}
	assert.Len(t, track.baselines, 3, "the owner's, the one that all others hold, and their truth")
	assert.Equal(t, []gas.EntityID{walker.entity}, first.peer.AppendWaiting(nil), "it is announced once")

	step(30, func() {
		shared := base(first)
		first.peer.Release(walker.entity)
		// Only the stored encoding can carry this mark to the second peer.
		encoded := shared.patch
		shared.patch = []byte("mark")
		second.peer.Release(walker.entity)
		assert.Equal(t, shared.patch, second.peer.patches)
		shared.patch, second.peer.patches = encoded, append(second.peer.patches[:0], encoded...)
	})
	assert.Same(t, base(first), base(second))
	for s, x := range map[*seat]int64{walker: 30, first: 30, second: 30, slow: 0} {
		assert.Equal(t, x, s.Predictor().Confirmed().Entity(walker.entity).Position().X.Int())
	}

	step(31, func() {
		for _, s := range b.seats {
			s.peer.Release(walker.entity)
		}
	})
	assert.Len(t, track.baselines, 2, "one for each audience")
	b.audit()
}

func TestOneCopyStandsForBothAudiencesThroughASwitchOfMovement(t *testing.T) {
	b := newTable(t, parse(t, "version: 1\nplayers: [Hero]\nattributes: {Health: {}}\nunits: {Hero: {assetId: 1, attributes: {Health: 1}}}"), 1)
	walker := b.sit()
	b.sit()
	b.run(1)
	require.NoError(t, b.world.Move(walker.entity, gas.Vec{X: attributes.One}, gas.Vec{}))
	b.run(1)
	for _, on := range []bool{false, true} {
		assert.Nil(t, b.replicator.tracks[walker.entity].current[owner].state)
		b.replicator.SetMovement(walker.entity, on)
		b.run(30) // since audits are rationed
		b.audit()
	}
}

package wire

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

func secretsTable(t *testing.T) *table {
	return newTable(t, parse(t, readFile(t, "testdata/secrets.yaml")), 1)
}

// overhear returns all that a caster, a watcher and a latecomer are sent.
func overhear(t *testing.T, game string, seed uint64, ability string) (caster, others []message) {
	b := newTable(t, parse(t, game), seed)
	owner, watcher := b.sit(), b.sit()
	b.run(1)
	b.cast(owner, ability, 0)
	b.run(10)
	late := b.sit()
	b.run(1)
	b.audit()
	b.run(60)
	return owner.down.messages, append(watcher.down.messages, late.down.messages...)
}

// Two worlds that differ only in secrets must send the same bytes.
func TestSecretsLeaveNoTraceInTheBytes(t *testing.T) {
	game := readFile(t, "testdata/secrets.yaml")

	caster1, others1 := overhear(t, game, 1, "Meditate")
	caster2, others2 := overhear(t, game, 2, "Meditate")
	assert.Equal(t, others1, others2, "an owner's attribute and cooldown")
	assert.NotEqual(t, caster1, caster2, "which the owner is told")

	caster1, others1 = overhear(t, game, 1, "Gamble")
	caster2, others2 = overhear(t, strings.Replace(game, "Luck: 0", "Luck: 77", 1), 2, "Gamble")
	assert.Equal(t, others1, others2, "a server's attribute and the seed")
	assert.Equal(t, caster1, caster2, "a server's attribute and the seed")
}

func TestWhatClientsDeriveIsNotSent(t *testing.T) {
	b := secretsTable(t)
	s := b.sit()
	b.sit()
	b.run(1)
	s.news()
	b.run(300)
	assert.Len(t, s.down.messages, 100, "ten heartbeats a second")
	assert.Empty(t, s.news())
	assert.EqualValues(t, 150, s.Predictor().Confirmed().Entity(2).Current("Health").Int())
	b.audit()
}

func TestAnAudienceSharesOneEncoding(t *testing.T) {
	b := secretsTable(t)
	owner := b.sit()
	for range 5 {
		b.sit()
		b.run(4)
	}
	track := b.replicator.tracks[owner.entity]
	shared := track.current[others]
	b.sit()
	b.run(1)
	require.Same(t, shared, track.current[others])
	for _, s := range b.seats {
		s.news()
	}

	// An error put into the one baseline shows in every viewer's patch, and not in the owner's.
	b.replicator.catchUp(shared).Attrs[0].Base--
	require.NoError(t, b.world.Grant(owner.entity, "Zap", 2))
	b.run(1)
	for _, s := range b.seats[1:] {
		news := s.news()
		require.Len(t, news, 1)
		assert.Equal(t, []byte{0x00, 1, 0x01, 0x05}, news[0][1:])
	}
	assert.Equal(t, []byte{0x00, 1, 0x4f, 3, 0, 1, 1, 1, 2, 2}, owner.news()[0][1:])
}

func TestLargeMessagesTravelInParts(t *testing.T) {
	for limit := 22; limit < 60; limit++ {
		b := secretsTable(t)
		s := b.sit()
		s.down.limit = limit
		b.sit()
		b.run(1)
		b.cast(s, "Meditate", 0)
		b.run(2)
		b.audit()
		assert.NotEmpty(t, s.down.bodies(idPart))
		for _, m := range s.down.messages {
			require.LessOrEqual(t, len(m.body), limit)
		}
	}
}

func TestAuditsAreRationed(t *testing.T) {
	b := secretsTable(t)
	s := b.sit()
	require.NoError(t, s.peer.Receive(idAuditRequest, nil), "one that comes before the first snapshot waits for it")
	b.run(1)
	require.Len(t, s.down.bodies(idAudit), 1)
	for range 60 {
		s.RequestAudit()
		b.run(1)
	}
	assert.Len(t, s.down.bodies(idAudit), 3)
}

func TestAHiddenEntityIsNoTarget(t *testing.T) {
	b := secretsTable(t)
	s, other := b.sit(), b.sit()
	b.run(10)
	b.cast(s, "Zap", other.entity)
	s.peer.Hide(other.entity)
	b.run(1)
	var reasons []gas.Reason
	for _, ev := range s.Predictor().AppendEvents(nil) {
		if ev.Kind == gas.Refused {
			reasons = append(reasons, ev.Reason)
		}
	}
	assert.Equal(t, []gas.Reason{gas.BadTarget}, reasons)
}

func TestARemovedPeerLeavesNothing(t *testing.T) {
	b := secretsTable(t)
	first, second := b.sit(), b.sit()
	b.run(1)
	b.replicator.Remove(first.peer)
	b.replicator.Remove(second.peer)
	assert.Empty(t, b.replicator.tracks)
	assert.Empty(t, b.replicator.owners)
	assert.Empty(t, b.replicator.peers)
}

func TestACallerValueThatALiveFormulaReadsIsSent(t *testing.T) {
	b := secretsTable(t)
	s := b.sit()
	b.run(1)
	b.cast(s, "Meditate", 0)
	b.run(1)
	effects := b.replicator.catchUp(b.replicator.tracks[s.entity].current[owner]).Effects
	focus := effects[len(effects)-1]
	assert.Positive(t, focus.Magnitudes[0])
	assert.Equal(t, focus.Magnitudes[0], focus.Values.Of[0])
}

package predict_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

// hideAndKill returns the messages of the ticks in which the foe leaves the view and dies unseen.
func (r *rig) hideAndKill() mailbox {
	r.peer.Hide(r.foe)
	hidden := r.serve()
	r.apply("Slay", r.foe, r.foe)
	return slices.Concat(hidden, r.serve())
}

func TestADeathOutOfViewIsToldIfAStallHidesTheAbsence(t *testing.T) {
	r := newRig(t)
	r.deliver(slices.Concat(r.hideAndKill(), r.serve(r.foe))...)
	assert.Empty(t, r.heard(gas.EntityRemoved))
	require.Len(t, r.heard(gas.Died), 1)
	assert.True(t, r.heard(gas.Died)[0].Resumed)
	r.run(40)
	assert.Len(t, r.heard(gas.Died), 1)
	assert.Len(t, r.heard(gas.Respawned), 1)
}

func TestADeathOutOfViewIsNotToldOfAnEntityThatIsAddedAgain(t *testing.T) {
	r := newRig(t)
	r.deliver(r.hideAndKill()...)
	r.step(r.foe)
	assert.Len(t, r.heard(gas.EntityRemoved), 1)
	assert.True(t, r.View().Entity(r.foe).Dead())
	assert.Empty(t, r.heard(gas.Died))
}

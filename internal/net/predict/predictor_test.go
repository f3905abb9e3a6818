package predict_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/predict"
)

func TestAnEffectsSourceComesIntoViewLater(t *testing.T) {
	for _, carrierShown := range []bool{true, false} { // the effect comes in changes, or in a snapshot
		for _, wait := range []int{0, 1, 9, 10, 35} {
			r := newRig(t)
			carrier, source := r.foe, r.spawn(9)
			if !carrierShown {
				carrier = r.spawn(7)
			}
			r.apply("Poison", carrier, source)
			r.step(carrier)
			r.run(wait)

			require.False(t, r.View().Entity(source).Exists())
			before, kept := r.View().Entity(carrier).Effect("Poison")
			require.True(t, kept)
			assert.Equal(t, uuid.Nil, before.GUID, "a hidden source's GUID is not sent")

			r.step(source)
			got, _ := r.Confirmed().Entity(carrier).Effect("Poison")
			want, _ := r.world.Entity(carrier).Effect("Poison")
			assert.Equal(t, want, got)
			assert.Equal(t, before.ID, got.ID)
			assert.True(t, r.View().Entity(got.Source).Exists())
			assert.Len(t, r.heard(gas.EffectAdded), 1)
			assert.Len(t, r.heard(gas.CueStarted), 1)
			assert.Empty(t, r.heard(gas.EffectRemoved))
			assert.Empty(t, r.audit())
		}
	}
}

func TestAHiddenEntityStopsItsLoopsAndResumesThemOnReturn(t *testing.T) {
	r := newRig(t)
	r.apply("Poison", r.foe, r.hero)
	r.step()
	r.events = nil
	r.peer.Hide(r.foe)
	r.step()
	r.step(r.foe)
	var kinds []gas.EventKind
	for _, ev := range r.events {
		kinds = append(kinds, ev.Kind)
	}
	require.Equal(t, []gas.EventKind{gas.CueStopped, gas.EffectRemoved, gas.EntityRemoved, gas.EntityAdded, gas.EffectAdded, gas.CueStarted}, kinds)
	assert.True(t, r.events[4].Resumed)
}

func TestAnInhibitedEffectsLoopIsSilent(t *testing.T) {
	r := newRig(t)
	r.apply("Poison", r.foe, r.hero)
	r.step()
	r.apply("Cure", r.foe, r.foe)
	r.step()
	assert.Len(t, r.heard(gas.CueStopped), 1)
	r.run(6)
	assert.Len(t, r.heard(gas.CueStarted), 2)
}

func TestNothingIsToldBetweenASnapshotAndItsChanges(t *testing.T) {
	r := newRig(t)
	r.events = nil
	third := r.spawn(9)
	messages := r.serve(third)
	require.Len(t, messages, 2)
	r.deliver(messages[0])
	assert.Equal(t, attributes.FromInt(100), r.View().Entity(third).Current("Health"), "Mirror's spawn can read it")
	assert.Empty(t, r.events)
	r.deliver(messages[1])
	assert.Len(t, r.heard(gas.EntityAdded), 1)
}

func TestRequestsThatCannotBeMade(t *testing.T) {
	r := newRig(t)
	_, err := r.Activate(r.foe, "Wave", gas.Target{})
	assert.ErrorContains(t, err, "does not own entity")
	_, err = r.Activate(r.hero, "Fly", gas.Target{})
	assert.ErrorContains(t, err, "Fly")
	_, err = r.Stop(r.hero, "Fly")
	assert.ErrorContains(t, err, "Fly")
	_, err = r.Activate(r.hero, "Zap", gas.Target{Entity: 99})
	assert.ErrorIs(t, err, gas.BadTarget)
	_, err = r.Activate(r.hero, "Leech", gas.Target{})
	assert.ErrorIs(t, err, gas.NotAllowed)
	_, err = r.Stop(r.hero, "Beam")
	assert.ErrorIs(t, err, gas.NotActive)
	assert.Error(t, r.Move(r.foe, at(1), gas.Vec{}))
	assert.Error(t, r.Move(r.hero, at(50_001), gas.Vec{}))
	assert.Zero(t, r.Pending())
}

func TestPendingRequestsAreBounded(t *testing.T) {
	r := newRig(t)
	guids := map[uuid.UUID]bool{}
	for range 64 {
		guids[r.cast("Wave")] = true
	}
	_, err := r.Activate(r.hero, "Wave", gas.Target{})
	require.ErrorIs(t, err, gas.QueueFull)
	r.run(5)
	for _, verdict := range r.heard(gas.Accepted) {
		require.True(t, guids[verdict.GUID])
		delete(guids, verdict.GUID)
	}
	assert.Empty(t, guids)
	assert.Len(t, r.heard(gas.CueConfirmed), 64)
}

func TestAnUnpredictedStartCanBeStoppedBeforeItShows(t *testing.T) {
	r := newRig(t)
	r.cast("Secret")
	assert.Empty(t, slices.Collect(r.View().Entity(r.hero).Running()))
	_, err := r.Stop(r.hero, "Secret")
	require.NoError(t, err)
	r.run(5)
	assert.Len(t, r.heard(gas.Accepted), 2)
	assert.Empty(t, slices.Collect(r.world.Entity(r.hero).Running()))
}

func TestFlushKeepsWhatItCouldNotSend(t *testing.T) {
	r := newRig(t)
	r.cast("Wave")
	r.cast("Wave")
	r.cast("Wave")
	full, room := errors.New("full"), 1
	var sent []string
	send := func(body []byte) error {
		if len(sent) == room {
			return full
		}
		sent = append(sent, string(body))
		return nil
	}
	require.ErrorIs(t, r.Flush(send), full)
	room = 9
	require.NoError(t, r.Flush(send))
	require.NoError(t, r.Flush(send))
	assert.Len(t, sent, 3)
	assert.Len(t, slices.Compact(sent), 3)
}

func TestAMoveHoldsUntilTheServerMovesTheEntity(t *testing.T) {
	r := newRig(t)
	hero := r.View().Entity(r.hero)
	require.NoError(t, r.Move(r.hero, at(1), gas.Vec{}))
	r.run(10)
	assert.Equal(t, at(1), hero.Position())
	require.NoError(t, r.world.Teleport(r.hero, at(-4), gas.Vec{}))
	r.step()
	assert.Equal(t, at(-4), hero.Position())

	r.cast("Leap")
	require.NoError(t, r.Move(r.hero, at(9), gas.Vec{}))
	assert.Equal(t, at(-4), hero.Position(), "walking is ignored during a dash")
	r.run(10)
	assert.Equal(t, at(-1), hero.Position())
}

func TestTheViewNeverGoesBack(t *testing.T) {
	r := newRig(t)
	tick := r.View().Tick()
	r.Update(0)
	assert.Equal(t, tick, r.View().Tick())
}

func TestMessagesOutOfTurn(t *testing.T) {
	r := newRig(t)
	snapshot := r.received[slices.IndexFunc(r.received, func(m message) bool { return m.id == idSnapshot })].body
	assert.ErrorContains(t, r.Snapshot(snapshot), "has passed")
	assert.ErrorContains(t, predict.New(r.View().Rules()).Changes([]byte{1}), "before any snapshot")

	// This predictor never made the request that the other's messages answer.
	r.cast("Wave")
	r.run(5)
	other := predict.New(r.View().Rules())
	require.NoError(t, other.Snapshot(snapshot))
	var err error
	for _, m := range r.received {
		if m.id == idChanges && err == nil {
			err = other.Changes(m.body)
		}
	}
	assert.ErrorContains(t, err, "names no pending request")
}

func TestAnAuditNamesTheDifference(t *testing.T) {
	r, other := newRig(t), newRig(t)
	other.apply("Ward", other.foe, other.foe)
	require.Empty(t, r.audit())
	require.Empty(t, other.audit())
	body := other.received[len(other.received)-1].body
	difference, err := r.Audit(body)
	require.NoError(t, err)
	assert.Contains(t, difference, "entity 2")
	r.run(5)
	_, err = r.Audit(body)
	assert.ErrorContains(t, err, "it is of tick")
}

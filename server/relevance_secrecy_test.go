package server_test

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
)

var unseen = ruleset.Replication{Relevance: ruleset.Hidden}

// If two runs differ only in a secret and give the same bytes, then no encoding of it was sent.
func TestTheBytesDoNotDependOnAHiddenEntity(t *testing.T) {
	play := func(settings ruleset.Replication, secret int) []byte {
		m := newMoor(t)
		m.NoAudits = false
		w := m.join("Red")
		friend := m.add(gas.Spawn{Unit: "Scout", Position: onMoor(0, 9)}, ruleset.Replication{})
		spy := m.add(gas.Spawn{Unit: "Scout", Position: onMoor(20+float64(secret), 3), Login: uuid.UUID{byte(secret), 7}}, settings)
		text := string(rune('a' + secret))
		beaconText.Set(spy, text)
		m.must(spy.Call(beaconFlash.With(text)))
		m.apply([]string{1: "Wound", 2: "Rot"}[secret], spy.ID())
		m.walk(spy, 30, float64(secret))
		m.activate(spy, "Smoke", gas.Target{})
		m.activate(spy, "Leech", gas.Target{Entity: w.Self().ID()})
		m.activate(friend, "Leech", gas.Target{Entity: spy.ID()})
		m.activate(friend, "Curse", gas.Target{Entity: spy.ID()})
		m.run(3 * time.Second)
		require.EqualValues(t, 923, w.health(w.Self().ID()), "what it does to the seen is sent")
		return slices.Concat(w.batches...)
	}
	assert.True(t, bytes.Equal(play(unseen, 1), play(unseen, 2)))
	assert.False(t, bytes.Equal(play(ruleset.Replication{}, 1), play(ruleset.Replication{}, 2)), "the comparison can fail")
}

func TestOnlyThoseWhoSeeAnEntityAreSentItsBytes(t *testing.T) {
	m := newMoor(t)
	mate, enemy := m.join("Red"), m.join("Blue")
	login := uuid.MustParse("c0ffee11-2233-4455-6677-8899aabbccdd")
	spy := m.add(gas.Spawn{Unit: "Scout", Team: "Red", Position: onMoor(123.25, 0), Login: login}, ruleset.Replication{Team: ruleset.OnlyTeam})
	beaconText.Set(spy, "password")
	m.must(spy.Call(beaconFlash.With("signal fire")))
	m.activate(spy, "Leech", gas.Target{Entity: enemy.Self().ID()})
	m.run(time.Second)
	for name, secret := range map[string][]byte{
		"position": binary.LittleEndian.AppendUint32(nil, math.Float32bits(123.25)),
		"prefix":   login[:6], "property": []byte("password"), "call": []byte("signal fire"),
	} {
		assert.True(t, bytes.Contains(slices.Concat(mate.batches...), secret), name)
		assert.False(t, bytes.Contains(slices.Concat(enemy.batches...), secret), name)
	}
}

func TestAGameplayEventDoesNotTellWhatAHiddenEntityLost(t *testing.T) {
	m := newMoor(t)
	mate, enemy := m.join("Red"), m.join("Blue")
	leech := m.add(gas.Spawn{Unit: "Scout"}, ruleset.Replication{})
	spy := m.add(gas.Spawn{Unit: "Ghost", Team: "Red"}, ruleset.Replication{Team: ruleset.OnlyTeam})
	m.activate(leech, "Leech", gas.Target{Entity: spy.ID()})
	m.run(moorScan)
	told, untold := mate.heard(gas.Signal, leech.ID()), enemy.heard(gas.Signal, leech.ID())
	require.Len(t, told, 1)
	require.Len(t, untold, 1)
	assert.EqualValues(t, 77, told[0].Value.Int())
	assert.Zero(t, untold[0].Value)
	assert.Zero(t, untold[0].Other)
}

func TestAHiddenArchersArrowShowsOnlyOnceItIsNear(t *testing.T) {
	m := newMoor(t, func(config *server.Config) { config.Game.Replication["Hero"] = withinTen })
	m.NoAudits = false
	w := m.join("Red")
	var first []gas.Object
	w.OnFrame = func() {
		if len(first) == 0 {
			first = slices.Collect(w.Confirmed().Objects())
		}
	}
	archer := m.add(gas.Spawn{Unit: "Scout", Position: onMoor(30, 0)}, unseen)
	launch := m.World().Tick()
	m.activate(archer, "Shoot", gas.Target{Direction: onMoor(-1, 0)})
	m.run(4 * time.Second)
	require.Len(t, first, 1)
	assert.InDelta(t, 9, first[0].Position.X.Float64(), 1)
	assert.Zero(t, first[0].GUID)
	assert.GreaterOrEqual(t, first[0].Start, launch+40, "its age would tell where it came from")
	assert.EqualValues(t, 990, w.health(w.Self().ID()))
	assert.Empty(t, slices.Collect(w.View().Objects()))
}

func TestAHiddenEntityIsNoTarget(t *testing.T) {
	m := newMoor(t)
	w := m.join("Red")
	spy := m.add(gas.Spawn{Unit: "Ghost"}, unseen)
	w.SetPrediction(false) // or it would not even ask
	m.run(tick)
	_, err := w.Activate("Cut", gas.Target{Entity: spy.ID()})
	m.must(err)
	m.run(moorScan)
	assert.Equal(t, map[gas.Reason]int{gas.BadTarget: 1}, w.Tally.Refused)
}

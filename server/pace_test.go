package server_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

func withBandwidth(bytes int) func(*server.Config) {
	return func(config *server.Config) { config.Game.Bandwidth = bytes }
}

// herd adds entities that all move, and change a property of that size, in each tick.
func (m *moor) herd(unit string, size int, settings ...ruleset.Replication) (herd []*server.Object) {
	for _, s := range settings {
		herd = append(herd, m.add(gas.Spawn{Unit: unit}, s))
	}
	m.eachTick = func() {
		now := m.World().Tick()
		for _, o := range herd {
			beaconText.Set(o, fmt.Sprintf("%0*d", size, now))
			m.must(m.World().Move(o.ID(), onMoor(float64(now)/4, 1), gas.Vec{}))
		}
	}
	return herd
}

// updates counts the state messages of each object.
func (m *moor) updates(w *walker) map[gas.EntityID]int {
	counts := map[gas.EntityID]int{}
	for _, body := range w.sent(mirrorproto.IDEntityState) {
		var state mirrorproto.EntityState
		m.must(state.Decode(body))
		counts[gas.EntityID(state.NetID)]++
	}
	return counts
}

// level reports whether a client has an entity's present position and property.
func (m *moor) level(w *walker, o *server.Object) (position, property bool) {
	return w.View().Entity(o.ID()).Position() == o.Position(), beaconText.Get(w.Object(o.ID())) == beaconText.Get(o)
}

func (m *moor) requireLevel(w *walker, objects ...*server.Object) {
	m.t.Helper()
	for _, o := range objects {
		position, property := m.level(w, o)
		require.True(m.t, position && property, "entity %d: position %v, property %v", o.ID(), position, property)
	}
}

func TestUpdateEveryMergesChanges(t *testing.T) {
	for _, unit := range []string{"Scout", "Ghost"} {
		m := newMoor(t)
		w := m.join("Red")
		herd := m.herd(unit, 4, ruleset.Replication{}, ruleset.Replication{UpdateEvery: 10})
		places := map[gas.Vec]bool{}
		w.OnFrame = func() { places[w.View().Entity(herd[1].ID()).Position()] = true }
		m.run(5 * time.Second)
		assert.Equal(t, 100, m.updates(w)[herd[0].ID()])
		assert.InDelta(t, 10, m.updates(w)[herd[1].ID()], 1)
		assert.InDelta(t, 11, len(places), 1)
		m.eachTick = nil
		m.run(12 * tick)
		m.requireLevel(w, herd...)
	}
}

func TestTheBudgetHoldsUnderManyTimesItsDemand(t *testing.T) {
	const budget = 3000
	for name, c := range map[string]struct {
		unit        string
		count, size int
	}{"transforms": {"Scout", 40, 8}, "patches": {"Ghost", 40, 8}, "updates larger than a tick's share": {"Scout", 4, 400}} {
		t.Run(name, func(t *testing.T) {
			m := newMoor(t, withBandwidth(budget))
			m.ExpectDelays() // a patch that is always behind is never seen to be right
			w := m.join("Red")
			herd := m.herd(c.unit, c.size, make([]ruleset.Replication, c.count)...)
			m.run(time.Second)
			w.batches = nil
			var totals []int
			for range 120 {
				m.run(tick)
				totals = append(totals, len(slices.Concat(w.batches...)))
			}
			for _, seconds := range []int{1, 2, 5} {
				for i := 20 * seconds; i < len(totals); i++ {
					require.InDelta(t, seconds*budget, totals[i]-totals[i-20*seconds], float64(c.size+60), "to within one update")
				}
			}
			for _, o := range herd {
				assert.InDelta(t, m.updates(w)[herd[0].ID()], m.updates(w)[o.ID()], 2, "equals share alike")
				assert.Less(t, m.updates(w)[o.ID()], 120/4, "the demand is several times the budget")
			}
			m.eachTick = nil
			m.run(time.Second)
			m.requireLevel(w, herd...)
		})
	}
}

func TestPrioritySharesOutTheBudget(t *testing.T) {
	m := newMoor(t, withBandwidth(3000))
	m.ExpectDelays()
	w := m.join("Red")
	settings := make([]ruleset.Replication, 30)
	settings[0].Priority, settings[1].Priority = 4*attributes.One, attributes.One/10
	herd := m.herd("Scout", 8, settings...)
	m.must(herd[3].SetOwner(w.player))
	m.run(time.Second)
	w.batches = nil
	m.run(30 * time.Second)
	counts := m.updates(w)
	usual := float64(counts[herd[2].ID()])
	assert.InEpsilon(t, 4*usual, counts[herd[0].ID()], 0.3)
	assert.InDelta(t, usual/10, counts[herd[1].ID()], 1)
	assert.Positive(t, counts[herd[1].ID()])
	assert.Equal(t, 600, counts[herd[3].ID()], "what it owns never waits")
}

func TestNothingStarvesWhenCallsAloneExceedTheBudget(t *testing.T) {
	m := newMoor(t, withBandwidth(2000))
	m.ExpectDelays()
	w := m.join("Red")
	herd := m.herd("Scout", 40, make([]ruleset.Replication, 10)...)
	move := m.eachTick
	m.eachTick = func() {
		move()
		m.must(herd[0].Call(beaconFlash.With(strings.Repeat("!", 200))))
	}
	m.run(time.Second)
	w.batches = nil
	m.run(10 * time.Second)
	assert.Len(t, w.sent(mirrorproto.IDRPC), 200)
	assert.InEpsilon(t, 10*2000/4, len(slices.Concat(w.sent(mirrorproto.IDEntityState)...)), 0.2, "a quarter of the budget is theirs")
	for _, o := range herd {
		assert.GreaterOrEqual(t, m.updates(w)[o.ID()], 7)
	}
}

func TestAVerdictComesAtOnceWithWhatItTouched(t *testing.T) {
	m := newMoor(t, withBandwidth(1000))
	m.ExpectDelays()
	w, other := m.join("Red"), m.join("Red")
	target := m.add(gas.Spawn{Unit: "Ghost"}, ruleset.Replication{UpdateEvery: 1000})
	m.apply("Brand", target.ID())
	m.herd("Scout", 40, make([]ruleset.Replication, 20)...)
	m.must(m.World().RemoveEffect(target.ID(), "Brand"))
	m.run(time.Second)
	require.True(t, w.View().Entity(target.ID()).HasTag("Branded"), "its removal waits")

	branded, hear := true, w.OnEvent
	w.OnEvent = func(ev gas.Event) {
		if hear(ev); ev.Kind == gas.Accepted {
			branded = w.Confirmed().Entity(target.ID()).HasTag("Branded")
		}
	}
	_, err := w.Activate("Cut", gas.Target{Entity: target.ID()})
	m.must(err)
	m.run(time.Second)
	require.Equal(t, 1, w.Tally.Accepted)
	assert.LessOrEqual(t, w.Tally.Verdicts[0], 3*tick)
	assert.False(t, branded)
	assert.Len(t, w.heard(gas.AttributeChanged, target.ID()), 1, "its Health does not flicker")
	assert.Zero(t, w.Tally.Corrections)
	assert.True(t, other.View().Entity(target.ID()).HasTag("Branded"), "for others it still waits")
	assert.EqualValues(t, 990, other.health(target.ID()), "though the hit itself is an event")
}

func TestACuredPoisonStopsTickingHoweverRareTheUpdates(t *testing.T) {
	m := newMoor(t)
	w := m.join("Red")
	victim := m.add(gas.Spawn{Unit: "Ghost"}, ruleset.Replication{UpdateEvery: 1000})
	m.apply("Rot", victim.ID())
	m.run(1200 * time.Millisecond)
	m.must(m.World().RemoveEffect(victim.ID(), "Rot"))
	m.run(3 * time.Second)
	assert.Len(t, w.heard(gas.CuePlayed, victim.ID()), 2)
	assert.EqualValues(t, 998, w.health(victim.ID()))
}

func TestMovementAndPropertiesSwitchOffAndOnAgain(t *testing.T) {
	for _, unit := range []string{"Scout", "Ghost"} {
		for _, off := range []ruleset.Replication{{NoMovement: true}, {NoProperties: true}, {NoMovement: true, NoProperties: true}} {
			t.Run(fmt.Sprintf("%s movement %v properties %v", unit, !off.NoMovement, !off.NoProperties), func(t *testing.T) {
				m := newMoor(t)
				w := m.join("Red")
				o := m.add(gas.Spawn{Unit: unit}, ruleset.Replication{})
				m.apply("Brand", o.ID())
				m.run(tick)
				m.must(o.SetReplication(off))
				m.run(tick)
				m.must(m.World().RemoveEffect(o.ID(), "Brand"))
				beaconText.Set(o, "changed")
				for _, x := range []float64{1, 2} {
					m.walk(o, x, 0)
					position, property := m.level(w, o)
					assert.Equal(t, !off.NoMovement, position)
					assert.Equal(t, !off.NoProperties, property)
					assert.Equal(t, off.NoProperties, w.View().Entity(o.ID()).HasTag("Branded"))
				}
				m.must(m.World().Teleport(o.ID(), onMoor(7, 7), gas.Vec{}))
				m.run(2 * tick)
				assert.Equal(t, onMoor(7, 7), w.View().Entity(o.ID()).Position(), "a teleport is always sent")
				m.walk(o, 8, 7)

				m.must(o.SetReplication(ruleset.Replication{}))
				m.run(2 * tick)
				m.requireLevel(w, o)
				assert.False(t, w.View().Entity(o.ID()).HasTag("Branded"))
			})
		}
	}
}

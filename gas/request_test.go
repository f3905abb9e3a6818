package gas_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

const counter = `abilities: {Count: {effects: [Count]}, Slow: {cooldown: 4 ticks}}`

func TestStampsNeverDecreaseAndAreAtMostASecondAhead(t *testing.T) {
	h := play(t, counter)
	h.at(10)
	for _, stamp := range []gas.Tick{2, 15, 12, 9000} {
		r := h.request("Count")
		r.Tick = h.zero + stamp
		h.send(r)
	}
	h.through(60).happened(gas.Accepted, "Count", 10, 15, 15, 40)
}

func TestTheRequestQueueIsBounded(t *testing.T) {
	h := play(t, counter)
	var last uuid.UUID
	for range core.MaxQueued + 3 {
		r := h.request("Count")
		r.Tick += 5
		last = h.send(r)
	}
	h.through(0).expect(gas.QueueFull, last)
	h.through(5).is(alice, "Stat", 100+core.MaxQueued)
	require.Len(t, h.verdicts, core.MaxQueued+3)
}

func TestARepeatedGUIDDoesNothingTwice(t *testing.T) {
	h := play(t, counter)
	r := h.request("Count")
	r.Tick += 2
	for range 5 {
		h.send(r)
		h.send(r)
		h.step()
	}
	h.is(alice, "Stat", 101)
	require.Len(t, h.verdicts, 1)
}

func TestDespawnAnswersWhatWaits(t *testing.T) {
	h := play(t, counter)
	h.cast("Slow")
	buffered := h.send(h.request("Slow"))
	later := h.request("Count")
	later.Tick += 20
	queued := h.send(later)
	h.step()
	h.expect(waiting, buffered)
	fresh := h.send(h.request("Count"))
	h.ok(h.Despawn(alice))
	h.send(h.request("Count"))
	h.through(30)
	for _, guid := range []uuid.UUID{buffered, queued, fresh} {
		h.expect(gas.NotAllowed, guid)
	}
	h.happened(gas.Refused, "", 2, 2, 2, 2)
}

func TestALoginStartsTheGUIDs(t *testing.T) {
	h := play(t, counter)
	id, err := h.Spawn(gas.Spawn{Unit: "Hero", Login: uuid.MustParse("01234567-89ab-4def-8123-456789abcdef")})
	h.ok(err)
	guid := h.activate(id, "Count", gas.Target{})
	h.step()
	h.expect(gas.NotGranted, guid)
	require.Equal(t, "01234567-89ab-8def-8123-800000000001", guid.String())
}

func TestAClientSuppliesOnlyDeclaredInputsWithinBounds(t *testing.T) {
	h := play(t, `
abilities: {Charge: {inputs: {Hold: {min: 1, max: 3}}, effects: [Gain, SetMana]}}
effects: {Gain: {modifiers: [{attribute: Stat, add: caller.Hold}]}}`)
	r := h.request("Charge")
	values, err := engine(h.World).ValuesOf(map[string]attributes.Value{"Hold": num(500), "Magnitude": num(500)})
	h.ok(err)
	r.Values = values
	h.send(r)
	h.send(h.request("Charge"))
	h.step()
	h.is(alice, "Stat", 104)
	h.is(alice, "Mana", 100)
}

func TestOnlyTheServerStopsAnUncancellableAbility(t *testing.T) {
	h := play(t, `abilities: {Rage: {kind: channel, cancellable: false}}`)
	h.cast("Rage")
	r := h.request("Rage")
	r.Stop = true
	guid := h.send(r)
	h.step()
	h.expect(gas.NotAllowed, guid)
	h.stop("Rage", gas.OK)
	h.ended("Rage", 2, gas.Cancelled)
}

func (h *harness) claim(x, z float64) {
	h.send(h.placed("Count", vec(x, z), h.Tick()))
	h.step()
}

func TestClaimedPositionsAreBoundedBySpeedAndWalls(t *testing.T) {
	h := play(t, wall+counter)
	h.at(60).claim(1, 0)
	h.standsAt(alice, 1, 0)
	h.at(150).claim(-90, 0)
	h.standsAt(alice, -4.5, 0) // a second's walk at most, with a tenth of grace
	h.at(180).claim(0, 0)
	h.at(210).claim(0, 5)
	h.standsAt(alice, 0, 2.45)
}

func TestAClaimFromBeforeATeleportIsVoid(t *testing.T) {
	h := play(t, counter)
	h.at(30).ok(h.Teleport(alice, vec(2, 2), gas.Vec{}))
	h.claim(0, 1)
	h.standsAt(alice, 2, 2)
}

func TestAChangeOfSpeedIsNotBackdated(t *testing.T) {
	h := play(t, counter+`
effects:
  Sprint: {duration: 9 ticks, modifiers: [{attribute: Speed, add: 25}]}
  Root: {duration: 2s, modifiers: [{attribute: Speed, override: 0}]}`)
	h.at(60).apply(alice, "Sprint")
	h.claim(90, 0)
	h.standsAt(alice, 5.5+1.1, 0)
	h.at(100).apply(alice, "Root")
	h.at(163).claim(90, 0)
	h.standsAt(alice, 6.6+0.55+1.25, 0) // with the quarter second that a slow leaves it
}

func TestACheaterGainsNothing(t *testing.T) {
	const ticks, cooldown, tolerance, rewind = 900, 10, 3, 15
	h := play(t, `
walls: [{box: [8, 4, 0.1], at: [0, 0, 3]}]
abilities:
  Poke: {cooldown: 10 ticks, tolerance: 3 ticks, target: {kind: entity, range: 4, lineOfSight: true}, effects: [Count]}
  Swing: {effects: [{effect: Count, shape: {sphere: 4}}]}
  Tap: {cooldown: 10 ticks, tolerance: 3 ticks}`)
	rules, random := h.View().Rules(), rand.New(rand.NewPCG(1, 2))
	trail := []gas.Vec{h.Entity(bob).Position()}
	var walked attributes.Value
	var goal gas.Vec
	for tick := range ticks {
		if tick%20 == 0 {
			goal = vec(random.Float64()*16-8, random.Float64()*16-4)
		}
		trail = append(trail, vec(math.Abs(float64(tick%200)-100)/10-5, 5))
		h.ok(h.Move(bob, trail[len(trail)-1], gas.Vec{}))
		h.send(h.placed([]string{"Poke", "Swing"}[tick%2], goal, gas.Tick(random.IntN(tick+1))))
		h.send(h.request("Tap"))
		from := h.Entity(alice).Position()
		h.step()

		at := h.Entity(alice).Position()
		walked += at.Sub(from).Len()
		require.True(t, rules.LineOfSight(from, at), "walked through the wall at tick %d", tick)
		require.LessOrEqual(t, walked, num(5.5*float64(tick+1)/30), "outran its speed at tick %d", tick)
		if len(h.story(gas.EffectApplied)) > 0 {
			// A request that waited in the input buffer runs before this tick's claim.
			fair := slices.ContainsFunc(trail[max(len(trail)-1-rewind, 0):], func(was gas.Vec) bool {
				reaches := func(p gas.Vec) bool { return was.Sub(p).Len() <= num(4.5) && rules.LineOfSight(p, was) }
				return reaches(at) || reaches(from)
			})
			require.True(t, fair, "an unfair hit at tick %d", tick)
		}
	}
	for _, ability := range []string{"Poke", "Tap"} {
		for n, ev := range h.events(gas.Accepted, ability) {
			require.GreaterOrEqual(t, int(ev.Tick), n*cooldown-tolerance)
		}
	}
	reasons := map[gas.Reason]int{}
	for _, ev := range h.verdicts {
		if ev.Name == "Poke" {
			reasons[ev.Reason]++
		}
	}
	for _, reason := range []gas.Reason{gas.OK, gas.OutOfRange, gas.NoLineOfSight} {
		require.Positive(t, reasons[reason], "the run never met %s", reason.String())
	}
	require.Len(t, h.through(ticks+10).verdicts, 2*ticks)
}

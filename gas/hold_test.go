package gas_test

import (
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// holding plays a game whose Bow takes 30 Health for each second held, so 1 for each tick.
func holding(t *testing.T, hold, more string) *harness {
	return play(t, `
abilities:
  Bow: {hold: `+hold+`, target: {kind: entity, range: 6}, cost: {Mana: 10}, effects: [Pierce], `+more+`}
effects: {Pierce: {modifiers: [{attribute: Health, add: -ceil(held * 30)}]}}`)
}

func (h *harness) release(target gas.Target, want gas.Reason) {
	h.t.Helper()
	guid, err := h.Release(alice, "Bow", target)
	h.do(err)
	h.expect(want, guid)
}

// letGo only queues a client's stop of Bow, aimed at bob.
func (h *harness) letGo(kind core.StopKind, after gas.Tick) uuid.UUID {
	r := h.request("Bow")
	r.Stop, r.StopKind, r.After = true, kind, after
	if !r.Aims() {
		r.Target = core.Target{}
	}
	return h.send(r)
}

func TestAHoldCommitsAtItsReleaseWithThatAim(t *testing.T) {
	h := holding(t, "2s", "")
	h.try("Bow", gas.Target{}, gas.OK)
	require.True(t, slices.Collect(h.Entity(alice).Running())[0].Holding)
	h.through(19).is(alice, "Mana", 100)
	h.release(atBob, gas.OK)
	h.is(bob, "Health", 80)
	h.is(alice, "Mana", 90)
	h.ended("Bow", 20, gas.OK)
	h.release(atBob, gas.NotActive)
}

func TestAHoldThatFailsAtItsReleaseOrIsCalledOffIsFree(t *testing.T) {
	h := holding(t, "2s", "cooldown: 9s")
	far := h.spawn("Hero", "blue", 0, 9)
	h.setUp()
	h.cast("Bow")
	h.release(gas.Target{Entity: far}, gas.OK)
	h.ended("Bow", 1, gas.OutOfRange)
	h.cast("Bow")
	_, err := h.Cancel(alice, "Bow")
	h.do(err)
	h.through(99).is(alice, "Mana", 100)
	h.cast("Bow")
}

func TestAHoldOutlivesTheTargetOfItsPress(t *testing.T) {
	h := holding(t, "2s", "")
	other := h.spawn("Hero", "blue", 0, 3)
	h.setUp()
	h.cast("Bow")
	h.apply(bob, "Kill")
	h.release(gas.Target{Entity: other}, gas.OK)
	h.is(other, "Health", 98)
}

func TestAHoldAtItsMax(t *testing.T) {
	h := holding(t, "{max: source.Power / 10}", "")
	h.try("Bow", gas.Target{}, gas.OK)
	h.letGo(core.Turn, 0)
	h.through(99).ended("Bow", 30, gas.OK)
	h.is(bob, "Health", 70)

	h = holding(t, "{max: 1s, atMax: wait}", "")
	h.cast("Bow")
	h.through(99).is(bob, "Health", 100)
	h.stop("Bow", gas.OK)
	h.is(bob, "Health", 70)
}

func TestATapWaitsForTheMin(t *testing.T) {
	for _, atMax := range []string{"release", "wait"} {
		h := holding(t, "{max: 2s, min: 10 ticks, atMax: "+atMax+"}", "")
		h.cast("Bow")
		h.release(atBob, gas.OK)
		h.release(gas.Target{}, gas.NotActive)
		h.through(99).ended("Bow", 10, gas.OK)
		h.is(bob, "Health", 90)
	}
}

func TestAClientCannotGainTimeHeld(t *testing.T) {
	for after, held := range map[gas.Tick]int{0: 5, 5: 5, 20: 20, 1000: 30} {
		h := holding(t, "1s", "")
		press := h.request("Bow")
		press.Tick-- // as if it were late
		press.Values.Put(core.CallerValue{Name: engine(h.World).Rules.Held, Value: num(9)})
		h.send(press)
		h.through(4).letGo(core.Release, after)
		h.through(99).ended("Bow", held, gas.OK)
		h.is(bob, "Health", float64(100-held))
	}
}

func TestAReleaseGivesTheInputs(t *testing.T) {
	h := play(t, "abilities: {Bow: {hold: 1s, inputs: {Spin: {min: 0, max: 5}}, effects: [{effect: SetStat, magnitude: caller.Spin}]}}")
	h.cast("Bow")
	r, err := engine(h.World).NewRequest("Bow", &core.Aim{Stop: true, StopKind: core.Release, Inputs: map[string]attributes.Value{"Spin": num(9)}})
	h.ok(err)
	r.Activation, r.Tick = core.Activation{Entity: alice, Seq: 1}, h.Tick()+1
	h.send(r)
	h.through(1).is(alice, "Stat", 5)
}

func TestAReleaseWaitsBehindItsBufferedPress(t *testing.T) {
	h := holding(t, "{max: 1s, min: 2 ticks}", "cooldown: 10 ticks, tolerance: 0")
	h.cast("Bow")
	h.stop("Bow", gas.OK)
	press := h.through(8).send(h.request("Bow"))
	release := h.through(9).letGo(core.Release, 0)
	h.through(30).expect(gas.OK, press)
	h.expect(gas.OK, release)
	h.happened(gas.EffectApplied, "Pierce", 2, 14)
}

func TestAnUncancellableHoldCanOnlyBeReleased(t *testing.T) {
	h := holding(t, "1s", "cancellable: false, castTime: 10 ticks")
	h.cast("Bow")
	calledOff, released, again := h.letGo(core.CallOff, 0), h.letGo(core.PlainStop, 0), h.letGo(core.Release, 0)
	h.through(30).expect(gas.NotAllowed, calledOff)
	h.expect(gas.OK, released)
	h.expect(gas.NotActive, again)
	h.happened(gas.EffectApplied, "Pierce", 11)
	h.is(bob, "Health", 99)
}

func TestAChannelAfterAHoldCountsFromTheRelease(t *testing.T) {
	h := holding(t, "1s", "kind: channel, duration: held * 2, pulse: {period: 5 ticks, effects: [Count]}")
	h.cast("Bow")
	h.at(6).stop("Bow", gas.OK)
	h.through(60).happened(gas.EffectApplied, "Count", 11, 16)
	h.ended("Bow", 18, gas.OK)
}

func TestHeldReachesObjectsAndIsOtherwiseZero(t *testing.T) {
	h := play(t, `
abilities:
  Bow: {hold: 1s, target: direction, effects: [{projectile: Arrow}]}
  Snap: {target: direction, effects: [{projectile: Arrow}]}
projectiles: {Arrow: {speed: 30 + 30 * held, range: 5 + 10 * held, onHit: [{effect: SetStat, magnitude: 7 + held}]}}`)
	h.cast("Bow")
	h.at(15).stop("Bow", gas.OK)
	require.Equal(t, num(45), h.object().Speed)
	h.through(30).is(bob, "Stat", 7.5)
	h.cast("Snap")
	h.through(60).is(bob, "Stat", 7)
}

const swings = `
abilities:
  Swing: {target: entity, recovery: 10 ticks, blocks: Move, ownedTags: State.Busy, interruptedBy: Effects, effects: [Kill]}
  Roll: {tags: Move}
  Drink: {require: {none: State.Busy}}
  Beam: {kind: channel, duration: 1s, recovery: 10 ticks, effects: [{effect: Wet, tied: true}], onFinish: [Count]}`

func TestARecoveryKeepsTagsAndBlocks(t *testing.T) {
	h := play(t, swings)
	h.cast("Swing")
	require.True(t, h.Entity(bob).Dead())
	require.True(t, slices.Collect(h.Entity(alice).Running())[0].Recovering)
	h.refuse("Roll", gas.Blocked)
	h.refuse("Drink", gas.SourceTags)
	stop := h.request("Swing")
	stop.Stop, stop.Target = true, core.Target{}
	guid := h.send(stop)
	h.through(30).expect(gas.NotActive, guid)
	h.ended("Swing", 10, gas.OK)

	h = play(t, swings)
	h.cast("Swing")
	h.apply(alice, "Stun")
	h.ended("Swing", 1, gas.Cancelled)
}

func TestARequestWaitsForTheEndOfARecovery(t *testing.T) {
	for _, ability := range []string{"Roll", "Drink"} {
		h := play(t, swings)
		h.cast("Swing")
		h.at(5).send(h.request(ability))
		h.through(30).happened(gas.AbilityActivated, ability, 10)
	}
}

func TestAStoppedChannelStillRecovers(t *testing.T) {
	h := play(t, swings)
	h.cast("Beam")
	h.at(5).stop("Beam", gas.OK)
	require.False(t, h.Entity(alice).HasTag("State.Wet"))
	h.through(60).ended("Beam", 15, gas.OK)
	h.is(alice, "Stat", 100)
}

func TestAConditionOnTheAimOrTheTimeHeldWaitsForTheRelease(t *testing.T) {
	for _, condition := range []string{"held >= 0.5", "target.Health > 0 && held >= 0.5", "target.Stat > 100"} {
		h := holding(t, "1s", "require: '"+condition+"'")
		h.try("Bow", gas.Target{}, gas.OK)
		h.release(atBob, gas.OK)
		h.is(alice, "Mana", 100)
		h.apply(bob, "Count")
		h.try("Bow", gas.Target{}, gas.OK)
		h.at(18).release(atBob, gas.OK)
		h.is(bob, "Health", 85)
	}
}

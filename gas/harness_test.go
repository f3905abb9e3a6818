package gas_test

import (
	"math"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// common is joined to each test's game. A second is 30 ticks.
const common = `
version: 1
teams: [red, blue]
speedAttribute: Speed
death: {attribute: Health, restore: [Health, Mana]}
attributes:
  Health: {min: 0, max: HealthMax}
  HealthMax:
  Mana: {min: 0}
  Speed: {min: 0}
  Power:
  Stat:
units:
  Hero:
    attributes: {Health: 100, HealthMax: 100, Mana: 100, Speed: 5, Power: 10, Stat: 100}
effects:
  SetHealth: {modifiers: [{attribute: Health, override: caller.Magnitude}]}
  SetHealthMax: {modifiers: [{attribute: HealthMax, override: caller.Magnitude}]}
  SetMana: {modifiers: [{attribute: Mana, override: caller.Magnitude}]}
  SetPower: {modifiers: [{attribute: Power, override: caller.Magnitude}]}
  SetStat: {modifiers: [{attribute: Stat, override: caller.Magnitude}]}
  Hit: {modifiers: [{attribute: Health, add: -10}]}
  Kill: {modifiers: [{attribute: Health, add: -1000}]}
  Count: {modifiers: [{attribute: Stat, add: 1}]}
  Stun: {duration: infinite, grants: Effects.Debuff.Stun}
  Wet: {duration: infinite, grants: State.Wet}
---
`

// The entities that play begins with.
const (
	alice gas.EntityID = 1 // red, at the origin, with every ability but the passives
	bob   gas.EntityID = 2 // blue, 5 units ahead of her
)

// harness runs a world. Its verbs queue one input and run one tick, and its
// ticks count from the first verb after the setup.
type harness struct {
	*gas.World
	t        testing.TB
	twin     *gas.World
	zero     gas.Tick
	last     []gas.Event // of the last tick
	log      []gas.Event // since tick 0
	verdicts map[uuid.UUID]gas.Event
	seq      uint64
}

func parse(t testing.TB, yaml string) *gas.Rules {
	t.Helper()
	game, err := ruleset.Parse(yaml)
	require.NoError(t, err)
	return game.Rules
}

func newWorld(t testing.TB, r *gas.Rules, seed uint64, x gas.Extensions) *gas.World {
	t.Helper()
	w, err := gas.NewWorld(r, seed, x)
	require.NoError(t, err)
	return w
}

func engine(w *gas.World) *core.World { return (*core.Sealed)(w).Open() }

func newHarness(t testing.TB, r *gas.Rules, seed uint64, x gas.Extensions) *harness {
	t.Helper()
	return &harness{World: newWorld(t, r, seed, x), twin: newWorld(t, r, 0, x), t: t, verdicts: map[uuid.UUID]gas.Event{}}
}

func play(t testing.TB, yaml string) *harness {
	t.Helper()
	return playWith(t, parse(t, common+yaml), 1, gas.Extensions{})
}

func playWith(t testing.TB, r *gas.Rules, seed uint64, x gas.Extensions) *harness {
	t.Helper()
	h := newHarness(t, r, seed, x)
	h.spawn("Hero", "red", 0, 0)
	h.spawn("Hero", "blue", 0, 5)
	for _, a := range engine(h.World).Rules.Abilities {
		if info, _ := r.Ability(a.Name); info.Kind != gas.Passive {
			h.ok(h.Grant(alice, a.Name, 1))
		}
	}
	h.setUp()
	return h
}

// step also runs the tick on a restored copy, so that state which Save misses shows up in every test.
func (h *harness) step() {
	saved, err := h.Save()
	h.ok(err)
	h.ok(h.twin.Restore(saved))
	h.Step()
	h.twin.Step()
	h.last = h.AppendEvents(nil)
	if other := h.twin.AppendEvents(nil); !slices.Equal(h.last, other) {
		require.Equal(h.t, h.last, other, "events of the restored world at tick %d", h.now())
	}
	if checksum(h.t, h.World) != checksum(h.t, h.twin) {
		h.t.Fatalf("the restored world differs after tick %d", h.now())
	}
	for _, ev := range h.last {
		ev.Tick -= h.zero
		h.log = append(h.log, ev)
		if (ev.Kind == gas.Accepted || ev.Kind == gas.Refused) && ev.GUID != uuid.Nil {
			if first, twice := h.verdicts[ev.GUID]; twice {
				h.t.Fatalf("two verdicts for one GUID: %+v and %+v", first, ev)
			}
			h.verdicts[ev.GUID] = ev
		}
	}
}

func checksum(t testing.TB, w *gas.World) uint64 {
	sum, err := w.Checksum()
	require.NoError(t, err)
	return sum
}

func (h *harness) ok(err error) {
	if err != nil {
		h.t.Helper()
		h.t.Fatal(err)
	}
}

func (h *harness) do(err error) {
	h.t.Helper()
	h.ok(err)
	h.step()
}

// setUp runs what is queued, and makes the next tick 0.
func (h *harness) setUp() {
	h.step()
	h.zero, h.log = h.Tick()+1, nil
}

func (h *harness) now() int { return int(h.Tick() - h.zero) }

// through runs up to and including a tick.
func (h *harness) through(tick int) *harness {
	h.t.Helper()
	require.LessOrEqual(h.t, h.now(), tick, "that tick has passed")
	for h.now() < tick {
		h.step()
	}
	return h
}

// at makes the next verb land on a tick.
func (h *harness) at(tick int) *harness {
	h.t.Helper()
	return h.through(tick - 1)
}

func (h *harness) spawn(unit, team string, x, z float64) gas.EntityID {
	h.t.Helper()
	id, err := h.Spawn(gas.Spawn{Unit: unit, Team: team, Position: vec(x, z)})
	h.ok(err)
	return id
}

// set is part of the setup.
func (h *harness) set(id gas.EntityID, attribute string, v float64) {
	h.t.Helper()
	h.write(id, attribute, v)
	h.zero, h.log = h.Tick()+1, nil
}

func (h *harness) write(id gas.EntityID, attribute string, v float64) {
	h.t.Helper()
	h.do(h.Apply(gas.Application{Effect: "Set" + attribute, Target: id, Values: map[string]attributes.Value{"Magnitude": num(v)}}))
}

func (h *harness) apply(target gas.EntityID, effects ...string) {
	h.t.Helper()
	h.applyFrom(0, target, effects...)
}

func (h *harness) applyFrom(source, target gas.EntityID, effects ...string) {
	h.t.Helper()
	require.Equal(h.t, gas.OK.String(), h.offer(source, target, effects...).String())
}

// offer applies effects that may be refused, and returns the reason of the first refusal.
func (h *harness) offer(source, target gas.EntityID, effects ...string) gas.Reason {
	h.t.Helper()
	for _, effect := range effects {
		h.ok(h.Apply(gas.Application{Effect: effect, Source: source, Target: target}))
	}
	h.step()
	if i := slices.IndexFunc(h.last, func(ev gas.Event) bool { return ev.Kind == gas.EffectRefused }); i >= 0 {
		return h.last[i].Reason
	}
	return gas.OK
}

func (h *harness) remove(id gas.EntityID, effect string) {
	h.t.Helper()
	h.do(h.RemoveEffect(id, effect))
}

// activate only queues.
func (h *harness) activate(id gas.EntityID, ability string, target gas.Target) uuid.UUID {
	h.t.Helper()
	guid, err := h.Activate(id, ability, target)
	h.ok(err)
	return guid
}

// waiting stands for no verdict yet.
const waiting gas.Reason = 200

func (h *harness) verdict(guid uuid.UUID) gas.Reason {
	if ev, ok := h.verdicts[guid]; ok {
		return ev.Reason
	}
	return waiting
}

func (h *harness) expect(want gas.Reason, guid uuid.UUID) {
	h.t.Helper()
	require.Equal(h.t, want.String(), h.verdict(guid).String(), "verdict at tick %d", h.now())
}

// try has alice use an ability, and checks the answer.
func (h *harness) try(ability string, target gas.Target, want gas.Reason) uuid.UUID {
	h.t.Helper()
	guid := h.activate(alice, ability, target)
	h.step()
	h.expect(want, guid)
	return guid
}

// cast and refuse aim at bob, whatever kind of target the ability takes.
func (h *harness) cast(ability string) {
	h.t.Helper()
	h.try(ability, atBob, gas.OK)
}

func (h *harness) refuse(ability string, want gas.Reason) {
	h.t.Helper()
	h.try(ability, atBob, want)
}

var atBob = gas.Target{Entity: bob, Point: vec(0, 5), Direction: vec(0, 1)}

func (h *harness) stop(ability string, want gas.Reason) {
	h.t.Helper()
	guid, err := h.Stop(alice, ability)
	h.do(err)
	h.expect(want, guid)
}

// request returns alice's next request as a client would send it, for the next tick.
func (h *harness) request(ability string) core.Request {
	h.t.Helper()
	r, err := engine(h.World).NewRequest(ability, &core.Aim{Entity: bob, Point: core.Vec(atBob.Point), Direction: core.Vec(atBob.Direction)})
	h.ok(err)
	h.seq++
	r.Activation, r.Tick = core.Activation{Entity: alice, Seq: h.seq}, h.Tick()+1
	return r
}

// placed is request with a claimed position.
func (h *harness) placed(ability string, position gas.Vec, seen gas.Tick) core.Request {
	r := h.request(ability)
	r.Placed, r.Pose.Position, r.Seen, r.Warps = true, core.Vec(position), seen, engine(h.World).Entity(alice).Warps
	return r
}

// send only queues.
func (h *harness) send(r core.Request) uuid.UUID {
	engine(h.World).Queue(&core.Input{Kind: core.InputRequest, Subject: r.Entity, Request: r})
	return engine(h.World).GUID(r.Activation)
}

func (h *harness) is(id gas.EntityID, attribute string, want float64) {
	h.t.Helper()
	require.Equal(h.t, num(want).String(), h.Entity(id).Current(attribute).String(), "%s of entity %d at tick %d", attribute, id, h.now())
}

func (h *harness) baseIs(id gas.EntityID, attribute string, want float64) {
	h.t.Helper()
	require.Equal(h.t, num(want).String(), h.Entity(id).Base(attribute).String(), "base %s at tick %d", attribute, h.now())
}

func (h *harness) standsAt(id gas.EntityID, x, z float64) {
	h.t.Helper()
	at := h.Entity(id).Position()
	require.Less(h.t, at.Sub(vec(x, z)).Len(), num(0.002), "entity %d is at %v at tick %d", id, at, h.now())
}

// stacks lists the stack count of each instance of an effect.
func (h *harness) stacks(id gas.EntityID, effect string) (counts []int) {
	for fx := range h.Entity(id).Effects() {
		if fx.Name == effect {
			counts = append(counts, fx.Stacks)
		}
	}
	return counts
}

// events lists the logged events of a kind, with that name unless it is empty.
func (h *harness) events(kind gas.EventKind, name string) (list []gas.Event) {
	for _, ev := range h.log {
		if ev.Kind == kind && (name == "" || ev.Name == name) {
			list = append(list, ev)
		}
	}
	return list
}

// happened checks the ticks of all such events.
func (h *harness) happened(kind gas.EventKind, name string, want ...int) {
	h.t.Helper()
	var ticks []int
	for _, ev := range h.events(kind, name) {
		ticks = append(ticks, int(ev.Tick))
	}
	require.Equal(h.t, want, ticks, "ticks of %v %s", kind, name)
}

// whom lists the entities that such events happened to.
func (h *harness) whom(kind gas.EventKind, name string) (ids []gas.EntityID) {
	for _, ev := range h.events(kind, name) {
		ids = append(ids, ev.Entity)
	}
	return ids
}

// ended checks an ability's only end.
func (h *harness) ended(ability string, tick int, reason gas.Reason) {
	h.t.Helper()
	h.happened(gas.AbilityEnded, ability, tick)
	require.Equal(h.t, reason.String(), h.events(gas.AbilityEnded, ability)[0].Reason.String())
}

// story lists the last tick's events of some kinds.
func (h *harness) story(kinds ...gas.EventKind) (lines []string) {
	for _, ev := range h.last {
		if slices.Contains(kinds, ev.Kind) {
			lines = append(lines, ev.Kind.String()+" "+ev.Name)
		}
	}
	return lines
}

func num(f float64) attributes.Value { return attributes.Value(math.Round(f * attributes.Scale)) }
func vec(x, z float64) gas.Vec       { return gas.Vec{X: num(x), Z: num(z)} }

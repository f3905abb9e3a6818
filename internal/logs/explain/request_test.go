package explain

import (
	"testing"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

func TestEachRefusalSaysWhichCheckFailedAndByHowMuch(t *testing.T) {
	const zap = "abilities: {A: {target: entity, effects: Hit}}"
	playScenes(t, []scene{
		{"not granted", zap, after(func(r *room) { r.do(r.Revoke(ada, "A")) }), "NotGranted", lines("Ada does not have A")},
		{"server only", "abilities: {A: {serverOnly: true}}", nil, "NotAllowed", lines("A may only be started by the server")},
		{"triggered", "abilities: {A: {trigger: {event: Event.Kill}}}", nil, "NotAllowed", lines("A is started by its trigger, not by a client")},
		{"passive", "abilities: {A: {kind: passive}}", after(func(r *room) { r.do(r.Grant(ada, "A", 1)) }), "NotAllowed", lines("A is a passive, which nobody starts or stops")},
		{"uncancellable", "abilities: {A: {castTime: 1s, cancellable: false}}", with(stop), "NotAllowed", lines("A is not cancellable")},
		{"left", zap, func(r *room) uuid.UUID {
			defer func() { r.do(r.Despawn(ada)) }()
			return r.cast("A", ahead(9))
		}, "NotAllowed", lines("Ada left, or passed to another connection, while it waited")},
		{"not active", "abilities: {A: {castTime: 1s}}", with(stop), "NotActive", lines("Ada asked for a stop to A", "A was not running, so there was nothing to stop")},
		{"already active", "abilities: {A: {castTime: 1s}}", after(casting("A")), "AlreadyActive", lines("A had been running for 33 ms, with 967 ms left")},
		{"blocked", "abilities: {A: {tags: Spell.Fire}, B: {kind: toggle, blocks: Spell}}", after(casting("B")), "Blocked", lines("B had been running for 33 ms, and blocks Spell")},
		{"forbidden tag", "abilities: {A: {require: {none: Debuff}}}", after(applying(ada, "Stun")), "SourceTags", lines("Ada had Debuff from Bo's Stun, with 1.967 s left")},
		{"tag of an ability", "abilities: {A: {require: {none: Busy}}, B: {kind: toggle, ownedTags: Busy}}", after(casting("B")), "SourceTags", lines("Ada had Busy from running B")},
		{"missing tag", "abilities: {A: {require: {all: Debuff}}}", nil, "SourceTags", lines("Ada lacked Debuff")},
		{"dead", zap, after(applying(ada, "Kill")), "SourceTags", lines("Ada was dead")},
		{"cooldown", "abilities: {A: {cooldown: 10 ticks}}", after(casting("A")), "Cooldown",
			lines("Cooldown.A had 300 ms (9 ticks) left; it may run 33 ms early and wait 167 ms in the input buffer")},
		{"charges", "abilities: {A: {charges: {max: 1, refill: 2s}}}", after(casting("A")), "NoCharges",
			lines("it had 0 of 1 charge, and the next had 1.967 s (59 ticks) left; it may run 33 ms early and wait 167 ms in the input buffer")},
		{"cost", "abilities: {A: {cost: {Mana: source.Power * 2}}}", nil, "Cost", lines("needs 20 Mana and had 12.5", "cost: source.Power * 2 = 10 * 2 = 20")},
		{"cost in what it lacks", "abilities: {A: {cost: {Rage: 1}}}", nil, "Cost", lines("it costs Rage, which Ada does not have at all")},
		{"cost with no value", "abilities: {A: {cost: {Mana: caller.Magnitude}}}", nil, "Cost", lines("its cost needs a caller value that was not supplied")},
		{"cooldown that divides by zero", "abilities: {A: {cooldown: 2 / source.Rage}}", nil, "DividedByZero",
			lines("a formula: 2 / source.Rage * 30 = 2 / 0 * 30 divides by 0", "source.Rage = 0, as Ada has no such attribute")},
		{"effect that divides by zero", "abilities: {A: {effects: Odd}}\neffects: {Odd: {modifiers: [{attribute: Health, add: 2 / target.Rage}]}}", nil, "",
			lines("Ada refused Odd: DividedByZero", "add Health: 2 / target.Rage = 2 / 0 divides by 0")},
		{"stale", zap, func(r *room) uuid.UUID { return r.run(90).cast("A", ahead(-70)) }, "Stale", lines("it arrived 2.333 s late, when its moment had passed")},
		{"held up", "abilities: {A: {cooldown: 10 ticks}}", func(r *room) uuid.UUID {
			r.run(30).cast("A", ahead(-10))
			return r.cast("A")
		}, "", lines("it would be refused as Cooldown, but waits, since a request before it ran late", "accepted")},
		{"no target", zap, aiming(core.Aim{}), "BadTarget", lines("it needs a target, and named none")},
		{"hidden target", zap, func(r *room) uuid.UUID {
			return r.cast("A", func(q *core.Request) {
				r.recorder.Note(record.Note{Kind: record.Unseen, Entity: ada, Request: *q})
				q.Target.Entities[0] = 0
			})
		}, "BadTarget", lines("the client named Bo, but a target that is hidden from a client counts as none")},
		{"gone target", zap, aiming(core.Aim{Entity: 9}), "BadTarget", lines("entity 9 was not in the room")},
		{"dead target", zap, after(applying(bo, "Kill")), "BadTarget", lines("Bo was dead")},
		{"wrong team", "abilities: {A: {target: {kind: entity, team: [self, ally]}}}", nil, "BadTarget", lines("Bo is an enemy, and it takes only the caster and allies")},
		{"twice", "abilities: {A: {target: {kind: entities, max: 2}}}", aiming(core.Aim{Entities: []gas.EntityID{bo, bo}}), "BadTarget", lines("Bo was named twice")},
		{"too many", "abilities: {A: {target: {kind: entities, max: 2}}}", aiming(core.Aim{Entities: []gas.EntityID{bo, ada, 3}}), "BadTarget", lines("it named 3 targets, and takes at most 2")},
		{"no direction", "abilities: {A: {target: direction}}", aiming(core.Aim{}), "BadTarget", lines("the direction was zero")},
		{"range", "abilities: {A: {target: {kind: entity, range: 10}}}", after(func(r *room) { r.put(bo, 0, 11.3) }), "OutOfRange",
			lines("Bo was 0.8 beyond a range of 10", "from (0, 0, 0) to the edge of Bo, at (0, 0, 11.3), is 10.8")},
		{"range of a point", "abilities: {A: {target: {kind: point, range: 4}}}", nil, "OutOfRange", lines("the point was 1 beyond a range of 4")},
		{"wall", "abilities: {A: {target: {kind: entity, lineOfSight: true}}}", after(func(r *room) { r.put(bo, 6, 0) }), "NoLineOfSight",
			lines("Bo was behind wall 1 (the box at (3, 0, 0))")},
		{"target's tags", "abilities: {A: {target: {kind: entity, require: {none: Debuff.Stun}}}}", after(applying(bo, "Stun")), "TargetTags",
			lines("Bo had Debuff.Stun from Bo's Stun, with 1.967 s left")},
		{"declined", "abilities: {A: {custom: Never}}", nil, "Declined", lines("the Check of the Go ability Never said no")},
		{"replaced", "abilities: {A: {cooldown: 6 ticks}}", func(r *room) uuid.UUID {
			r.cast("A")
			return before(casting("A"))(r)
		}, "Replaced", lines("it went into the input buffer", "a newer request, for A, took the one place in the input buffer")},
		{"called off", "abilities: {A: {cooldown: 6 ticks}}", func(r *room) uuid.UUID {
			r.cast("A")
			return before(casting("A", stop))(r)
		}, "Replaced", lines("a request to stop called it off while it waited in the input buffer")},
		{"queue full", zap, after(func(r *room) {
			for range core.MaxQueued {
				r.send("A", atBo, ahead(5))
			}
		}), "QueueFull", lines("64 requests of Ada were already waiting, which is the most")},
	})
}

func placedAtHeight(y float64) func(*core.Request) {
	return func(r *core.Request) {
		placed(0, 0, 0)(r)
		r.Pose.Position.Y = num(y)
	}
}

func TestTimesAndPlacesAreTold(t *testing.T) {
	const reach = "abilities: {A: {target: {kind: entity, range: 6}}}"
	playScenes(t, []scene{
		{"early", reach, with(ahead(3)), "", lines("Ada asked for A at Bo", "it asked for tick 34 and arrived 100 ms (3 ticks) early", "it waited 100 ms (3 ticks) in the queue for its tick")},
		{"late", reach, with(ahead(-3)), "", lines("it asked for tick 28 and arrived 100 ms (3 ticks) late", "accepted")},
		{"too early", reach, with(ahead(90)), "", lines("it is brought forward, since a request may be at most 1 s ahead", "it waited 1 s (30 ticks) in the queue for its tick")},
		{"behind another", reach, after(casting("A", ahead(9))), "", lines("it is queued behind an earlier request for tick 40")},
		{"buffered", "abilities: {A: {cooldown: 5 ticks}}", after(casting("A")), "",
			lines("it went into the input buffer", "it left the input buffer after 100 ms (3 ticks), and was checked again", "accepted", "started Cooldown.A for 167 ms (5 ticks), until tick 41")},
		{"claim", reach, with(placed(0, 1, 0)), "", lines("Ada claimed to stand at (0, 0, 1), which the server took")},
		{"claim too far", reach, with(placed(0, -9, 0)), "OutOfRange", lines("Ada claimed to stand at (0, 0, -9), 9 from (0, 0, 0), but could have walked only 5.5, so (0, 0, -5.5) counts")},
		{"claim through a wall", reach, with(placed(5, 0, 0)), "", lines("Ada claimed to stand at (5, 0, 0), but the way from (0, 0, 0) passes wall 1 (the box at (3, 0, 0)), so (2, 0, 0) counts")},
		{"claim against a wall", reach, with(placed(2.2, 0, 0)), "", lines("Ada claimed to stand at (2.2, 0, 0), which the server took as (2, 0, 0)")},
		{"claim too high", reach, with(placedAtHeight(9)), "", lines("Ada claimed to stand at (0, 9, 0), but could have jumped only to a height of 2.3")},
		{"claim too low", reach, with(placedAtHeight(-9)), "", lines("Ada claimed to stand at (0, -9, 0), but the ground is at a height of 0, so (0, 0, 0) counts")},
		{"stale claim", reach, func(r *room) uuid.UUID { return r.put(ada, 0, 2).cast("A", placed(0, 0, 0)) }, "",
			lines("Ada claimed to stand at (0, 0, 0), but the server had moved it since, so (0, 0, 2) counts")},
		{"rewind", reach, func(r *room) uuid.UUID {
			return r.do(r.Move(bo, gas.Vec(vec(0, 9)), gas.Vec{})).cast("A", placed(0, 0, 20))
		}, "", lines("others were rewound 500 ms (15 ticks), to where they stood at tick 17; the client saw tick 12, but maxRewind is 500 ms",
			"from (0, 0, 0) to the edge of Bo, rewound to (0, 0, 5) from (0, 0, 9), is 4.5, within a range of 6")},
		{"by the server", reach, func(r *room) uuid.UUID { return must(r.Activate(ada, "A", gas.Target{Entity: bo})) }, "",
			lines("the server asked, on behalf of Ada, for A at Bo", "accepted")},
		{"input", "abilities: {A: {inputs: {Heat: {min: 1, max: 3}}, cost: {Mana: caller.Heat}}}", aiming(core.Aim{Inputs: map[string]core.Value{"Heat": num(9)}}), "",
			lines("caller.Heat = 9, which is clamped to between 1 and 3", "cost: caller.Heat = 3", "Ada's Mana 12.5 -> 9.5 (-3)")},
	})
}

func TestAnAbilityThatDoesNotFinishSaysWhatEndedIt(t *testing.T) {
	const cast = `abilities:
  A: {castTime: 1s, tags: Spell, ownedTags: Casting, require: {none: Casting}, interruptedBy: Debuff, target: {kind: entity, range: 6}}
  B: {cancels: Spell}`
	playScenes(t, []scene{
		{"fails at its end", cast, before(func(r *room) { r.put(bo, 0, 8) }), "",
			lines("began to cast for 1 s (30 ticks), with the tags Casting", "the cast failed at its end: OutOfRange", "Bo was 1.5 beyond a range of 6", "ended: OutOfRange")},
		{"interrupted", cast, before(applying(ada, "Stun")), "", lines("interrupted: Ada had Debuff from Bo's Stun, with 2 s left")},
		{"cancelled", cast, before(casting("B")), "", lines("cancelled by B")},
		{"stopped", cast, before(casting("A", stop)), "", lines("stopped by a request")},
		{"died", cast, before(applying(ada, "Kill")), "", lines("cancelled: Ada died")},
		{"left", cast, before(func(r *room) { r.do(r.Despawn(ada)) }), "", lines("cancelled: Ada left")},
		{"revoked", cast, before(func(r *room) { r.do(r.Revoke(ada, "A")) }), "", lines("ended: Ada lost the ability, or has it at another level")},
		{"pulse unpaid", "abilities: {A: {kind: toggle, pulse: {period: 1s, cost: {Mana: 10}}}}", nil, "",
			lines("pulse 1", "Ada's Mana 12.5 -> 2.5 (-10)", "pulse 2", "a pulse failed: Cost", "needs 10 Mana and had 2.5")},
		{"channel loses its target", "abilities: {A: {kind: channel, duration: 1s, target: entity, onFinish: Hit}}", before(applying(bo, "Kill")), "",
			lines("ended: its target died or left")},
	})
}

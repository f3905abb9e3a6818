package explain

import (
	"testing"

	"github.com/google/uuid"
)

// casts is a game in which A applies the effect E to its target.
func casts(effects string) string {
	return "abilities: {A: {target: entity, effects: E}}\neffects:\n  " + effects
}

func harms(formula string) string {
	return casts("E: {modifiers: [{attribute: Health, add: '" + formula + "'}]}")
}

func TestEachKindOfNumberIsTraced(t *testing.T) {
	const buffs = `
  Might: {duration: 9s, stacking: {by: target, limit: 5}, modifiers: [{attribute: Power, add: 5}]}
  Fury: {duration: 9s, modifiers: [{attribute: Power, multiply: 3}]}`
	playScenes(t, []scene{
		{"modifiers", harms("-(source.Power - target.Power) / 2") + buffs, after(applying(ada, "Might", "Might", "Fury")), "", lines(
			"add Health: -(source.Power - target.Power) / 2 = -(50 - 10) / 2 = -20", "source.Power = 50, Ada's current value", "base 10",
			"add 10 from Bo's Might (5 with 2 stacks)", "multiply 3 from Bo's Fury", "these give 60, but its maximum is 50",
			"target.Power = 10, Bo's base", "Bo's Health 100 -> 80 (-20)")},
		{"levels", harms("-byLevel(1, 2, 3) * level"), after(func(r *room) { r.do(r.Grant(ada, "A", 2)) }), "",
			lines("applied E to Bo at level 2", "add Health: -byLevel(1, 2, 3) * level = -2 * 2 = -4", "byLevel(1, 2, 3) = 2, at level 2")},
		{"tags", harms(`target.has("Debuff") && !(source.Rage > 1) ? -min(30, target.Health) : -1`), after(applying(bo, "Stun")), "", lines(
			`add Health: target.has("Debuff") && !(1 < source.Rage) ? -min(30, target.Health) : -1 = 1 && !(1 < 0) ? -min(30, 100) : -1 = -30`,
			`target.has("Debuff") = 1, from Bo's Stun, with 1.967 s left`, "source.Rage = 0, as Ada has no such attribute")},
		{"roll", harms("-random(4, source.Power - 6)"), nil, "", lines("the roll from 4 to 4 was 4")},
		{"calculation", harms(`-calculation("Luck")`), nil, "", lines(`calculation("Luck") = 7, from Go code`)},
		{"caller value", "abilities: {A: {target: entity, effects: [{effect: E, magnitude: source.Power + 1}]}}\neffects: {E: {modifiers: [{attribute: Health, add: -caller.Magnitude}]}}",
			nil, "", lines("caller.Magnitude: source.Power + 1 = 10 + 1 = 11", "add Health: -caller.Magnitude = -11")},
		{"capture", `abilities: {A: {target: direction, effects: [{projectile: P}]}}
projectiles: {P: {speed: 10, range: 9, onHit: E}}
effects:
  E: {modifiers: [{attribute: Health, add: -source.Power}]}` + buffs, before(applying(ada, "Fury")), "",
			lines("captured source.Power = 10, Ada's base", "source.Power = 10, as captured at tick 31 when P was made", "Bo's Health 100 -> 90 (-10)")},
		{"live", casts("E: {duration: 1s, period: 1s, modifiers: [{attribute: Health, add: -source.Power, capture: live}]}" + buffs), before(applying(ada, "Fury")), "",
			lines("a live magnitude changed", "add Health: -source.Power = -30", "execution 1", "Bo's Health 100 -> 70 (-30)", "expired")},
		{"critical", casts("E: {critical: {chance: 0.9999, multiplier: 2}, modifiers: [{attribute: Health, add: -10}]}"), nil, "",
			lines("critical multiplier: 2", "add Health: -10 * 2 for the critical hit = -20")},
		{"stacks", casts("E: {duration: 1s, period: 1s, stacking: {by: source, limit: 3, expiry: dropOne}, modifiers: [{attribute: Health, add: -2}]}"), after(casting("A")), "",
			lines("stacks 1 -> 2, of at most 3", "add Health: -2 with 2 stacks = -4", "its time ran out, and it goes on with 1 stack until tick 92", "execution 2", "expired")},
		{"shield", harms("-30") + "\n  Ward: {duration: 9s, shield: {attribute: Health, amount: 12}}", after(applying(bo, "Ward")), "",
			lines("Bo's Ward absorbed 12, and has 0 left", "Bo's Health 100 -> 82 (-18)")},
		{"clamp and death", harms("-130"), nil, "", lines("Bo's Health 100 -> 0 (-100), not -30: its minimum is 0", "Bo died")},
		{"falling maximum", casts("E: {duration: 1s, modifiers: [{attribute: HealthMax, add: -40}]}"), nil, "",
			lines("Bo's current HealthMax 100 -> 60 (-40)", "Bo's Health 100 -> 60 (-40), not 100: its maximum is HealthMax, 60", "expired", "Bo's current HealthMax 60 -> 100 (+40)")},
		{"lifesteal", casts("E: {lifesteal: {attribute: Health, share: 25%}, modifiers: [{attribute: Health, add: -20}]}"), after(applying(ada, "Hit")), "",
			lines("lifesteal: 25% of the 20 that Bo lost", "Ada's Health 90 -> 95 (+5)")},
		{"shorter cooldown", "abilities: {A: {cooldown: 3s, effects: E}}\neffects: {E: {cooldowns: [{tag: Cooldown, reduce: 1s}]}}", nil, "", lines("Cooldown.A: 3 s -> 2 s left")},
		{"after expiry", casts("E: {duration: 1s, onExpire: F}\n  F: {modifiers: [{attribute: Health, add: -source.Power}]}"), nil, "",
			lines("expired", "applied F to Bo", "add Health: -source.Power = -10", "Bo's Health 100 -> 90 (-10)")},
	})
}

func TestARefusedEffectSaysWhy(t *testing.T) {
	playScenes(t, []scene{
		{"dead", "abilities: {A: {target: entity, effects: E}}\neffects: {E: {duration: 1s, onExpire: [Kill], keepOnDeath: true}}", before(applying(bo, "Kill")), "",
			lines("Bo refused Kill: BadTarget", "Bo was dead")},
		{"immune", casts("E: {tags: Curse.Weak}\n  Holy: {duration: infinite, immunity: {effects: Curse}}"), after(applying(bo, "Holy")), "",
			lines("Bo refused E: Immune", "Bo was immune to Curse through Bo's Holy")},
		{"immune to its source", casts("E: {tags: Curse}\n  Holy: {duration: infinite, immunity: {sources: Debuff}}"), after(func(r *room) { r.apply(ada, "Stun").apply(bo, "Holy") }), "",
			lines("Bo was immune to sources with Debuff through Bo's Holy")},
		{"require", casts("E: {require: {all: Debuff}}"), nil, "", lines("Bo refused E: TargetTags", "Bo lacked Debuff")},
		{"removeWhen", casts("E: {duration: 1s, removeWhen: {none: Debuff}}"), nil, "", lines("Bo lacked Debuff, which meets its removeWhen")},
		{"chance", casts("E: {chanceToApply: 0.0001}"), nil, "", lines("Bo refused E: Chance", "the roll was 0.1276, and had to be below 0.0001")},
		{"missing value", harms("caller.Magnitude"), nil, "", lines("Bo refused E: MissingValue", "it needs caller.Magnitude, which was not supplied")},
		{"stack limit", casts("E: {duration: 1s, stacking: {by: target, limit: 1, atLimit: refuse}}"), after(casting("A")), "",
			lines("Bo refused E: StackLimit", "Bo already had 1 stack of it, which is the limit, with 967 ms left")},
		{"filter", "abilities: {A: {target: entity, effects: [{effect: Hit, require: {all: Debuff}}]}}", nil, "", lines("no Hit for Bo, who lacked Debuff")},
	})
}

func TestALastingEffectSaysHowItWent(t *testing.T) {
	const lasting = "E: {duration: 4s, tags: Curse}"
	playScenes(t, []scene{
		{"dispelled", casts(lasting + "\n  Cure: {dispels: Curse}"), before(applying(bo, "Cure")), "", lines("dispelled by Bo's Cure")},
		{"by the server", casts(lasting), before(func(r *room) { r.do(r.RemoveEffect(bo, "E")) }), "", lines("removed by the server")},
		{"death", casts(lasting), before(applying(bo, "Kill")), "", lines("it went when Bo died")},
		{"departure", casts(lasting), before(func(r *room) { r.do(r.Despawn(bo)) }), "", lines("it went when Bo left")},
		{"removeWhen", casts("E: {duration: 4s, removeWhen: {all: Debuff}}"), before(applying(bo, "Stun")), "",
			lines("removed: Bo had Debuff from Bo's Stun, with 2 s left, which meets its removeWhen")},
		{"inhibited", casts("E: {duration: 4s, ongoing: {none: Debuff}}"), before(applying(bo, "Stun")), "",
			lines("it is inhibited", "Bo had Debuff from Bo's Stun, with 2 s left", "it is no longer inhibited", "expired")},
		{"taken over", casts("E: {duration: 4s, stacking: {by: target, limit: 2}}"), before(applying(bo, "E")), "", lines("a newer application, by Bo, took over its stack")},
		{"shield", casts("E: {duration: 4s, shield: {attribute: Health, amount: 15}}"), before(applying(bo, "Hit", "Hit")), "",
			lines("it absorbed 10 of Bo's Hit, and has 5 left", "it absorbed 5 of Bo's Hit, and has 0 left", "the shield was used up")},
		{"tied", "abilities: {A: {kind: channel, duration: 1s, effects: [{effect: Stun, tied: true}]}}", nil, "", lines("it went with the ability that it was tied to")},
	})
}

func TestEachMissSaysWhy(t *testing.T) {
	crowd := func(r *room) uuid.UUID {
		r.join("Ally", "red", 0, 1)
		r.join("Next", "blue", 0, 5.1)
		r.join("Wide", "blue", -7, 3)
		r.join("Hidden", "blue", 4.2, 0)
		r.join("Far", "blue", 0, -40)
		r.apply(r.join("Ghost", "blue", 0, 2), "Kill").apply(r.join("Dazed", "blue", 0, 3), "Stun")
		return r.cast("A")
	}
	projectile := func(keys string) string {
		return "abilities: {A: {target: direction, effects: [{projectile: P}]}}\nprojectiles: {P: {range: 9, onHit: Hit, " + keys + "}}"
	}
	playScenes(t, []scene{
		{"shape", "abilities: {A: {effects: [{effect: Hit, shape: {sphere: 6}, limit: 1, require: {none: Debuff}}]}}", crowd, "", lines(
			"a sphere of radius 6 at (0, 0, 0): 1 hit", "Bo was inside, at (0, 0, 5)",
			"Next was inside, but it takes only the nearest 1", "Hidden was inside, but behind wall 1 (the box at (3, 0, 0))",
			"Ally was inside, but is an ally, and it takes only enemies", "Ghost was inside, but was dead",
			"Dazed was inside, but had Debuff from Bo's Stun, with 1.967 s left", "Wide was 1.12 outside, at (-7, 0, 3)")},
		{"cone", "abilities: {A: {target: direction, effects: [{effect: Hit, shape: {cone: {radius: 9, angle: 90}}}]}}", func(r *room) uuid.UUID {
			return r.put(bo, -4, 0).cast("A")
		}, "", lines("Bo was 2.33 outside, at (-4, 0, 0)")},
		{"nobody near", "abilities: {A: {effects: [{effect: Hit, shape: {sphere: 1}}]}}", after(func(r *room) { r.put(bo, 0, 30) }), "",
			lines("nobody that it could take was within 5 of it")},
		{"projectile", projectile("speed: 300, require: {none: Debuff}"), crowd, "", lines(
			"hit Bo at (0, 0, 4.5)", "Next was in its path, but it stops after 1 hit", "Ally was in its path, but is an ally, and it takes only enemies",
			"Ghost was in its path, but was dead", "P ended at (0, 0, 4.5): it had made its last hit")},
		{"closest approach", projectile("speed: 30, radius: 0.2"), after(func(r *room) { r.put(bo, -1.1, 5) }), "",
			lines("Bo was missed by 0.4 at the closest, standing at (-1.1, 0, 5), at tick 37", "P ended at (0, 0, 9): its time or range ran out")},
		{"stopped by a wall", projectile("speed: 30"), func(r *room) uuid.UUID {
			aim := atBo
			aim.Direction = vec(1, 0)
			return r.put(bo, 5, 0).aim("A", aim)
		}, "", lines("Bo was missed by 2.01 at the closest, standing at (5, 0, 0) behind wall 1 (the box at (3, 0, 0))", "P ended at (2.49, 0, 0): it struck wall 1 (the box at (3, 0, 0))")},
		{"area", "abilities: {A: {target: point, effects: [{area: Z}]}}\nareas: {Z: {shape: {sphere: 1}, duration: 2s, period: 1s, onPulse: Hit}}",
			before(func(r *room) { r.run(40).put(bo, 0, 7) }), "", lines("Bo was inside, at (0, 0, 5)", "Bo's Health 100 -> 90 (-10)", "Bo was 0.5 outside, at (0, 0, 7)")},
		{"dash into a wall", "abilities: {A: {target: direction, effects: [{dash: {distance: 5, duration: 1s}, yaw: 90}]}}", nil, "",
			lines("moved Ada by 2, from (0, 0, 0) to (2, 0, 0), over 1 s: 3 short, because of wall 1 (the box at (3, 0, 0))")},
	})
}

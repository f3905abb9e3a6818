package ruleset

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// These are in the order of rules.Kind, rules.TargetKind and rules.TriggerKind.
var (
	abilityKinds = wordForm{"instant", "cast", "channel", "passive", "toggle", "triggered"}
	targetKinds  = wordForm{"self", "entity", "entities", "point", "direction"}
	triggerKinds = []string{"event", "tagGained", "tagLost"}
)

var costs = listForm{of: tableForm{names: identifier, of: magnitude}}

var abilityForm = &record{name: "ability", keys: []key{
	optional("kind", abilityKinds, "The default is cast with castTime, triggered with trigger, and otherwise instant."),
	optional("tags", newTags, "Tags that describe it, for cancels and blocks."),
	optional("ownedTags", newTags, "Tags that the owner has while it runs."),
	optional("cancels", names, "It cancels the running abilities that carry one of these tags."),
	optional("blocks", names, "While it runs, abilities that carry one of these tags cannot start."),
	optional("interruptedBy", names, "It is cancelled when its owner has one of these tags."),
	optional("moveSpeed", numberForm{max: 10 * attributes.One}, "The share of its speed that the owner's motor has while it runs. 0 roots."),
	preset("cancelOnMove", flag, "false", "It ends a walk to a destination as it starts, and is cancelled if the owner's motor then walks."),
	optional("require", requirement, "What the owner must meet."),
	preset("whileDead", flag, "false", "The dead may use it."),
	preset("serverOnly", flag, "false", "Clients may not start it."),
	preset("predict", flag, "true", "The owner's client predicts it."),
	preset("cancellable", flag, "true", "Clients may stop it."),
	optional("cost", costs, "Amounts taken from the owner, by attribute. A list of maps lets one attribute have two lines."),
	optional("cooldown", cooldownForm(), "The wait between uses: a time, or one or more maps of duration and tag."),
	optional("tolerance", tolerance, "How early a request may run. The default is the game's cooldownTolerance."),
	optional("charges", &record{name: "charges", keys: []key{
		required("max", magnitude, "The uses in a full stock."),
		required("refill", timing, "The time for one to return."),
	}}, "A stock of uses that return one at a time."),
	optional("hold", holdForm, "The press starts it, and the release aims and commits it. Formulas read the seconds as held."),
	optional("castTime", timing, "A cast's time before it commits."),
	optional("duration", timing, "A channel's length. With none it runs until it is stopped."),
	optional("recovery", timing, "A time at its end for which it keeps its ownedTags, blocks and moveSpeed."),
	optional("pulse", &record{name: "pulse", keys: []key{
		required("period", duration, "The time between pulses."),
		preset("onStart", flag, "false", "Also pulse at the start."),
		optional("cost", costs, "The cost of each pulse. The ability ends at the first that it cannot pay."),
		optional("effects", actions, "Actions at each pulse."),
	}}, "What a channel, toggle or passive does periodically."),
	optional("target", targetForm, "What a request aims at. The default is self."),
	optional("inputs", tableForm{names: identifier, of: &record{name: "input", keys: []key{
		required("min", anyNumber, "A lower value is raised to this."),
		required("max", anyNumber, "A higher value is lowered to this."),
	}}}, "Caller values that a client may supply, by name."),
	optional("trigger", &record{name: "trigger", oneOf: triggerKinds, orNone: true, keys: []key{
		optional("event", dottedName, "The owner is sent this event."),
		optional("tagGained", dottedName, "The owner gains this tag."),
		optional("tagLost", dottedName, "The owner loses this tag."),
		optional("when", condition, "A formula that must be true. Alone, it fires each time that it becomes true."),
	}}, "What starts a triggered ability."),
	optional("effects", actions, "Actions when it commits."),
	optional("onFinish", actions, "Actions when a channel reaches its full length."),
	optional("custom", dottedName, "The name of the Go ability that runs with it."),
	optional("cue", label, "The cue when it is used."),
	optional("loopCue", label, "The cue that plays while it runs."),
}}

func cooldownForm() form {
	const want = "a duration, or a map with duration and tag"
	tagged := &record{name: "cooldown", keys: []key{
		required("duration", timing, "The wait."),
		optional("tag", newTag, "Abilities that name the same tag share the wait. The default is Cooldown.<Ability>."),
	}}
	entry := &eitherForm{want: want, scalar: oneTiming, mapping: tagged}
	return &eitherForm{want: want, scalar: oneTiming, mapping: tagged, list: &listForm{of: entry, most: rules.MaxLevel}}
}

var targetForm = &record{name: "target", short: "kind", keys: []key{
	required("kind", targetKinds, "What a request carries."),
	optional("range", magnitude, "The furthest distance, to the edge of a body. The default is unlimited."),
	preset("lineOfSight", flag, "false", "No wall may stand in the way."),
	preset("team", relations, "any", "Who may be a target."),
	optional("require", requirement, "What a target must meet. The dead pass only if all names State.Dead."),
	preset("usable", flag, "false", "A target must be a unit with a use, which runs before the ability's own effects."),
	preset("max", oneTo(rules.MaxTargets), "8", "The most entities in one request."),
}}

var effectForm = &record{name: "effect", keys: slices.Concat([]key{
	optional("duration", timing, `How long it lasts, or "infinite". With none it is instant.`),
	optional("period", duration, "The time between executions. With a period, modifiers change base values."),
	preset("executeOnApply", flag, "false", "Also execute when it is applied."),
	preset("afterInhibition", wordForm{"keepPhase", "reset", "executeAndReset"}, "keepPhase",
		"What the period does when the ongoing requirement is met again."),
	preset("keepOnDeath", flag, "false", "Stay on a target that dies."),
	optional("chanceToApply", magnitude, "The chance that it applies, from 0 to 1. The server rolls it."),
	optional("modifiers", listForm{of: modifierForm, most: rules.MaxModifiers}, "Its changes to attributes."),
	optional("tags", newTags, "Tags that describe it, for dispels, immunities and shields."),
	optional("grants", newTags, "Tags that the target owns while it lasts. An instant effect sends them as events."),
	optional("abilities", grants, "Abilities that the target has while it lasts."),
	optional("require", requirement, "What the target must meet when it is applied."),
	optional("ongoing", requirement, "While the target does not meet this, the effect is inhibited."),
	optional("removeWhen", requirement, "It is removed when the target meets this."),
	optional("dispels", names, "It removes the effects that carry or grant one of these tags."),
	optional("immunity", &record{name: "immunity", keys: []key{
		optional("effects", names, "Refuse effects that carry or grant one of these tags."),
		optional("sources", names, "Refuse effects whose source owns one of these tags."),
	}}, "Effects that the target refuses while this one lasts."),
	preset("taunt", flag, "false", "Of its enemies, the target may aim only at the source, and its brain goes for that."),
	preset("stealth", flag, "false", "The target's enemies cannot aim at it, and their clients are not sent it."),
	preset("reveal", flag, "false", "No stealth hides the target."),
	optional("stacking", stackingForm, "How repeated applications combine. With none, each is separate."),
	optional("shield", &record{name: "shield", keys: []key{
		required("attribute", identifier, "The attribute that it protects."),
		required("amount", magnitude, "How much it soaks up."),
		optional("against", names, "Only stop effects that carry one of these tags."),
	}}, "Soak up what effects subtract from an attribute. The effect ends when the shield is used up."),
	optional("critical", &record{name: "critical", keys: []key{
		required("chance", magnitude, "The chance, from 0 to 1."),
		required("multiplier", magnitude, "What the add modifiers are multiplied by."),
		optional("cue", label, "The cue of a critical application."),
	}}, "A chance to multiply its add modifiers."),
	optional("lifesteal", &record{name: "lifesteal", keys: []key{
		required("attribute", identifier, "The source's attribute that gains."),
		required("share", magnitude, "The share that it gains."),
	}}, "Give the source a share of what an execution takes from the first modified attribute."),
	optional("cooldowns", listForm{most: rules.MaxEntries, of: &record{name: "reduction", keys: []key{
		required("tag", dottedName, "The cooldowns and charge refills whose tag matches this one."),
		optional("reduce", timing, "The time taken off."),
		optional("reduceShare", magnitude, "The share of the remaining time taken off."),
	}}}, "Shorten the target's running cooldowns."),
	optional("events", listForm{most: rules.MaxEntries, of: &record{name: "event", short: "event", keys: []key{
		required("event", newTag, "The event's tag."),
		preset("to", wordForm{"target", "source"}, "target", "Who is sent it."),
	}}}, "Events sent at each execution, or at application if it lasts and has no period."),
	optional("onApply", actions, "Actions after an accepted application."),
	optional("onExpire", actions, "Actions when its time runs out."),
	optional("onOverflow", actions, "Actions on an application at the stack limit."),
	optional("cue", label, "The cue when it is applied."),
	optional("periodCue", label, "The cue at each periodic execution."),
	optional("loopCue", label, "The cue that plays while it lasts."),
}, guardKeys("the target"))}

// operations is in the order of attributes.Op.
var operations = []string{"add", "multiply", "divide", "compound", "addFinal", "override"}

var modifierForm = &record{name: "modifier", oneOf: operations, keys: []key{
	required("attribute", identifier, "The attribute that changes."),
	optional("add", magnitude, "Add before scaling."),
	optional("multiply", magnitude, "Scale; these sum, so 1.5 twice gives 2."),
	optional("divide", magnitude, "Scale down; these sum, so 2 twice divides by 3."),
	optional("compound", magnitude, "Scale; these multiply, so 1.5 twice gives 2.25."),
	optional("addFinal", magnitude, "Add after scaling."),
	optional("override", magnitude, "Replace the value."),
	preset("capture", wordForm{"snapshot", "live"}, "snapshot", "Read the formula's attributes once, or follow their changes."),
}}

var stackingForm = &record{name: "stacking", keys: []key{
	required("by", wordForm{"source", "target"}, "One stack for each source, or one on the target."),
	preset("limit", oneTo(rules.MaxStacks), "65535", "The most stacks."),
	preset("duration", wordForm{"refresh", "keep", "extend"}, "refresh", "What a new stack does to the remaining time."),
	preset("period", wordForm{"reset", "keep"}, "reset", "What a new stack does to the period."),
	preset("expiry", wordForm{"clear", "dropOne", "restart"}, "clear", "What happens when the time runs out."),
	preset("atLimit", wordForm{"accept", "refuse"}, "accept", "What happens to an application at the limit."),
}}

var actions = listForm{of: actionForm}

var actionForm = &record{
	name:  "action",
	short: "effect",
	oneOf: slices.Concat([]string{"effect", "projectile", "area", "dash", "knockback", "event", "grant", "revoke", "spawn", "despawn"}, momentKinds),
	keys: slices.Concat([]key{
		optional("effect", dottedName, "Apply this effect."),
		optional("projectile", dottedName, "Launch this projectile."),
		optional("area", dottedName, "Place this area."),
		optional("dash", motionForm, "Move the source along its aim."),
		optional("knockback", motionForm, "Push each recipient away; a negative distance pulls."),
		optional("event", newTag, "Send this event."),
		optional("grant", plainName, "Give this ability for good: at level 1 if it is new, unless there is level or raise."),
		optional("revoke", plainName, "Take this granted ability away."),
		optional("raise", magnitude, "With grant, the levels to add. At level 0 the ability is revoked."),
		optional("spawn", spawnForm, "Spawn units at each recipient, or else at the aimed point."),
		optional("despawn", flag, "Remove each recipient that is not a player."),
		preset("to", append(wordForm{"target", "self", "summons", "everyone"}, subjectNames(rules.Aim)...), "target", "The recipients, unless there is a shape."),
		optional("shape", shapeForm, "The recipients are the entities in this shape."),
		preset("at", wordForm{"origin", "aim"}, "origin", "The shape stands at the source or object, or at what is aimed at."),
		optional("limit", magnitude, "Only the nearest so many in the shape."),
		preset("throughWalls", flag, "false", "The shape reaches behind walls."),
		optional("team", relations, "Who may be a recipient. The default is any, but enemy with a shape."),
		optional("require", requirement, "What a recipient must meet, or the source if there is none. The dead pass only if all names State.Dead."),
		optional("values", tableForm{names: identifier, of: magnitude}, "Caller values for what the action causes, by name."),
		optional("magnitude", magnitude, "Short for the caller value Magnitude."),
		optional("level", magnitude, "The level of what the action causes. The default is that of its cause. With grant, the ability's new level."),
		optional("tied", flag,
			"Remove the effect or area when the ability ends, or in an area's onEnter when the entity leaves. The default is true in a passive's or toggle's effects."),
		preset("yaw", angle, "0", "Degrees added to the aim of a projectile, area or dash."),
	}, momentKeys),
}

var motionForm = &record{name: "motion", keys: []key{
	required("distance", magnitude, "How far."),
	preset("duration", timing, "0", "How long it takes; 0 is a blink."),
}}

var shapeForm = &record{name: "shape", oneOf: []string{"sphere", "cone", "box", "ray"}, keys: []key{
	optional("sphere", magnitude, "A sphere of this radius."),
	optional("cone", &record{name: "cone", keys: []key{
		required("radius", magnitude, "How far it reaches."),
		required("angle", magnitude, "The full opening, in degrees."),
	}}, "A cone that opens along the aim."),
	optional("box", &record{name: "box", keys: []key{
		required("length", magnitude, "How far it runs along the aim."),
		required("width", magnitude, "The full width."),
		preset("height", magnitude, "4", "The full height."),
	}}, "A box that runs along the aim."),
	optional("ray", &record{name: "ray", keys: []key{
		required("length", magnitude, "How far it runs along the aim."),
		preset("radius", magnitude, "0", "Its thickness on each side."),
	}}, "A line along the aim."),
}}

var turnRate = numberForm{max: attributes.FromInt(100_000)}

var projectileForm = &record{name: "projectile", oneOf: []string{"lifetime", "range"}, keys: []key{
	required("speed", magnitude, "Units a second."),
	preset("radius", magnitude, "0", "Its radius, for hits."),
	preset("offset", distance, "0", "How far ahead of its origin it starts."),
	optional("lifetime", timing, "How long it flies."),
	optional("range", magnitude, "How far it flies, from its offset on."),
	preset("maxHits", oneTo(rules.MaxEntries), "1", "It ends after hitting so many entities."),
	optional("homing", &eitherForm{
		want:   "true, false or a map with turn and turnGain",
		scalar: flag,
		mapping: &record{name: "homing", keys: []key{
			preset("turn", turnRate, "0", "Degrees a second. With no turn and no turnGain it turns at once."),
			preset("turnGain", turnRate, "0", "Added to turn for each second of its age."),
		}},
	}, "It steers to its target and hits nothing else."),
	preset("team", relations, "enemy", "Whom it hits."),
	optional("require", requirement, "What an entity must meet to be hit."),
	preset("throughWalls", flag, "false", "It flies through walls."),
	objectTagsKey,
	optional("chain", chainForm, "After each hit it homes on the nearest new one that it can hit."),
	optional("onHit", actions, "Actions on each entity that it hits."),
	optional("onEnd", actions, "Actions where it ends, with no target."),
	optional("loopCue", label, "The cue that plays while it flies."),
	optional("hitCue", label, "The cue at each hit."),
	optional("endCue", label, "The cue where it ends."),
}}

var areaForm = &record{name: "area", keys: slices.Concat([]key{
	optional("shape", shapeForm, "What it covers. Only one with a wall can do without."),
	optional("wall", barrierForm, "A wall that stands while it lasts, placed by its position and yaw."),
	required("duration", timing, `How long it lasts, or "infinite": until it is removed or its source leaves.`),
	optional("period", duration, "The time between pulses."),
	preset("onStart", flag, "false", "Pulse when it is placed."),
	preset("team", relations, "enemy", "Whom it reaches."),
	optional("require", requirement, "What an entity must meet to be reached."),
	preset("throughWalls", flag, "false", "It reaches behind walls."),
	optional("onPulse", actions, "Actions on each entity inside at a pulse."),
	optional("onEnd", actions, "Actions where it ends, with no target."),
	optional("loopCue", label, "The cue that plays while it lasts."),
	optional("hitCue", label, "The cue on each entity that a pulse reaches, or that enters."),
	optional("endCue", label, "The cue where it ends."),
	objectTagsKey,
}, watchKeys, guardKeys("it"))}

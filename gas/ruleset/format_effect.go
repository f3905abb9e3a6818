package ruleset

import "github.com/gasmirror/gasmirror/internal/engine/rules"

var effectForm = &record{name: "effect", keys: []key{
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
}}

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

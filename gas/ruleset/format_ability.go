package ruleset

import "github.com/gasmirror/gasmirror/internal/engine/rules"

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
	optional("require", requirement, "What the owner must meet."),
	preset("whileDead", flag, "false", "The dead may use it."),
	preset("serverOnly", flag, "false", "Clients may not start it."),
	preset("predict", flag, "true", "The owner's client predicts it."),
	preset("cancellable", flag, "true", "Clients may stop it."),
	optional("cost", costs, "Amounts taken from the owner, by attribute. A list of maps lets one attribute have two lines."),
	optional("cooldown", cooldownForm(), "The wait between uses: a time, or one or more maps of duration and tag."),
	optional("tolerance", tolerance, "How early a request may run. The default is the game's cooldownTolerance."),
	optional("charges", &record{name: "charges", keys: []key{
		required("max", oneTo(rules.MaxStacks), "The uses in a full stock."),
		required("refill", timing, "The time for one to return."),
	}}, "A stock of uses that return one at a time."),
	optional("castTime", timing, "A cast's time before it commits."),
	optional("duration", timing, "A channel's length. With none it runs until it is stopped."),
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
	optional("trigger", &record{name: "trigger", oneOf: triggerKinds, keys: []key{
		optional("event", dottedName, "The owner is sent this event."),
		optional("tagGained", dottedName, "The owner gains this tag."),
		optional("tagLost", dottedName, "The owner loses this tag."),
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
	optional("range", size, "The furthest distance, to the edge of a body. The default is unlimited."),
	preset("lineOfSight", flag, "false", "No wall may stand in the way."),
	preset("team", relations, "any", "Who may be a target."),
	optional("require", requirement, "What a target must meet. The dead pass only if all names State.Dead."),
	preset("max", oneTo(rules.MaxTargets), "8", "The most entities in one request."),
}}

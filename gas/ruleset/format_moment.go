package ruleset

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// courseKeys are those of a dash's or knockback's contacts and end.
var courseKeys = []key{
	optional("onContact", actions, "Actions on each entity that the mover touches on its way, once for each."),
	preset("stopOnContact", flag, "false", "It ends at its first contact."),
	optional("radius", magnitude, "How far from the mover's centre a contact reaches. The default is the radius of its body."),
	preset("team", relations, "enemy", "With whom it makes contact."),
	optional("require", requirement, "What an entity must meet for a contact."),
	optional("onEnd", actions, "Actions where it ends. Their target is a dash's target, or whom a knockback pushed."),
}

var chainForm = &record{name: "chain", keys: []key{
	required("hops", magnitude, "How many more it reaches after the first."),
	required("range", magnitude, "How far each hop reaches, to the edge of a body."),
}}

// objectChoice is true for every kind of object that makes sense, or else their names and tags.
var objectChoice = &eitherForm{
	name:   "objects",
	want:   "true, or names and tags of projectiles and areas",
	scalar: textForm{want: "true, or a name or tag of projectiles and areas", json: object{"type": []string{"string", "boolean"}}},
	list:   &listForm{of: dottedName, least: 1},
}

// fateKeys is in the order of rules.Fate.
var fateKeys = []string{"remove", "detonate", "reflect"}

// momentKinds are the keys of momentKeys that say what an action is.
var momentKinds = slices.Concat(fateKeys, []string{"remember", "returnTo"})

var momentKeys = []key{
	optional("remove", objectChoice, "End these projectiles and areas, with no onEnd: the source's own, or its enemies' in a shape."),
	optional("detonate", objectChoice, "The same, but each runs its onEnd."),
	optional("reflect", objectChoice, "Turn back these projectiles of the enemies', which become the source's."),
	optional("keep", numberForm{max: oneTo(rules.MaxEntries).max, whole: true}, "Remove and detonate spare the newest so many."),
	optional("remember", identifier, "Each recipient remembers where it stands, under this name."),
	optional("returnTo", identifier, "Teleport each recipient to the place that it remembers under this name."),
	optional("chain", chainForm, "After each recipient, go on to the nearest new one, which is on the same side unless team is given."),
}

var objectTagsKey = optional("tags", listForm{of: dottedName}, "Tags that describe it, for remove, detonate, reflect, absorbs and reflects.")

// guardKeys are those of what stops projectiles.
func guardKeys(what string) []key {
	return []key{
		optional("absorbs", objectChoice, "These projectiles end, with no hit and no onEnd, when they reach "+what+"."),
		optional("reflects", objectChoice, "These projectiles turn back, and change sides, when they reach "+what+"."),
	}
}

var watchKeys = []key{
	optional("onEnter", actions, "Actions on each entity that comes inside, or is there when it first looks."),
	optional("onLeave", actions, "Actions on each entity that goes out, dies or despawns, or is inside when it ends."),
	optional("maxHits", oneTo(rules.MaxEntries), "It ends after so many entries."),
}

// A motion is part of an action and holds actions, which an initializer cannot say.
func init() { motionForm.keys = append(motionForm.keys, courseKeys...) }

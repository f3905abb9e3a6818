package ruleset

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

var actions = listForm{of: actionForm}

var actionForm = &record{
	name:  "action",
	short: "effect",
	oneOf: []string{"effect", "projectile", "area", "dash", "knockback", "event"},
	keys: []key{
		optional("effect", dottedName, "Apply this effect."),
		optional("projectile", dottedName, "Launch this projectile."),
		optional("area", dottedName, "Place this area."),
		optional("dash", motionForm, "Move the source along its aim."),
		optional("knockback", motionForm, "Push each recipient away; a negative distance pulls."),
		optional("event", newTag, "Send this event."),
		preset("to", wordForm{"target", "self"}, "target", "The recipients, unless there is a shape."),
		optional("shape", shapeForm, "The recipients are the entities in this shape."),
		preset("at", wordForm{"origin", "aim"}, "origin", "The shape stands at the source or object, or at what is aimed at."),
		optional("limit", oneTo(rules.MaxEntries), "Only the nearest so many in the shape."),
		preset("throughWalls", flag, "false", "The shape reaches behind walls."),
		optional("team", relations, "Who may be a recipient. The default is any, but enemy with a shape."),
		optional("require", requirement, "What a recipient must meet, or the source if there is none. The dead pass only if all names State.Dead."),
		optional("values", tableForm{names: identifier, of: magnitude}, "Caller values for what the action causes, by name."),
		optional("magnitude", magnitude, "Short for the caller value Magnitude."),
		optional("level", level, "The level of what the action causes. The default is that of its cause."),
		optional("tied", flag, "Remove the effect when the ability ends. The default is true in a passive's or toggle's effects."),
		preset("yaw", angle, "0", "Degrees added to the aim of a projectile, area or dash."),
	},
}

var motionForm = &record{name: "motion", keys: []key{
	required("distance", coordinate, "How far."),
	preset("duration", duration, "0", "How long it takes; 0 is a blink."),
}}

var shapeForm = &record{name: "shape", oneOf: []string{"sphere", "cone", "box", "ray"}, keys: []key{
	optional("sphere", size, "A sphere of this radius."),
	optional("cone", &record{name: "cone", keys: []key{
		required("radius", size, "How far it reaches."),
		required("angle", numberForm{min: step, max: angle.max}, "The full opening, in degrees."),
	}}, "A cone that opens along the aim."),
	optional("box", &record{name: "box", keys: []key{
		required("length", size, "How far it runs along the aim."),
		required("width", size, "The full width."),
		preset("height", size, "4", "The full height."),
	}}, "A box that runs along the aim."),
	optional("ray", &record{name: "ray", keys: []key{
		required("length", size, "How far it runs along the aim."),
		preset("radius", distance, "0", "Its thickness on each side."),
	}}, "A line along the aim."),
}}

var turnRate = numberForm{max: attributes.FromInt(100_000)}

var projectileForm = &record{name: "projectile", oneOf: []string{"lifetime", "range"}, keys: []key{
	required("speed", size, "Units a second."),
	preset("radius", distance, "0", "Its radius, for hits."),
	preset("offset", distance, "0", "How far ahead of its origin it starts."),
	optional("lifetime", duration, "How long it flies."),
	optional("range", size, "How far it flies, from its offset on."),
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
	optional("onHit", actions, "Actions on each entity that it hits."),
	optional("onEnd", actions, "Actions where it ends, with no target."),
	optional("loopCue", label, "The cue that plays while it flies."),
	optional("hitCue", label, "The cue at each hit."),
	optional("endCue", label, "The cue where it ends."),
}}

var areaForm = &record{name: "area", keys: []key{
	required("shape", shapeForm, "What it covers."),
	required("duration", duration, "How long it lasts."),
	optional("period", duration, "The time between pulses."),
	preset("onStart", flag, "false", "Pulse when it is placed."),
	preset("team", relations, "enemy", "Whom it reaches."),
	optional("require", requirement, "What an entity must meet to be reached."),
	preset("throughWalls", flag, "false", "It reaches behind walls."),
	optional("onPulse", actions, "Actions on each entity inside at a pulse."),
	optional("onEnd", actions, "Actions where it ends, with no target."),
	optional("loopCue", label, "The cue that plays while it lasts."),
	optional("hitCue", label, "The cue on each entity that a pulse reaches."),
	optional("endCue", label, "The cue where it ends."),
}}

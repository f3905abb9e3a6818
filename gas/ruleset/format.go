package ruleset

import (
	"math"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/version"
)

// step is the smallest number above 0.
const step attributes.Value = 1

// The forms that several parts of the format share.
var (
	flag = flagForm{}

	anyNumber   = numberForm{min: attributes.MinValue, max: attributes.MaxValue}
	notNegative = numberForm{max: attributes.MaxValue}
	positive    = numberForm{min: step, max: attributes.MaxValue}
	share       = numberForm{max: attributes.One}
	coordinate  = numberForm{min: -space.Limit, max: space.Limit}
	distance    = numberForm{max: space.Limit}
	size        = numberForm{min: step, max: space.Limit}
	angle       = numberForm{min: attributes.FromInt(-360), max: attributes.FromInt(360)}
	levelNumber = oneTo(rules.MaxLevel)

	zero         = object{"const": 0}
	percentage   = object{"type": "string", "pattern": percentPattern}
	numberOrText = object{"type": []string{"number", "string"}}

	duration  = textForm{want: wantDuration, json: anyOf(object{"type": "string", "pattern": durationPattern}, zero)}
	tolerance = textForm{want: "a duration or a share such as 10%", json: anyOf(duration.json, percentage)}
	oneTiming = textForm{want: "a duration or a formula in seconds", json: anyOf(object{"type": "string"}, zero)}
	timing    = &eitherForm{
		name:   "timing",
		want:   "a duration, a list of one for each level, or a formula in seconds",
		scalar: oneTiming,
		list:   &listForm{of: oneTiming, least: 1, most: rules.MaxLevel},
	}
	magnitude = magnitudeForm()

	names   = listForm{of: dottedName, distinct: true}
	newTags = listForm{of: newTag, distinct: true}
	// relations is in the order of the bits of rules.Relations, then all of them.
	relations = listForm{of: wordForm{"self", "ally", "enemy", "any"}, least: 1, distinct: true}

	requirement = &record{name: "requirement", short: "when", keys: []key{
		optional("all", names, "Tags that must all be owned."),
		optional("none", names, "Tags of which none may be owned."),
		optional("when", condition, "A formula that must be true."),
	}}
	grants = listForm{of: &record{name: "grant", short: "ability", keys: []key{
		required("ability", plainName, "The ability."),
		optional("level", levelNumber, "Its level. A unit's default is 1; an effect's is the effect's level."),
	}}}
)

func vector(of numberForm) form { return listForm{of: of, least: 3, most: 3} }

func magnitudeForm() form {
	scalar := textForm{want: "a number or a formula", json: numberOrText}
	f := &eitherForm{
		name:   "magnitude",
		want:   "a number, a formula, a list of one number for each level, or a map",
		scalar: scalar,
		list:   &listForm{of: scalar, least: 1, most: rules.MaxLevel},
	}
	f.mapping = &record{name: "amount", oneOf: []string{"min", "calculation", "value"}, keys: []key{
		optional("min", f, "The least of a random amount."),
		optional("max", f, "The most of a random amount."),
		optional("calculation", dottedName, "The name of a Go calculation that gives the amount."),
		optional("value", f, "The amount, for use with predict."),
		preset("predict", flag, "true", "False keeps the amount from clients."),
	}}
	return f
}

var gameForm = &record{name: "top-level", keys: []key{
	optional("version", oneTo(version.GameFormat), "The version of this format. One file must give it."),
	optional("name", title, "The game's name."),
	preset("tickRate", oneTo(rules.MaxTickRate), "30", "Ticks a second."),
	preset("inputBuffer", duration, "160ms", "How long a request that comes too early may wait."),
	preset("maxRewind", duration, "500ms", "How far back the server looks to see targets as a client saw them."),
	preset("cooldownTolerance", tolerance, "1 tick", "The default of each ability's tolerance."),
	preset("seats", oneTo(math.MaxUint16), "10", "Players in a room."),
	optional("players", names, "The units that a player may be. The first is the default."),
	preset("unitChange", wordForm{"never", "dead", "always"}, "never", "When a client may change its unit after it has one."),
	preset("spectators", flag, "false", "A client with no player is sent the whole room, whatever the distance."),
	optional("teams", listForm{of: label, distinct: true}, "The names of the teams."),
	optional("playerTeams", listForm{of: label, least: 1, distinct: true},
		"The teams that a player may be on. The default is those that starts name, or all if they name none."),
	optional("speedAttribute", identifier, "The attribute that says how many units a second an entity may move."),
	optional("death", deathForm, "When entities die, and what respawning restores."),
	optional("match", matchForm, "How the game starts and is won. With none, play never ends."),
	optional("scenes", tableForm{names: title, of: sceneForm, inParts: true},
		"The Unity scenes, by name. Top-level starts, npcs, walls, ground, solids and sceneObjects belong to the first."),
	optional("firstScene", title, "The scene that a room begins in. The default is the one whose path is onlineScene, or the only one."),
	optional("starts", listForm{of: startForm}, "The places where players enter."),
	optional("npcs", listForm{of: npcForm}, "The entities that each room begins with."),
	optional("walls", listForm{of: wallForm, most: rules.MaxEntries}, "Static solids that stop movement, sight and projectiles."),
	optional("ground", groundForm{}, "What bodies walk on: the height of a flat ground, or an OBJ file. The default is the height of the lowest start."),
	optional("solids", meshForm{}, "An OBJ file of triangles that stop movement, sight and projectiles, as walls do."),
	optional("tags", newTags, "Tags that exist although nothing in the files owns, carries or sends them."),
	optional("attributes", tableForm{names: identifier, of: attributeForm}, "The numbers that entities have, by name."),
	optional("units", tableForm{names: dottedName, of: unitForm}, "The kinds of entity, by name."),
	optional("effects", tableForm{names: dottedName, of: effectForm}, "The effects, by name."),
	optional("abilities", tableForm{names: plainName, of: abilityForm}, "The abilities, by name."),
	optional("brains", tableForm{names: dottedName, of: brainForm}, "How NPCs decide, by name."),
	optional("projectiles", tableForm{names: dottedName, of: projectileForm}, "The projectiles, by name."),
	optional("areas", tableForm{names: dottedName, of: areaForm}, "The ground areas, by names that no projectile has."),
	optional("content", contentHash, "Written by the Unity exporter: a hash of its export. A client that was built with another is refused."),
	optional("continuedIn", listForm{of: title}, "Written by the Unity exporter: the further files of a large export, which must all be there."),
	optional("mirror", release, "The project's release of Mirror, which plain clients are served as. The default is v96.11.0."),
	optional("uses", tableForm{names: identifier, of: useForm}, "Written by the Unity exporter: what does not work here, by feature. It is for check to list."),
	optional("sendRate", oneTo(maxSendRate), "The send rate of Mirror's NetworkManager. The default is the tick rate."),
	optional("onlineScene", title, "The online scene of Mirror's NetworkManager, such as Assets/Scenes/Main.unity."),
	optional("prefabs", tableForm{names: dottedName, of: prefabForm}, "The networked prefabs, by name."),
	optional("sceneObjects", tableForm{names: dottedName, of: sceneObjectForm}, "The scene's networked objects, by names that no prefab has."),
	optional("behaviours", behavioursForm, "Written by the Unity exporter: the project's NetworkBehaviours, by their full names."),
	optional("types", typesForm, "Written by the Unity exporter: its messages, and the types that they and the behaviours use."),
	optional("initialValues", initialValuesForm, "Written by the Unity exporter: what components start with, by the name of a prefab or scene object."),
	optional("matchPrefab", dottedName, "A prefab spawned once in each room and always relevant, for state that all share."),
	optional("playerStatePrefab", dottedName, "A prefab spawned for each player, owned by that player and always relevant."),
	optional("bandwidth", oneTo(math.MaxInt32), "Bytes a second to each client. The default is no limit."),
	optional("replication", tableForm{names: dottedName, of: replicationForm},
		"Who is sent what, by the name of a unit, prefab or scene object. The others start from the entry named default."),
}}

var sceneForm = &record{name: "scene", keys: []key{
	optional("path", title, "What clients are told to load, such as Assets/Scenes/Cave.unity. One file must give it."),
	optional("customHandling", flag, "The game's own client code loads it: Mirror's SceneMessage says customHandling."),
	optional("starts", listForm{of: startForm}, "The places where players enter."),
	optional("npcs", listForm{of: npcForm}, "The entities that come and go with it."),
	optional("walls", listForm{of: wallForm, most: rules.MaxEntries}, "Static solids that stand while it is loaded."),
	optional("ground", groundForm{}, "The height of its flat ground, or an OBJ file. The default is the height of its lowest start; with no start it has none."),
	optional("solids", meshForm{}, "An OBJ file of triangles that stand while it is loaded."),
	optional("sceneObjects", tableForm{names: dottedName, of: sceneObjectForm}, "Its networked objects, by names that are unique in the game."),
}}

var deathForm = &record{name: "death", keys: []key{
	required("attribute", identifier, "An entity dies when this attribute reaches 0."),
	optional("restore", names, "Attributes set to their starting values on respawn. The default is the death attribute."),
}}

var startForm = &record{name: "start", keys: []key{
	optional("at", vector(coordinate), "The position. The default is the origin."),
	preset("yaw", angle, "0", "The facing, in degrees clockwise from +z."),
	optional("team", label, "The team that enters here. The default is any."),
}}

var npcForm = &record{name: "npc", keys: []key{
	required("unit", dottedName, "The kind of entity."),
	optional("at", vector(coordinate), "The position. The default is the origin."),
	preset("yaw", angle, "0", "The facing, in degrees clockwise from +z."),
	optional("team", label, "Its team. With none it is everyone's enemy."),
	optional("patrol", route, "Points that its brain's patrol rules walk, in place of their own."),
}}

var wallForm = &record{name: "wall", oneOf: []string{"box", "sphere", "capsule"}, keys: []key{
	optional("box", vector(distance), "A box of this full size."),
	optional("sphere", size, "A sphere of this radius."),
	optional("capsule", &record{name: "capsule", keys: []key{
		required("radius", size, "The radius."),
		required("height", size, "The full height along its own y axis, at least twice the radius."),
	}}, "A capsule."),
	optional("at", vector(coordinate), "The centre. The default is the origin."),
	optional("rotation", vector(angle), "Euler angles in degrees, as Unity shows them."),
}}

var bounds = listForm{of: textForm{want: "a number or an attribute", json: numberOrText}, distinct: true}

var attributeForm = &record{name: "attribute", keys: []key{
	optional("min", bounds, "Lower bounds: numbers or attributes. The tightest holds."),
	optional("max", bounds, "Upper bounds: numbers or attributes. The tightest holds."),
	preset("visible", wordForm{"everyone", "owner", "server", "others", "initial"}, "everyone",
		"Who is sent the value. With others, all but the owner are. With initial, everyone gets it in a snapshot, and never a change."),
}}

var unitForm = &record{name: "unit", keys: []key{
	optional("attributes", tableForm{names: identifier, of: anyNumber}, "The attributes that it has, with their starting values."),
	optional("tags", newTags, "Tags that it always owns."),
	optional("abilities", grants, "The abilities that it starts with."),
	optional("effects", listForm{of: dottedName, most: rules.MaxEntries}, "Effects applied when it spawns."),
	preset("radius", distance, "0.5", "The radius of its body, for hits and walls."),
	preset("body", flag, "true", "False makes it a thing that no shape, projectile, dash or aim finds, such as a spawner."),
	preset("movement", wordForm{"owner", "server"}, "owner",
		"Who moves it. With server it has the motor: a player steers it, or it is told where to go."),
	optional("brain", dottedName, "How it decides, while no player has it."),
	preset("jump", distance, "2", "How high a player may take it above what it last stood on."),
	preset("fly", flag, "false", "A player may take it to any height above the ground, and keep it there."),
	optional("wall", barrierForm, "A wall that stands while it lives, placed by its position and yaw. With no speed attribute, only Go code moves it."),
	optional("use", usableForm, "What it does when an ability with a usable target is aimed at it."),
	optional("respawn", duration, "The time from death to respawn. With none it stays dead."),
	optional("corpse", duration, "The time from death to its removal. The default is never, but 5s for what an action has spawned."),
	optional("prefab", dottedName, "Its prefab. The default is the one of its own name."),
	optional("assetId", assetID, "Short for a prefab with this asset id and no components."),
}}

const (
	maxSendRate = 1000

	sceneIDPattern = `^([0-9]+|0[xX][0-9a-fA-F]+)$`
	wantContent    = "16 hex digits in quotes"
	wantSceneID    = "a whole number above 0 of up to 64 bits, in decimal or as 0x and hex digits"
)

var (
	assetID = oneTo(math.MaxUint32)
	// sceneID is text, since a Value cannot hold 64 bits.
	sceneID = textForm{want: wantSceneID, json: anyOf(
		object{"type": "integer", "minimum": 1}, object{"type": "string", "pattern": sceneIDPattern},
	)}
	contentHash = textForm{want: wantContent, json: object{"type": "string", "pattern": "^[0-9a-fA-F]{16}$"}}
)

var sceneObjectForm = &record{name: "placement", keys: []key{
	required("sceneId", sceneID, "Mirror's scene id."),
	optional("at", vector(coordinate), "The position. The default is the origin."),
	optional("rotation", vector(angle), "Euler angles in degrees, as Unity shows them."),
	optional("scale", vector(coordinate), "The scale. The default is 1 on each axis."),
	optional("unit", dottedName, "The kind of entity that it is. With none it has no attributes or abilities."),
	optional("team", label, "Its team."),
	optional("components", components, "Its NetworkBehaviours in Unity's order, with those of children and disabled ones."),
}}

var replicationForm = &record{name: "replication", keys: []key{
	preset("relevance", wordForm{"nearby", "always", "onlyOwner", "withOwner", "hidden", "serverOnly"}, "nearby",
		"Which players are sent it."),
	preset("team", wordForm{"ignore", "always", "only"}, "ignore", "Whether its own team always sees it, or is the only one that may."),
	preset("distance", distance, "0", "How far away it is seen. 0 is no limit."),
	optional("hysteresis", distance, "How much further it stays seen. The default is a tenth of the distance."),
	preset("lineOfSight", flag, "false", "Whether walls hide it."),
	preset("linger", duration, "0", "How long it stays after it stops being relevant: 0, or 2s to 10s."),
	preset("updateEvery", duration, "1 tick", "The least time between its updates."),
	preset("priority", positive, "1", "Its weight, above 0, when bandwidth is short."),
	preset("movement", flag, "true", "Whether its movement is sent."),
	preset("properties", flag, "true", "Whether changes to its properties are sent."),
}}

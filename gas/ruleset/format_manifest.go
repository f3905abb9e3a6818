package ruleset

import (
	"math"
	"regexp"

	"github.com/gasmirror/gasmirror/attributes"
)

const (
	maxComponents = 64 // the bits of Mirror's mask
	maxSendRate   = 1000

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
	className   = nameForm{
		pattern: regexp.MustCompile(`^[\pL_][\pL\pM\pN_]*([.+/][\pL_][\pL\pM\pN_]*)*$`),
		rule:    "write a C# class with its namespace, such as Demo.Profile",
	}
	precision  = numberForm{min: step, max: attributes.One}
	components = listForm{of: componentForm, most: maxComponents}
)

var prefabForm = &record{name: "prefab", keys: []key{
	required("assetId", assetID, "Mirror's asset id."),
	optional("components", components, "Its NetworkBehaviours in Unity's order, with those of children and disabled ones."),
}}

var sceneObjectForm = &record{name: "placement", keys: []key{
	required("sceneId", sceneID, "Mirror's scene id."),
	optional("at", vector(coordinate), "The position. The default is the origin."),
	optional("rotation", vector(angle), "Euler angles in degrees, as Unity shows them."),
	optional("scale", vector(coordinate), "The scale. The default is 1 on each axis."),
	optional("unit", dottedName, "The kind of entity that it is. With none it has no attributes or abilities."),
	optional("team", label, "Its team."),
	optional("components", components, "Its NetworkBehaviours in Unity's order, with those of children and disabled ones."),
}}

var componentForm = &record{name: "component", short: "type", keys: []key{
	required("type", className, "The C# class, with its namespace."),
	optional("syncDirection", wordForm{"serverToClient", "clientToServer"},
		"Who writes it. The default is clientToServer for a transform, and otherwise serverToClient."),
	preset("syncMode", wordForm{"observers", "owner"}, "observers", "Who is sent it."),
	preset("syncMethod", wordForm{"reliable", "hybrid"}, "reliable", "How its changes travel."),
	optional("transform", wordForm{reliable, unreliable}, "Marks the game's own subclass of that kind of NetworkTransform."),
	preset("child", flag, "false", "Marks a transform that moves a child object."),
	preset("syncPosition", flag, "true", "Whether a transform carries the position."),
	preset("syncRotation", flag, "true", "Whether a transform carries the rotation."),
	preset("syncScale", flag, "false", "Whether a transform carries the scale."),
	preset("compressRotation", flag, "true", "Whether a transform packs the rotation into 4 bytes."),
	preset("positionPrecision", precision, "0.01", "The step of a reliable transform's position."),
	preset("scalePrecision", precision, "0.01", "The step of a reliable transform's scale."),
	preset("syncInterval", duration, "50ms", "The time between a transform's updates, up to 2s. It is not rounded to ticks."),
	preset("allowTeleport", flag, "false", "Whether the server accepts the owner's CmdTeleport."),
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

package ruleset

import (
	"math"
	"regexp"

	"github.com/gasmirror/gasmirror/attributes"
)

const maxComponents = 64 // the bits of Mirror's mask

var (
	className = nameForm{
		pattern: regexp.MustCompile(`^[\pL_][\pL\pM\pN_]*([.+/][\pL_][\pL\pM\pN_]*)*$`),
		rule:    "write a C# class with its namespace, such as Demo.Profile",
	}
	precision  = numberForm{min: step, max: attributes.One}
	unityName  = textForm{want: "a name", json: numberOrText}
	nameHash   = numberForm{min: attributes.FromInt(math.MinInt32), max: attributes.FromInt(math.MaxInt32), whole: true}
	components = listForm{of: componentForm, most: maxComponents}
)

var prefabForm = &record{name: "prefab", keys: []key{
	required("assetId", assetID, "Mirror's asset id."),
	optional("scale", vector(coordinate), "The scale that it spawns with. The default is 1 on each axis."),
	optional("components", components, "Its NetworkBehaviours in Unity's order, with those of children and disabled ones."),
}}

var componentForm = &record{name: "component", short: "type", keys: []key{
	required("type", className, "The C# class, with its namespace."),
	optional("syncDirection", wordForm{"serverToClient", "clientToServer"},
		"Who writes it. The default is clientToServer for a transform, and otherwise serverToClient."),
	preset("syncMode", wordForm{"observers", "owner"}, "observers", "Who is sent it."),
	preset("syncMethod", wordForm{"reliable", "hybrid"}, "reliable", "How its changes travel."),
	optional("transform", wordForm{reliable, unreliable, hybrid}, "Marks the game's own subclass of that kind of NetworkTransform."),
	preset("child", flag, "false", "Marks a transform that moves a child object."),
	optional("target", unityName, "That child's path from the root, such as Turret/Barrel."),
	optional("rest", poseForm, "That child's local pose in the prefab."),
	optional("parent", poseForm, "The pose of that child's parent, within the nearest ancestor that a transform moves, or else the root."),
	preset("coordinateSpace", wordForm{"local", "world"}, "local", "The space in which that child's pose travels."),
	preset("syncPosition", flag, "true", "Whether a transform carries the position."),
	preset("syncRotation", flag, "true", "Whether a transform carries the rotation."),
	preset("syncScale", flag, "false", "Whether a transform carries the scale."),
	preset("compressRotation", flag, "true", "Whether a transform packs the rotation into 4 bytes."),
	preset("positionPrecision", precision, "0.01", "The step of a reliable or hybrid transform's position."),
	preset("rotationPrecision", precision, "0.001", "The step of a hybrid transform's rotation, if that is not compressed."),
	preset("scalePrecision", precision, "0.01", "The step of a reliable or hybrid transform's scale."),
	preset("syncInterval", duration, "50ms", "The time between a transform's updates, up to 2s. It is not rounded to ticks."),
	preset("allowTeleport", flag, "false", "Whether the server accepts the owner's CmdTeleport."),
	optional("parameters", listForm{of: parameterForm, most: math.MaxUint8}, "An animator's parameters in order, without those that curves drive."),
	optional("layers", listForm{of: layerForm, most: math.MaxUint8}, "An animator's layers in order. They also mark a subclass of NetworkAnimator."),
}}

var poseForm = &record{name: "pose", keys: []key{
	optional("at", vector(coordinate), "The position. The default is 0 on each axis."),
	optional("rotation", vector(angle), "Euler angles in degrees, as Unity shows them."),
	optional("scale", vector(coordinate), "The scale. The default is 1 on each axis."),
}}

var parameterForm = &record{name: "parameter", keys: []key{
	required("name", unityName, "Its name in the controller."),
	required("type", wordForm{"float", "int", "bool", "trigger"}, "Its type."),
	optional("default", textForm{want: "a number, true or false", json: anyOf(numberOrText, object{"type": "boolean"})},
		"Its first value. The default is 0 or false."),
	optional("hash", nameHash, "Animator.StringToHash of its name in Unity, if that is another."),
}}

var layerForm = &record{name: "layer", short: "name", keys: []key{
	required("name", unityName, "Its name in the controller."),
	preset("weight", share, "1", "Its first weight."),
	optional("states", listForm{of: animatorStateForm}, "Its states, the default one first. A synced layer has none."),
}}

var animatorStateForm = &record{name: "state", short: "name", keys: []key{
	required("name", unityName, "Its path within the layer, such as Run or Air.Fall."),
	optional("seconds", notNegative, "Its length, by which a late joiner gets it at the right point."),
	optional("hash", nameHash, "Its fullPathHash in Unity, if that is not of the layer's name, a dot and this name."),
}}

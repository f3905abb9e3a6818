package ruleset

import (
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

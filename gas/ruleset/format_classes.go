package ruleset

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/mirrorproto/classes"
)

var (
	csharpName = nameForm{pattern: classes.NamePattern, rule: "write it as C# does, with no spaces, such as Demo.Item or List<int>"}
	typedNames = tableForm{names: csharpName, of: csharpName}

	behavioursForm    = tableForm{names: csharpName, of: behaviourForm}
	typesForm         = tableForm{names: csharpName, of: typeForm}
	initialValuesForm = tableForm{names: dottedName, of: listForm{of: presetForm, most: maxComponents}}
)

var behaviourForm = &record{name: "behaviour", keys: []key{
	optional("base", csharpName, "The class that it derives from. The default is NetworkBehaviour."),
	preset("ownState", flag, "false", "Marks a class that overrides OnSerialize. Only Go code can read and write its state."),
	optional("firstBit", numberForm{max: attributes.FromInt(63), whole: true},
		"The dirty bit of its first SyncVar. The default is the one after its base's last."),
	optional("syncVars", typedNames, "The type of each SyncVar that it declares, in order."),
	optional("collections", tableForm{names: csharpName, of: collectionForm}, "The sync collections that it declares, in order."),
	optional("calls", listForm{of: callForm}, "The remote calls that it declares."),
}}

var collectionForm = &record{name: "collection", oneOf: []string{"list", "set", "dictionary"}, keys: []key{
	optional("list", csharpName, "A SyncList of this type."),
	optional("set", csharpName, "A SyncHashSet or SyncSortedSet of this type."),
	optional("dictionary", csharpName, "A SyncDictionary with values of this type."),
	optional("key", csharpName, "The type of a dictionary's keys."),
}}

var callForm = &record{name: "call", oneOf: []string{"command", "clientRpc", "targetRpc"}, keys: []key{
	optional("command", csharpName, "A Command of this name."),
	optional("clientRpc", csharpName, "A ClientRpc of this name."),
	optional("targetRpc", csharpName, "A TargetRpc of this name."),
	optional("parameters", typedNames, "The type of each parameter, in order, with those for the sender or the target."),
	preset("channel", wordForm{reliable, unreliable}, reliable, "Its channel."),
	preset("requiresAuthority", flag, "true", "Whether only the object's owner may call a Command."),
	preset("includeOwner", flag, "true", "Whether a ClientRpc goes to the object's owner too."),
}}

var typeForm = &record{name: "type", oneOf: []string{"struct", "class", "enum", "custom"}, keys: []key{
	optional("struct", typedNames, "A struct, with the type of each field that is sent, in order."),
	optional("class", typedNames, "The same for a class, which may be null. Inherited fields come last."),
	optional("enum", csharpName, "An enum with this underlying type."),
	optional("custom", flag, "A type with its own reader and writer. Only Go code can read and write it."),
	optional("constants", tableForm{names: csharpName, of: textForm{want: "a whole number", json: object{"type": "integer"}}},
		"An enum's values, by name."),
	preset("message", flag, "false", "Marks a NetworkMessage."),
}}

var presetForm = &record{name: "preset", keys: []key{
	required("type", csharpName, "A component's class. Where an object has several of one class, the entries go with them in order."),
	optional("values", tableForm{names: csharpName, of: valueForm{}}, "Its SyncVars and collections. Those left out are zero or empty."),
}}

// valueForm is a C# value of any type. The compiler checks it, once it knows the type.
type valueForm struct{}

func (valueForm) read(*loader, *node)  {}
func (valueForm) schema(object) object { return object{} }

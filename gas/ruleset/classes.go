package ruleset

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/mirrorproto/classes"
)

// compileClasses compiles the description of the Unity project's classes, and their values on game's prefabs.
func (l *loader) compileClasses(root *node, game *Game) {
	if !slices.ContainsFunc([]string{"behaviours", "types", "initialValues"}, root.has) {
		return
	}
	before := len(l.faults)
	behaviours, types := root.get("behaviours"), root.get("types")
	definitions := slices.Concat(collect(behaviours, l.compileBehaviour), collect(types, l.compileType))
	nodes := slices.Concat(behaviours.entries(), types.entries())
	if len(l.faults) > before || l.incomplete || slices.ContainsFunc(nodes, damaged) {
		return // what was lost would look like further faults
	}
	description, faults := classes.New(definitions)
	for _, fault := range faults[:min(len(faults), maxFaults+1)] {
		l.fault(nodes[slices.Index(definitions, fault.Definition)], "%v", fault)
	}
	if description != nil {
		game.Classes = *description
		l.compileInitialValues(root.get("initialValues"), game)
	}
}

// damaged reports whether a fault has been found in n.
func damaged(n *node) bool {
	return n.quiet || n.doubtful || csharpName.problem(n.key) != "" || slices.ContainsFunc(n.items, damaged)
}

func members(role classes.Role, table *node) []classes.Member {
	return collect(table, func(n *node) classes.Member { return classes.Member{Role: role, Name: n.key, Type: n.word()} })
}

func (l *loader) compileBehaviour(n *node) *classes.Definition {
	class := &classes.Definition{Kind: classes.Behaviour, Name: n.key, Base: n.get("base").word(), OwnState: n.get("ownState").on()}
	if n.has("firstBit") {
		class.FirstBit = new(n.get("firstBit").whole())
	}
	class.Members = slices.Concat(
		members(classes.SyncVar, n.get("syncVars")),
		collect(n.get("collections"), l.compileCollection),
		collect(n.get("calls"), l.compileCall))
	return class
}

// chosen returns the one of a record's alternatives that n gives, or "".
func chosen(f *record, n *node) string {
	if i := slices.IndexFunc(f.oneOf, n.has); i >= 0 {
		return f.oneOf[i]
	}
	return ""
}

func (l *loader) compileCollection(n *node) classes.Member {
	role := chosen(collectionForm, n)
	m := classes.Member{Role: classes.Role(role), Name: n.key, Type: n.get(role).word(), Key: n.get("key").word()}
	if m.Role != classes.Dictionary {
		l.forbid(n, "is only for a dictionary", "key")
	} else if n.lacks("key") {
		l.fault(n, `the dictionary %s needs "key", the type of its keys`, n.key)
	}
	return m
}

func (l *loader) compileCall(n *node) classes.Member {
	role := chosen(callForm, n)
	m := classes.Member{
		Role: classes.Role(role), Name: n.get(role).word(), Parameters: members("", n.get("parameters")),
		Unreliable: n.get("channel").on(), NoAuthority: !n.get("requiresAuthority").on(), ExcludeOwner: !n.get("includeOwner").on(),
	}
	if m.NoAuthority && m.Role != classes.Command {
		l.fault(n.get("requiresAuthority"), "requiresAuthority is only for a command")
	}
	if m.ExcludeOwner && m.Role != classes.ClientRPC {
		l.fault(n.get("includeOwner"), "includeOwner is only for a clientRpc")
	}
	return m
}

func (l *loader) compileType(n *node) *classes.Definition {
	kind := chosen(typeForm, n)
	t := &classes.Definition{Kind: classes.Kind(kind), Name: n.key, Message: n.get("message").on()}
	if t.Kind == classes.Enum {
		t.Base = n.get(kind).word()
		t.Members = collect(n.get("constants"), func(n *node) classes.Member {
			return classes.Member{Role: classes.Constant, Name: n.key, Number: n.word()}
		})
		return t
	}
	l.forbid(n, "is only for an enum", "constants")
	if t.Kind == classes.Custom && !n.get(kind).on() {
		l.fault(n.get(kind), "custom can only be true; give a struct, a class or an enum in its place")
	}
	t.Members = members(classes.Field, n.get(kind))
	return t
}

func (l *loader) compileInitialValues(table *node, game *Game) {
	prefabs := map[string]*mirrorproto.Prefab{}
	for i := range game.Prefabs {
		prefabs[game.Prefabs[i].Name] = &game.Prefabs[i]
	}
	game.InitialValues = map[string]map[int][]behaviour.Preset{}
	for _, object := range table.entries() {
		prefab := prefabs[object.key]
		if prefab == nil {
			l.fault(object, "the game has no prefab or scene object %q", object.key)
			continue
		}
		game.InitialValues[object.key] = map[int][]behaviour.Preset{}
		taken := make([]bool, len(prefab.Components))
		for _, n := range object.entries() {
			if n.quiet || n.doubtful || n.get("type").word() == "" {
				continue // it has a fault already
			}
			name := n.get("type").word()
			index := 0
			for index < len(taken) && (taken[index] || prefab.Components[index].Type != name) {
				index++
			}
			switch class := game.Classes.Behaviour(name); {
			case class == nil:
				l.fault(n, "%s is not among the behaviours", name)
			case index == len(taken):
				l.fault(n, "%s has no component %s that these values could be for", object.key, name)
			default:
				taken[index] = true
				game.InitialValues[object.key][index] = l.compilePresets(&game.Classes, class, n.get("values"))
			}
		}
	}
}

func (l *loader) compilePresets(description *classes.Description, class *classes.Definition, values *node) []behaviour.Preset {
	return collect(values, func(n *node) behaviour.Preset {
		preset, err := description.Preset(class, valueOf(n))
		if err != nil {
			l.fault(n, "%v", err)
		}
		return preset
	})
}

var valueForms = map[nodeKind]classes.Form{scalarNode: classes.Scalar, listNode: classes.Items, mapNode: classes.Fields}

func valueOf(n *node) classes.Value {
	return classes.Value{Form: valueForms[n.kind], Name: n.key, Text: cmp.Or(n.quoted, n.text), Parts: collect(n, valueOf)}
}

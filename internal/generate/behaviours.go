package generate

import (
	"fmt"
	"strings"

	"github.com/gasmirror/gasmirror/mirrorproto/classes"
)

// declaration is one field of a generated class.
type declaration struct {
	name, goType, value string
	comment             string // what it is in C#
}

func (g *generator) writeBehaviours() {
	var behaviours []*classes.Definition
	g.line("\n// Behaviours are the project's NetworkBehaviours, for a server's or a client's field of that name.")
	g.line("var Behaviours = []*behaviour.Type{")
	for _, def := range g.Definitions() {
		if def.Kind == classes.Behaviour {
			behaviours = append(behaviours, def)
			g.line("%s.Type,", g.names[def])
		}
	}
	g.line("}")
	for _, class := range behaviours {
		g.writeBehaviour(class)
	}
}

// writesOwnState reports whether a class or one of its bases overrides OnSerialize.
func (g *generator) writesOwnState(class *classes.Definition) bool {
	return class != nil && (class.OwnState || g.writesOwnState(g.Behaviour(class.Base)))
}

func (g *generator) writeBehaviour(class *classes.Definition) {
	name, classType, base := g.names[class], g.classTypes[class], g.Behaviour(class.Base)
	fields := newScope("Type", g.classTypes[base])
	hasState := !g.writesOwnState(class) && g.supplied(g.CustomTypes(g.State(class)...))
	declarations := []declaration{{"Type", "*behaviour.Type", g.newType(class, hasState), "the class itself"}}
	for _, m := range class.Members {
		field := fields.take(exported(m.Name))
		switch {
		case m.IsState() && hasState:
			declarations = append(declarations, g.declareState(field, m))
		case m.IsCall() && g.supplied(g.CustomTypes(m)):
			declarations = append(declarations, g.declareCall(name, field, m))
		}
	}
	if g.writesOwnState(class) {
		g.note("%s has its own OnSerialize, so it has no state until Go declares it: `var %sState = behaviour.Custom(%[2]s.Type, codec)`.", class.Name, name)
	}

	g.line("\n// %s is the type of [%s].\ntype %[1]s struct {", classType, name)
	if base != nil {
		g.line("%s", g.classTypes[base])
	}
	for _, d := range declarations {
		g.line("%s %s // %s", d.name, d.goType, d.comment)
	}
	g.line("}\n\n// %s is the NetworkBehaviour %s.\nvar %[1]s = func() (c %[3]s) {", name, class.Name, classType)
	if base != nil {
		g.line("c.%s = %s", g.classTypes[base], g.names[base])
	}
	for _, d := range declarations {
		g.line("c.%s = %s", d.name, d.value)
	}
	g.line("return c\n}()")
}

func (g *generator) newType(class *classes.Definition, hasState bool) string {
	value := fmt.Sprintf("behaviour.NewType(%q)", class.Name)
	if base := g.Behaviour(class.Base); base != nil {
		value = fmt.Sprintf("%s.Type.Derive(%q)", g.names[base], class.Name)
	}
	switch {
	case !hasState:
		value += ".OwnState()"
	case class.FirstBit != nil:
		value += fmt.Sprintf(".FirstBit(%d)", *class.FirstBit)
	}
	return value + ".GeneratedFrom(describedClasses)"
}

func (g *generator) declareState(field string, m classes.Member) declaration {
	t := g.Type(m.Type)
	declare := func(holder, function, goTypes, codecs string) declaration {
		return declaration{
			name:    field,
			goType:  fmt.Sprintf("*behaviour.%s[%s]", holder, goTypes),
			value:   fmt.Sprintf("behaviour.%s(c.Type, %s)", function, codecs),
			comment: fmt.Sprintf("%s<%s> %s", function, strings.Join(m.TypeNames(), ", "), m.Name),
		}
	}
	switch m.Role {
	case classes.SyncVar:
		return declare("Var", "SyncVar", g.goType(t), g.codec(t))
	case classes.List:
		return declare("ListVar", "SyncList", g.goType(t), g.codec(t))
	case classes.Set:
		goType, codec := g.key(t)
		return declare("SetVar", "SyncSet", goType, codec)
	}
	goType, codec := g.key(g.Type(m.Key))
	return declare("DictionaryVar", "SyncDictionary", goType+", "+g.goType(t), codec+", "+g.codec(t))
}

var callFunctions = map[classes.Role]string{classes.Command: "Command", classes.ClientRPC: "ClientRPC", classes.TargetRPC: "TargetRPC"}

// declareCall also writes the struct that holds its arguments, if it has several.
func (g *generator) declareCall(class, field string, m classes.Member) declaration {
	var sent []classes.Member
	var signature []string
	for _, p := range m.Parameters {
		t := g.Type(p.Type)
		signature = append(signature, t.Name)
		if t.Shape != classes.Connection {
			sent = append(sent, p)
		}
	}
	goType, codec := "struct{}", "behaviour.None"
	if len(sent) == 1 {
		goType, codec = g.goType(g.Type(sent[0].Type)), g.codec(g.Type(sent[0].Type))
	} else if len(sent) > 1 {
		goType = g.scope.take(class + field + "Args")
		g.line("\n// %s holds the arguments of %s.%s.", goType, class, field)
		codec = "behaviour.Params(\n" + g.writeFields(goType, sent) + ")"
	}
	arguments := []string{"c.Type", fmt.Sprintf("%q", m.Name)}
	switch option := connectionOption(m); {
	case len(sent) == len(signature):
		arguments = append(arguments, codec)
	case len(sent) == len(signature)-1 && option != "":
		arguments = append(arguments, codec, option)
	default:
		arguments = append(arguments, fmt.Sprintf("%s.As(%q)", codec, strings.Join(signature, ",")))
	}
	if m.Unreliable {
		arguments = append(arguments, "behaviour.Unreliable")
	}
	if m.NoAuthority {
		arguments = append(arguments, "behaviour.NoAuthority")
	}
	if m.ExcludeOwner {
		arguments = append(arguments, "behaviour.ExcludeOwner")
	}
	value := fmt.Sprintf("behaviour.%s(%s)", callFunctions[m.Role], strings.Join(arguments, ", "))
	return declaration{field, "*behaviour.Remote[" + goType + "]", value, callInCSharp(m)}
}

// connectionOption returns the option that stands for a connection in its usual place among a call's parameters, or "".
func connectionOption(m classes.Member) string {
	const usual = "Mirror.NetworkConnectionToClient"
	switch types := m.TypeNames(); {
	case len(types) == 0:
	case m.Role == classes.Command && types[len(types)-1] == usual:
		return "behaviour.WithSender"
	case m.Role == classes.TargetRPC && types[0] == usual:
		return "behaviour.WithTarget"
	}
	return ""
}

// callInCSharp tells overloads apart, and says what a lone argument means.
func callInCSharp(m classes.Member) string {
	var parameters []string
	for _, p := range m.Parameters {
		parameters = append(parameters, p.Type+" "+p.Name)
	}
	return fmt.Sprintf("[%s] %s(%s)", exported(string(m.Role)), m.Name, strings.Join(parameters, ", "))
}

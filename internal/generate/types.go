package generate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/mirrorproto/classes"
)

// supplied reports whether the package declares a type and a codec for each of these custom types.
func (g *generator) supplied(custom []string) bool {
	return !slices.ContainsFunc(custom, func(name string) bool {
		def := g.Type(name).Definition
		return g.pkg.Declared[g.names[def]] == "" || g.pkg.Declared[g.codecs[def]] == ""
	})
}

func (g *generator) goType(t *classes.Type) string {
	switch {
	case t.Shape == classes.BuiltIn:
		return g.use(t.GoType)
	case t.Shape == classes.Sequence:
		return "[]" + g.goType(t.Element)
	case t.Shape == classes.Nullable:
		return "*" + g.goType(t.Element)
	case t.Shape == classes.Reference:
		return "behaviour.Ref"
	case t.Definition.Kind == classes.Class:
		return "*" + g.names[t.Definition]
	}
	return g.names[t.Definition]
}

// codec returns the expression for t's codec.
func (g *generator) codec(t *classes.Type) string {
	def := t.Definition
	switch {
	case t.Shape == classes.BuiltIn:
		return "behaviour." + t.Codec
	case t.Shape == classes.Sequence:
		return fmt.Sprintf("behaviour.%s(%s)", t.Codec, g.codec(t.Element))
	case t.Shape == classes.Nullable:
		return fmt.Sprintf("behaviour.Nullable(%s)", g.codec(t.Element))
	case t.Shape == classes.Reference:
		return fmt.Sprintf("behaviour.Reference(%q)", t.Name)
	case def.Kind == classes.Custom:
		return fmt.Sprintf("%s.As(%q)", g.codecs[def], t.Name)
	case g.open[def]:
		if g.forwards[def] == "" {
			g.forwards[def] = g.scope.take("forward" + g.names[def])
		}
		return fmt.Sprintf("%s.Codec(%q)", g.forwards[def], t.Name)
	}
	return g.codecs[def]
}

// key returns the Go type and the codec of a set's elements or a dictionary's keys.
func (g *generator) key(t *classes.Type) (goType, codec string) {
	if comparesByValue(t) {
		return g.goType(t), g.codec(t)
	}
	return "string", fmt.Sprintf("behaviour.Encoded(%s)", g.codec(t))
}

func comparesByValue(t *classes.Type) bool {
	if t.Shape != classes.Defined {
		return t.Shape == classes.BuiltIn || t.Shape == classes.Reference
	}
	isValue := t.Definition.Kind == classes.Struct || t.Definition.Kind == classes.Enum
	return isValue && !slices.ContainsFunc(t.Fields, func(field *classes.Type) bool { return !comparesByValue(field) })
}

// writeType writes a type after those that it holds.
func (g *generator) writeType(def *classes.Definition) {
	if g.written[def] {
		return
	}
	g.written[def] = true
	t, name := g.Type(def.Name), g.names[def]
	switch complete := g.supplied(t.CustomTypes()); {
	case def.Kind == classes.Custom && !complete:
		g.note("%s has its own reader and writer, so what uses it is left out. Declare the type %s and `var %s behaviour.Codec[%[2]s]` "+
			"in this package, and generate again.", def.Name, name, g.codecs[def])
	case def.Kind == classes.Custom || !complete:
	case def.Kind == classes.Enum:
		g.writeEnum(t)
	default:
		g.open[def] = true
		for _, field := range t.Fields {
			for field.Shape == classes.Sequence {
				field = field.Element
			}
			if field.Definition != nil {
				g.writeType(field.Definition)
			}
		}
		g.writeStruct(t)
		g.open[def] = false
	}
}

func (g *generator) writeEnum(t *classes.Type) {
	def := t.Definition
	name := g.names[def]
	g.line("\n// %s is the C# enum %s.\ntype %[1]s %[3]s", name, def.Name, t.Element.GoType)
	if def.Members != nil {
		g.line("\n// The values of %s.\nconst (", name)
		for _, m := range def.Members {
			g.line("%s %s = %s", g.scope.take(name+exported(m.Name)), name, m.Number)
		}
		g.line(")")
	}
	g.line("\n// %s reads and writes %s.\nvar %[1]s = behaviour.Enum[%[2]s](%[3]q)", g.codecs[def], name, def.Name)
}

func (g *generator) writeStruct(t *classes.Type) {
	def := t.Definition
	name := g.names[def]
	g.line("\n// %s is the C# %s %s.", name, def.Kind, def.Name)
	fields := g.writeFields(name, def.Members)
	codec := fmt.Sprintf("behaviour.%s[%s](%q,\n%s)", exported(string(def.Kind)), name, def.Name, fields)
	if forward := g.forwards[def]; forward != "" {
		g.line("\nvar %s behaviour.Forward[%s]", forward, g.goType(t))
		codec = fmt.Sprintf("%s.Bind(%s)", forward, codec)
	}
	g.line("\n// %s reads and writes %s.\nvar %[1]s = %[3]s", g.codecs[def], name, codec)
}

// writeFields writes a struct type, and returns the arguments that describe its fields to package behaviour.
func (g *generator) writeFields(name string, members []classes.Member) string {
	fields := newScope()
	var declarations, arguments strings.Builder
	for _, m := range members {
		t, field := g.Type(m.Type), fields.take(exported(m.Name))
		fmt.Fprintf(&declarations, "\n%s %s", field, g.goType(t))
		fmt.Fprintf(&arguments, "behaviour.Field(%s, func(v *%s) *%s { return &v.%s }),\n", g.codec(t), name, g.goType(t), field)
	}
	g.line("type %s struct {%s}", name, declarations.String())
	return arguments.String()
}

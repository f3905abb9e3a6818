package ruleset

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
)

// object is a JSON object.
type object = map[string]any

// Schema returns the JSON Schema of one game file, for editors. It describes the usual spelling of each key and value;
// only [Load] checks names, formulas and what goes together.
func Schema() []byte {
	defs := object{}
	root := gameForm.body(defs)
	maps.Copy(root, object{
		"$schema":     "http://json-schema.org/draft-07/schema#",
		"title":       "gasmirror game file",
		"description": "One of the YAML files that make up a game.",
		"definitions": defs,
	})
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(root); err != nil {
		panic(err) // the forms hold only plain values
	}
	return out.Bytes()
}

// define refers to a definition, and builds it on first use.
func define(defs object, name string, build func() object) object {
	if _, begun := defs[name]; !begun {
		defs[name] = nil
		defs[name] = build()
	}
	return object{"$ref": "#/definitions/" + name}
}

func anyOf(choices ...object) object { return object{"anyOf": choices} }

func (flagForm) schema(object) object   { return object{"type": "boolean"} }
func (nameForm) schema(object) object   { return object{"type": "string"} }
func (f wordForm) schema(object) object { return object{"enum": []string(f)} }
func (f textForm) schema(object) object { return maps.Clone(f.json) }

func (f numberForm) schema(object) object {
	s := object{"type": "integer"}
	if !f.whole {
		s = object{"type": []string{"number", "string"}, "pattern": percentPattern}
	}
	if f.min != attributes.MinValue {
		s["minimum"] = f.min
	}
	if f.max != attributes.MaxValue {
		s["maximum"] = f.max
	}
	return s
}

func (f listForm) schema(defs object) object {
	if f.least > 1 {
		return f.array(defs)
	}
	if f.least == 1 {
		return anyOf(f.array(defs), f.of.schema(defs))
	}
	return anyOf(f.array(defs), f.of.schema(defs), object{"type": "null"})
}

func (f listForm) array(defs object) object {
	s := object{"type": "array", "items": f.of.schema(defs)}
	if f.least > 0 {
		s["minItems"] = f.least
	}
	if f.most > 0 {
		s["maxItems"] = f.most
	}
	if f.distinct {
		s["uniqueItems"] = true
	}
	return s
}

func (f tableForm) schema(defs object) object {
	return object{"type": []string{"object", "null"}, "additionalProperties": f.of.schema(defs)}
}

func (f *eitherForm) schema(defs object) object {
	build := func() object {
		choices := []object{f.scalar.schema(defs)}
		if f.list != nil {
			choices = append(choices, f.list.array(defs))
		}
		if f.mapping != nil {
			choices = append(choices, f.mapping.schema(defs))
		}
		return anyOf(choices...)
	}
	if f.name == "" {
		return build()
	}
	return define(defs, f.name, build)
}

func (f *record) schema(defs object) object {
	ref := define(defs, f.name, func() object { return f.body(defs) })
	if f.short != "" {
		return anyOf(f.find(f.short).form.schema(defs), ref)
	}
	return ref
}

func (f *record) body(defs object) object {
	properties := object{}
	var needed []string
	for _, k := range f.keys {
		properties[k.name] = k.schema(defs)
		if k.required {
			needed = append(needed, k.name)
		}
	}
	s := object{"type": "object", "properties": properties, "additionalProperties": false}
	if needed != nil {
		s["required"] = needed
	}
	if len(f.oneOf) > 0 {
		given := mapped(f.oneOf, func(name string) object { return object{"required": []string{name}} })
		if f.orNone {
			given = append(given, object{"not": anyOf(slices.Clone(given)...)})
		}
		s["oneOf"] = given
	} else if needed == nil {
		s["type"] = []string{"object", "null"}
	}
	return s
}

func (k key) schema(defs object) object {
	s := k.form.schema(defs)
	if _, isRef := s["$ref"]; isRef {
		// Draft 7 ignores whatever stands beside a reference.
		s = object{"allOf": []object{s}}
	}
	s["description"] = k.doc
	if json.Valid([]byte(k.preset)) {
		s["default"] = json.RawMessage(k.preset)
	} else if k.preset != "" {
		s["default"] = k.preset
	}
	return s
}

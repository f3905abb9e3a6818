package classes

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	maxName      = 255
	maxAncestors = 32
)

// NamePattern matches the name of a type or of a member, and a type as members give it.
var NamePattern = regexp.MustCompile("^[\\pL\\pM\\pN\\p{Pc}.+`<>,?\\[\\]]+$")

var (
	rolesOf = map[Kind][]Role{
		Behaviour: {SyncVar, List, Set, Dictionary, Command, ClientRPC, TargetRPC},
		Struct:    {Field},
		Class:     {Field},
		Enum:      {Constant},
		Custom:    {},
	}
	enumBases = []string{"sbyte", "byte", "short", "ushort", "int", "uint", "long", "ulong"}
)

// checker links a description's types, in passes of which each relies on the last.
type checker struct {
	*Description
	current *Definition
	faults  []Fault
}

func (d *Description) check() []Fault {
	c := &checker{Description: d}
	for _, pass := range []func(*Definition){c.register, c.link, c.checkSize, c.checkContainment, c.checkRepeats} {
		for _, c.current = range d.definitions {
			pass(c.current)
		}
		if c.faults != nil {
			return c.faults
		}
	}
	// What package behaviour would refuse: too many SyncVars, or two calls with one hash.
	types := d.Types(Untrusted)
	for _, c.current = range d.definitions {
		if c.current.Kind != Behaviour {
			continue
		}
		if err := types[c.current.Name].Check(); err != nil {
			_, cause, _ := strings.Cut(err.Error(), ": ")
			c.fault("%s", strings.ReplaceAll(cause, "\n", "; "))
		}
	}
	return c.faults
}

func (c *checker) fault(format string, args ...any) {
	c.faults = append(c.faults, Fault{Definition: c.current, Message: fmt.Sprintf(format, args...)})
}

func (c *checker) checkName(name string) bool {
	valid := len(name) <= maxName && NamePattern.MatchString(name)
	if !valid {
		c.fault("%.60q is not a name that C# could have", name)
	}
	return valid
}

func (c *checker) register(def *Definition) {
	table := c.defined
	if def.Kind == Behaviour {
		table = c.behaviours
	}
	c.checkName(def.Name)
	switch {
	case rolesOf[def.Kind] == nil:
		c.fault("%.60q is no kind of definition", def.Kind)
	case table[def.Name] != nil:
		c.fault("it is defined twice")
	case def.Message && (def.Kind == Behaviour || def.Kind == Enum):
		c.fault("only a struct, a class or a custom type can be a message")
	case def.Kind != Behaviour:
		c.types[def.Name] = &Type{Shape: Defined, Name: def.Name, Definition: def}
	}
	table[def.Name] = def
}

func (c *checker) link(def *Definition) {
	switch def.Kind {
	case Behaviour:
		c.checkBase(def)
	case Enum:
		if !slices.Contains(enumBases, def.Base) {
			c.fault("an enum's underlying type must be one of %s", strings.Join(enumBases, ", "))
			return
		}
		underlying := builtIns[def.Base]
		c.types[def.Name].Element = &underlying
	}
	for _, m := range def.Members {
		if !slices.Contains(rolesOf[def.Kind], m.Role) {
			c.fault("a %s cannot have a %.60s", def.Kind, m.Role)
		} else if c.checkName(m.Name) {
			c.linkMember(def, m)
		}
	}
}

func (c *checker) checkBase(def *Definition) {
	if def.Base != "" && c.behaviours[def.Base] == nil {
		c.fault("its base %.255q is not among the behaviours", def.Base)
	}
	for ancestors := 0; def != nil; ancestors++ {
		if ancestors > maxAncestors {
			c.fault("it derives from itself, or from more than %d classes", maxAncestors)
			return
		}
		def = c.behaviours[def.Base]
	}
}

func (c *checker) linkMember(def *Definition, m Member) {
	for _, p := range m.Parameters {
		c.checkName(p.Name)
	}
	for _, name := range m.TypeNames() {
		if !c.checkName(name) {
			continue
		}
		switch t, err := c.resolve(name); {
		case err != nil:
			c.fault("%s: %v", m.Name, err)
		case t.Shape == Connection && !m.IsCall():
			c.fault("%s: %s can only be a call's parameter", m.Name, name)
		case m.Role == Field:
			owner := c.types[def.Name]
			owner.Fields = append(owner.Fields, t)
		}
	}
	if m.Role == Constant && c.types[def.Name].Element.parts[0].encode(new(writer), m.Number) != nil {
		c.fault("%s: %.60q is not a whole number that fits in the type %s", m.Name, m.Number, def.Base)
	} else if m.Role == Constant && !isPlainNumber(m.Number) {
		c.fault("%s: write %s with no plus sign and no zeros in front", m.Name, m.Number)
	}
}

// isPlainNumber reports whether Go would read the text as the decimal number that it is.
func isPlainNumber(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	n, err := strconv.ParseUint(digits, 10, 64)
	return err == nil && strconv.FormatUint(n, 10) == digits
}

func (c *checker) checkSize(def *Definition) {
	var names []string
	if def.Kind != Behaviour {
		names = append(names, def.Name)
	}
	for _, m := range def.Members {
		names = append(names, m.TypeNames()...)
	}
	for _, name := range names {
		t := c.types[name]
		t.measure()
		if t.weight > maxWeight {
			c.fault("%s has more than the limit of %d fields, with those of its fields", name, maxWeight)
			return
		}
	}
}

// checkContainment finds a struct that holds itself by value, whose encoding would never end.
func (c *checker) checkContainment(def *Definition) {
	if def.Kind != Struct {
		return
	}
	root, seen := c.types[def.Name], map[*Type]bool{}
	var holdsRoot func(*Type) bool
	holdsRoot = func(t *Type) bool {
		if seen[t] || !t.is(Struct) {
			return t == root
		}
		seen[t] = true
		return slices.ContainsFunc(t.Fields, holdsRoot)
	}
	if holdsRoot(root) {
		c.fault("a struct cannot hold itself")
	}
}

// checkRepeats makes sure that values can be given by name. The exporter renames a member that hides another.
func (c *checker) checkRepeats(def *Definition) {
	members := def.Members
	if def.Kind == Behaviour {
		members = c.State(def)
	}
	seen := map[string]bool{}
	for _, m := range members {
		if seen[m.Name] {
			c.fault("it has two members called %s", m.Name)
		}
		seen[m.Name] = true
	}
}

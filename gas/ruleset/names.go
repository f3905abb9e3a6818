package ruleset

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/textfile"
)

// nameForm is a name, whether it defines something or refers to it.
type nameForm struct {
	pattern *regexp.Regexp
	rule    string
	// makesTag is set where a tag can be owned, carried or sent, which is what makes it exist.
	makesTag bool
}

const segment = `[\pL\pM\pN_-]+`

var (
	// identifier can stand in a formula.
	identifier = nameForm{
		pattern: regexp.MustCompile(`^[\pL_][\pL\p{Nd}_]*$`),
		rule:    "use letters, digits and _, and begin with a letter",
	}
	// plainName can be one segment of a tag.
	plainName = nameForm{
		pattern: regexp.MustCompile(`^` + segment + `$`),
		rule:    "use letters, digits, _ and -",
	}
	dottedName = nameForm{
		pattern: regexp.MustCompile(`^` + segment + `(\.` + segment + `)*$`),
		rule:    "use letters, digits, _ and -, with single dots between the parts",
	}
	newTag = nameForm{pattern: dottedName.pattern, rule: dottedName.rule, makesTag: true}
	label  = nameForm{
		pattern: regexp.MustCompile(`^[\pL\pM\pN_./ -]+$`),
		rule:    "use letters, digits, spaces and _ - . /",
	}
	title = nameForm{pattern: regexp.MustCompile(`^[^“„‘‚«\n][^\n]*$`), rule: "use one line of text"}
)

// problem says what is wrong with a name, if anything is.
func (f nameForm) problem(name string) string {
	switch {
	case len(name) > rules.MaxName:
		return fmt.Sprintf("the name %.30q... is longer than the limit of %d bytes", name, rules.MaxName)
	case f.pattern.MatchString(name):
		return ""
	case textfile.HasCurlyQuotes(name):
		return fmt.Sprintf("%s: %s", name, textfile.CurlyQuotesHint)
	case strings.Contains(name, ","):
		return fmt.Sprintf("%q is not a valid name; a list of names needs [ ] around it", name)
	}
	return fmt.Sprintf("%q is not a valid name: %s", name, f.rule)
}

func (f nameForm) read(l *loader, n *node) {
	if n.kind != scalarNode {
		l.mismatch(n, "a name")
	} else if problem := f.problem(n.text); problem != "" {
		l.reject(n, "%s", problem)
	} else if f.makesTag {
		l.defineTag(n, n.text)
	}
}

// namespace numbers the names of one kind of thing in the order of their definition.
type namespace struct {
	what   string
	names  []string
	places []place
	ids    map[string]int
	folded map[string]int
}

func newNamespace(what string, builtIn ...string) *namespace {
	s := &namespace{what: what, ids: map[string]int{}, folded: map[string]int{}}
	for _, name := range builtIn {
		s.add(name, place{})
	}
	return s
}

func (s *namespace) add(name string, at place) int {
	id := len(s.names)
	s.ids[name], s.folded[strings.ToLower(name)] = id, id
	s.names = append(s.names, name)
	s.places = append(s.places, at)
	return id
}

func (s *namespace) has(name string) bool {
	_, ok := s.ids[name]
	return ok
}

func (s *namespace) origin(id int) string {
	if s.places[id].file == "" {
		return "built in"
	}
	return "at " + s.places[id].String()
}

// intern returns the id of a name, and adds the name if it is new.
func (r *report) intern(s *namespace, n *node, name string) int {
	if id, ok := s.ids[name]; ok {
		return id
	}
	if id, ok := s.folded[strings.ToLower(name)]; ok {
		r.fault(n, "%s %q differs only in letter case from %q (%s)", s.what, name, s.names[id], s.origin(id))
	} else if len(s.names) == rules.MaxEntries {
		r.fault(n, "%s %q is one more than the limit of %d in a game", s.what, name, rules.MaxEntries)
	}
	return s.add(name, n.place)
}

// defineAll numbers the entries of a table, and removes those whose names are taken.
func (r *report) defineAll(s *namespace, table *node) {
	table.keep(func(item *node) bool {
		if id, taken := s.ids[item.key]; taken {
			r.fault(item, "%q is given twice: here and %s", item.key, s.origin(id))
			return false
		}
		r.intern(s, item, item.key)
		return true
	})
}

// lookUp returns the id of a name, or None after a fault.
func (l *loader) lookUp(s *namespace, n *node, name string) int {
	if id, ok := s.ids[name]; ok {
		return id
	}
	lost := l.incomplete || l.lost[name] || l.lost[strings.TrimPrefix(name, cooldownPrefix)]
	if !lost && !l.full() && !n.quiet {
		l.fault(n, "unknown %s %.60q%s", s.what, name, l.unknownHint(s, name))
	}
	return rules.None
}

// unknownHint tells first of a unit or an effect that stands where a tag should.
func (l *loader) unknownHint(s *namespace, name string) string {
	switch {
	case s == l.tags && l.units.has(name):
		return fmt.Sprintf(`; that is a unit, and its name is no tag: give it "tags: [%s]"`, name)
	case s == l.tags && l.effects.has(name):
		return `; that is an effect, and its name is no tag: name a tag that it has or grants`
	}
	return nameHint(name, s.names)
}

// refer returns the id of the thing that n names, or None if n is absent or at fault.
func refer[ID ~int32](l *loader, s *namespace, n *node) ID {
	if !n.is(scalarNode) {
		return rules.None
	}
	return ID(l.lookUp(s, n, n.text))
}

// referAll returns the ids of the things that a list names, without those at fault.
func referAll[ID ~int32](l *loader, s *namespace, list *node) []ID {
	ids := collect(list, func(n *node) ID { return refer[ID](l, s, n) })
	return slices.DeleteFunc(ids, func(id ID) bool { return id == rules.None })
}

// defineTag makes a tag and its ancestors exist.
func (l *loader) defineTag(n *node, name string) rules.TagID {
	if id, ok := l.tags.ids[name]; ok {
		return rules.TagID(id)
	}
	parent, before := rules.TagID(rules.None), len(l.faults)
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		parent = l.defineTag(n, name[:dot])
	}
	l.rules.Tags = append(l.rules.Tags, rules.Tag{Name: name, Parent: parent})
	if len(l.faults) > before {
		// An ancestor is at fault, so this spelling must not be held against the right one.
		defer delete(l.tags.folded, strings.ToLower(name))
		return rules.TagID(l.tags.add(name, n.place))
	}
	return rules.TagID(l.intern(l.tags, n, name))
}

func (l *loader) tag(n *node) rules.TagID        { return refer[rules.TagID](l, l.tags, n) }
func (l *loader) tagList(n *node) []rules.TagID  { return referAll[rules.TagID](l, l.tags, n) }
func (l *loader) attribute(n *node) rules.AttrID { return refer[rules.AttrID](l, l.attributes, n) }

func (l *loader) cue(n *node) rules.CueID {
	if !n.is(scalarNode) {
		return 0
	}
	return rules.CueID(l.intern(l.cues, n, n.text))
}

package generate

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gasmirror/gasmirror/mirrorproto/classes"
)

// scope hands out Go names that differ from one another.
type scope map[string]bool

func newScope(reserved ...string) scope {
	s := scope{}
	for _, name := range reserved {
		s[name] = true
	}
	return s
}

// take returns name, with a number after it if it is taken.
func (s scope) take(name string) string {
	free := name
	for n := 2; s[free]; n++ {
		free = name + strconv.Itoa(n)
	}
	s[free] = true
	return free
}

// exported turns any text into an exported Go name: m_hitPoints and _hit_points both give HitPoints.
func exported(text string) string {
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	var name []rune
	for _, word := range strings.FieldsFunc(strings.TrimPrefix(text, "m_"), isBreak) {
		letters := []rune(word)
		letters[0] = unicode.ToUpper(letters[0])
		name = append(name, letters...)
	}
	if len(name) == 0 || !unicode.IsUpper(name[0]) {
		return "X" + string(name)
	}
	return string(name)
}

// shortName returns the Go name made of a type's own name and as many of the names around it.
func shortName(full string, outer int) string {
	plain, _, _ := strings.Cut(full, "<")
	parts := strings.FieldsFunc(plain, func(r rune) bool { return r == '.' || r == '+' })
	for i, part := range parts {
		parts[i], _, _ = strings.Cut(part, "`")
	}
	return exported(strings.Join(parts[max(len(parts)-1-outer, 0):], "_"))
}

// nameDefinitions gives each the shortest name that no other could have.
func nameDefinitions(s scope, definitions []*classes.Definition) map[*classes.Definition]string {
	const mostOuter = 8
	names := map[*classes.Definition]string{}
	unnamed := slices.Clone(definitions)
	for outer := range mostOuter {
		claims := map[string]int{}
		for _, def := range unnamed {
			claims[shortName(def.Name, outer)]++
		}
		unnamed = slices.DeleteFunc(unnamed, func(def *classes.Definition) bool {
			name := shortName(def.Name, outer)
			free := claims[name] == 1 && !s[name]
			if free {
				names[def] = s.take(name)
			}
			return free
		})
	}
	for _, def := range unnamed {
		names[def] = s.take(shortName(def.Name, mostOuter))
	}
	return names
}

package classes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The text of a description is what a server sends its clients, what a build of the Unity project keeps, and what
// generated Go keeps. Each definition is a line, and each fact about it a line that begins with a space:
//
//	behaviour Demo.Dog
//	 base Demo.Animal
//	 syncVar nick string
//	 dictionary tricks string int
//	 command CmdFetch stick:UnityEngine.GameObject unreliable noAuthority
//
// The adapter's ClassDefinition.cs writes the same lines.

// String returns the text that [Parse] reads.
func (d *Description) String() string {
	var text strings.Builder
	for _, def := range d.definitions {
		text.WriteString(strings.Join(def.lines(), "\n ") + "\n")
	}
	return text.String()
}

// MarshalText returns [Description.String].
func (d Description) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

type switchWord struct {
	word string
	on   *bool
}

func (def *Definition) switches() []switchWord {
	return []switchWord{{"ownState", &def.OwnState}, {"message", &def.Message}}
}

func (m *Member) switches() []switchWord {
	return []switchWord{{"unreliable", &m.Unreliable}, {"noAuthority", &m.NoAuthority}, {"excludeOwner", &m.ExcludeOwner}}
}

func wordsOf(switches []switchWord) (words []string) {
	for _, s := range switches {
		if *s.on {
			words = append(words, s.word)
		}
	}
	return words
}

func turnOn(switches []switchWord, word string) (known bool) {
	for _, s := range switches {
		if s.word == word {
			*s.on = true
			return true
		}
	}
	return false
}

func (def *Definition) lines() []string {
	lines := []string{string(def.Kind) + " " + def.Name}
	if def.Base != "" {
		lines = append(lines, "base "+def.Base)
	}
	if def.FirstBit != nil {
		lines = append(lines, "firstBit "+strconv.Itoa(*def.FirstBit))
	}
	lines = append(lines, wordsOf(def.switches())...)
	for _, m := range def.Members {
		words := []string{string(m.Role), m.Name}
		switch {
		case m.IsCall():
			for _, p := range m.Parameters {
				words = append(words, p.Name+":"+p.Type)
			}
			words = append(words, wordsOf(m.switches())...)
		case m.Role == Constant:
			words = append(words, m.Number)
		default:
			words = append(words, m.TypeNames()...)
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return lines
}

// Parse reads and checks the text of a description.
func Parse(text string) (*Description, error) {
	var definitions []*Definition
	for line := range strings.Lines(text) {
		words := strings.Fields(line)
		isFact := strings.HasPrefix(line, " ")
		switch {
		case !isFact && len(words) == 2:
			definitions = append(definitions, &Definition{Kind: Kind(words[0]), Name: words[1]})
		case !isFact || definitions == nil || !definitions[len(definitions)-1].takeFact(words):
			return nil, fmt.Errorf("the description of the classes has the unreadable line %.80q", line)
		}
	}
	d, faults := New(definitions)
	if faults != nil {
		return nil, faults[0]
	}
	return d, nil
}

func (def *Definition) takeFact(words []string) (readable bool) {
	if len(words) < 2 {
		return len(words) == 1 && turnOn(def.switches(), words[0])
	}
	m, rest := Member{Role: Role(words[0]), Name: words[1]}, words[2:]
	switch {
	case words[0] == "base":
		def.Base = words[1]
		return len(rest) == 0 && (def.Kind == Behaviour || def.Kind == Enum)
	case words[0] == "firstBit":
		bit, err := strconv.Atoi(words[1])
		def.FirstBit = &bit
		return len(rest) == 0 && err == nil
	case m.IsCall():
		for _, word := range rest {
			if name, typ, isParameter := strings.Cut(word, ":"); isParameter {
				m.Parameters = append(m.Parameters, Member{Name: name, Type: typ})
			} else if !turnOn(m.switches(), word) {
				return false
			}
		}
	case m.Role == Dictionary && len(rest) == 2:
		m.Key, m.Type = rest[0], rest[1]
	case len(rest) != 1:
		return false
	case m.Role == Constant:
		m.Number = rest[0]
	default:
		m.Type = rest[0]
	}
	def.Members = append(def.Members, m)
	return true
}

// ChangesSince returns a sentence for each definition that both have, and that has changed.
func (d *Description) ChangesSince(old *Description) (changes []string) {
	for _, now := range d.definitions {
		before := old.defined[now.Name]
		if now.Kind == Behaviour {
			before = old.behaviours[now.Name]
		}
		if before == nil {
			continue
		}
		if change := firstChange(before.lines(), now.lines()); change != "" {
			changes = append(changes, now.Name+" "+change)
		}
	}
	return changes
}

func firstChange(before, now []string) string {
	i := 0
	for i < len(before) && i < len(now) && before[i] == now[i] {
		i++
	}
	lost := i < len(before) && !slices.Contains(now[i:], before[i])
	gained := i < len(now) && !slices.Contains(before[i:], now[i])
	switch {
	case i == len(before) && i == len(now):
		return ""
	case lost && !gained:
		return fmt.Sprintf("has lost %q", before[i])
	case gained && !lost:
		return fmt.Sprintf("has gained %q", now[i])
	}
	return fmt.Sprintf("has %q in place of %q", now[i], before[i])
}

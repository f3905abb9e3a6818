package cli

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// ConfigFlag names the flag that holds the path of a file of settings.
const ConfigFlag = "config"

// Secret is the value of a flag that names a secret's file. A variable may hold the secret itself instead.
type Secret interface {
	flag.Value
	Variable() string
}

// Variable returns the environment variable for a flag.
func Variable(prefix, flag string) string {
	return prefix + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// serviceLink matches what Kubernetes sets in every pod for each Service of its namespace.
var serviceLink = regexp.MustCompile(`_(SERVICE_HOST|SERVICE_PORT(_\w+)?|PORT(_\d+_(TCP|UDP|SCTP)(_\w+)?)?)$`)

// Fill sets the flags that the command line left out: from the environment, or else from the
// file that ConfigFlag names. It reports every fault at once. Unknown variables are only
// warnings, since a program shares its environment with others.
func Fill(flags *flag.FlagSet, prefix string, environ []string) (warnings []string, err error) {
	s := settings{flags: flags, given: map[string]bool{}}
	flags.Visit(func(f *flag.Flag) { s.given[f.Name] = true })
	warnings = s.readEnvironment(prefix, environ)
	if path := flags.Lookup(ConfigFlag).Value.String(); path != "" {
		if data, err := os.ReadFile(path); err != nil {
			s.fault("--"+ConfigFlag, "%v", err)
		} else {
			s.readFile(path, data)
		}
	}
	if s.faults != nil {
		return warnings, usageError{errors.Join(s.faults...)}
	}
	return warnings, nil
}

type settings struct {
	flags  *flag.FlagSet
	given  map[string]bool // by a source that beats the one being read
	faults []error
}

func (s *settings) fault(where, format string, args ...any) {
	s.faults = append(s.faults, fmt.Errorf("%s: %s", where, fmt.Sprintf(format, args...)))
}

func (s *settings) set(where string, f *flag.Flag, text string) {
	if err := s.flags.Set(f.Name, text); err != nil {
		s.fault(where, "invalid value %q: %s", text, strings.Replace(err.Error(), parseError, expected(f), 1))
	}
}

func (s *settings) readEnvironment(prefix string, environ []string) (warnings []string) {
	values := map[string]string{}
	for _, entry := range environ {
		if name, value, _ := strings.Cut(entry, "="); strings.HasPrefix(name, prefix) && value != "" {
			values[name] = value
		}
	}
	var known []string
	s.flags.VisitAll(func(f *flag.Flag) {
		name := Variable(prefix, f.Name)
		known = append(known, name)
		value, given := values[name]
		if given && !s.given[f.Name] {
			s.set(name, f, value)
		}
		if secret, ok := f.Value.(Secret); ok {
			known = append(known, secret.Variable())
			_, direct := values[secret.Variable()]
			if direct && given && !s.given[f.Name] {
				s.fault(name, "set either this or %s", secret.Variable())
			}
			given = given || direct
		}
		s.given[f.Name] = s.given[f.Name] || given
	})
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if !slices.Contains(known, name) && !serviceLink.MatchString(name) {
			warnings = append(warnings, "unknown variable "+name+Hint(name, known))
		}
	}
	return warnings
}

func (s *settings) readFile(path string, data []byte) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	seen := map[string]int{}
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return
		} else if err != nil {
			s.fault(path, "%s", strings.TrimPrefix(err.Error(), "yaml: "))
			return
		}
		root := document.Content[0]
		if root.Kind != yaml.MappingNode {
			if root.Tag != "!!null" {
				s.fault(fmt.Sprintf("%s:%d", path, root.Line), "write one flag a line, as NAME: VALUE")
			}
			continue
		}
		for pair := range slices.Chunk(root.Content, 2) {
			key, where := pair[0], fmt.Sprintf("%s:%d", path, pair[0].Line)
			if line, twice := seen[key.Value]; twice {
				s.fault(where, "%s is already set on line %d", key.Value, line)
				continue
			}
			seen[key.Value] = key.Line
			s.readEntry(where, filepath.Dir(path), key.Value, pair[1])
		}
	}
}

func (s *settings) readEntry(where, dir, key string, value *yaml.Node) {
	f := s.flags.Lookup(key)
	if f == nil || key == ConfigFlag {
		var known []string
		s.flags.VisitAll(func(f *flag.Flag) {
			if f.Name != ConfigFlag {
				known = append(known, f.Name)
			}
		})
		if slices.Contains(known, key+"-file") {
			s.fault(where, "unknown key %q; did you mean %q?", key, key+"-file")
		} else {
			s.fault(where, "unknown key %q%s", key, Hint(key, known))
		}
		return
	}
	text, ok := scalars(value)
	if !ok {
		s.fault(where, "%s needs a value, or a list of values", key)
	} else if !s.given[key] {
		// A path starts at the file, so that it means the same from any working directory.
		if kind, _ := flag.UnquoteUsage(f); (kind == "FILE" || kind == "DIR") && text != "" && !filepath.IsAbs(text) {
			text = filepath.Join(dir, text)
		}
		s.set(where+": "+key, f, text)
	}
}

// scalars returns a value as it would be typed: a list has commas between its items.
func scalars(value *yaml.Node) (text string, ok bool) {
	if value.Alias != nil {
		value = value.Alias
	}
	items := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		items = value.Content
	}
	var texts []string
	for _, item := range items {
		if item.Kind != yaml.ScalarNode || item.Tag == "!!null" {
			return "", false
		}
		texts = append(texts, item.Value)
	}
	return strings.Join(texts, ","), texts != nil
}

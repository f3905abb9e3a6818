package randomgame

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// String returns the game as YAML, with a line for each thing that it defines.
func (g Game) String() string {
	var text strings.Builder
	for _, key := range sortedKeys(g.root) {
		section, isTable := g.root[key].(table)
		if !isTable || len(section) == 0 {
			fmt.Fprintf(&text, "%s: %s\n", key, flow(g.root[key]))
			continue
		}
		fmt.Fprintf(&text, "%s:\n", key)
		for _, name := range sortedKeys(section) {
			fmt.Fprintf(&text, "  %s: %s\n", name, flow(section[name]))
		}
	}
	return text.String()
}

func sortedKeys(t table) []string { return slices.Sorted(maps.Keys(t)) }

var needsNoQuotes = regexp.MustCompile(`^\w[\w.%]*$`)

// flow writes a value on one line.
func flow(value any) string {
	var parts []string
	switch value := value.(type) {
	case table:
		for _, key := range sortedKeys(value) {
			parts = append(parts, key+": "+flow(value[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case list:
		for _, item := range value {
			parts = append(parts, flow(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case string:
		if needsNoQuotes.MatchString(value) {
			return value
		}
		return "'" + value + "'"
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

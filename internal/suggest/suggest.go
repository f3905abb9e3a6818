// Package suggest helps with a name that is not known.
package suggest

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
)

// maxWord bounds the work for a word of any length.
const maxWord = 128 // bytes

// Nearest ends a message with the few choices most like a word, those that contain it first. With no choice it is empty.
func Nearest(word string, choices []string) string {
	word = strings.ToLower(word[:min(len(word), maxWord)])
	distances := map[string]int{}
	for _, choice := range choices {
		distances[choice] = 0
		if lower := strings.ToLower(choice); !strings.Contains(lower, word) {
			distances[choice] = levenshtein.ComputeDistance(word, lower)
		}
	}
	sorted := slices.SortedFunc(maps.Keys(distances), func(a, b string) int { return cmp.Or(distances[a]-distances[b], cmp.Compare(a, b)) })
	var quoted []string
	for _, choice := range sorted[:min(len(sorted), 3)] {
		quoted = append(quoted, strconv.Quote(choice))
	}
	if len(quoted) == 0 {
		return ""
	}
	return "; nearest: " + strings.Join(quoted, ", ")
}

// Package suggest helps with a name that is not known.
package suggest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
	"golang.org/x/text/unicode/norm"
)

// maxCompared is how many bytes of a name's end count. The cost of a comparison grows with the square of the length.
const maxCompared = 64

// fold removes the differences of letter case and width.
func fold(name string) string {
	end := name[max(len(name)-maxCompared, 0):]
	return strings.ToLower(norm.NFKC.String(end))
}

// distance counts the edits between two folded names.
func distance(word, choice string) int {
	if strings.HasSuffix(choice, "."+word) {
		return 1 // a tag written without its ancestors
	}
	return levenshtein.ComputeDistance(word, choice)
}

// Closest returns the first of the choices most like word, and whether it is near enough for word to be a typo.
func Closest(word string, choices []string) (best string, typo bool) {
	word = fold(word)
	least := math.MaxInt
	for _, choice := range choices {
		if edits := distance(word, fold(choice)); edits < least {
			best, least = choice, edits
		}
	}
	length := utf8.RuneCountInString(strings.TrimLeft(word, "-")) // a flag's dashes say nothing
	return best, least < length && least <= max(2, length/3)
}

// DidYouMean ends a message with the choice of which word is a typo. With no such choice it is empty.
func DidYouMean(word string, choices []string) string {
	best, typo := Closest(word, choices)
	if !typo {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// Nearest ends a message with the few choices most like a word, those that contain it first. With no choice it is empty.
func Nearest(word string, choices []string) string {
	if len(choices) == 0 {
		return ""
	}
	word = fold(word)
	edits := map[string]int{}
	for _, choice := range choices {
		if folded := fold(choice); !strings.Contains(folded, word) {
			edits[choice] = distance(word, folded)
		}
	}
	nearerFirst := func(a, b string) int { return cmp.Or(edits[a]-edits[b], cmp.Compare(a, b)) }
	sorted := slices.Compact(slices.SortedFunc(slices.Values(choices), nearerFirst))
	var quoted []string
	for _, choice := range sorted[:min(len(sorted), 3)] {
		quoted = append(quoted, strconv.Quote(choice))
	}
	return "; nearest: " + strings.Join(quoted, ", ")
}

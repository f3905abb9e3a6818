package suggest

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDidYouMeanAnswersOnlyATypo(t *testing.T) {
	choices := []string{"Health", "Mana", "State.Wet", "--json", "--ws"}
	for word, want := range map[string]string{"Helth": "Health", "mana": "Mana", "Ｍａｎａ": "Mana", "Wet": "State.Wet", "--jsno": "--json"} {
		assert.Equal(t, `; did you mean "`+want+`"?`, DidYouMean(word, choices))
	}
	for _, word := range []string{"", "Stamina", "--x", strings.Repeat("Mana", 1<<18)} {
		assert.Empty(t, DidYouMean(word, choices))
	}
	assert.Empty(t, DidYouMean("Mana", nil))
}

func TestNearestListsThreeWithThoseThatContainTheWordFirst(t *testing.T) {
	choices := []string{"Blink", "Belt", "Belt", "Heal", "ChainedBolts"}
	assert.Equal(t, `; nearest: "ChainedBolts", "Belt", "Blink"`, Nearest("bolt", choices))
	assert.Empty(t, Nearest("bolt", nil))
}

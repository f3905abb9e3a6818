package moba_test

import (
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server/host"
)

// TestTheTutorial makes each edit of docs/tutorial.md to the starter game, and casts the result.
func TestTheTutorial(t *testing.T) {
	page, err := os.ReadFile("../../docs/tutorial.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```yaml\r?\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	damage := []int64{5, 5, 20, 26, 26}
	require.Len(t, blocks, len(damage))

	dir := t.TempDir()
	require.Zero(t, host.Program{}.Run(t.Context(), []string{"init", dir}, io.Discard, t.Output()))
	loadWith := func(text []byte) (*ruleset.Game, error) {
		require.NoError(t, os.WriteFile(filepath.Join(dir, "ember.yaml"), text, 0o600))
		return ruleset.LoadDir(dir)
	}
	_, err = loadWith([]byte(blocks[0][1]))
	require.Error(t, err)
	assert.Contains(t, string(page), "mygame/"+err.Error())

	file := map[string]any{}
	for step, block := range blocks {
		game, err := loadWith(edit(t, file, strings.ReplaceAll(block[1], "Helth", "Health")))
		require.NoError(t, err, "block %d", step)
		world, err := gas.NewWorld(game.Rules, 1, gas.Extensions{})
		require.NoError(t, err)

		f := field{World: world, t: t}
		caster, victim := f.spawn("Apprentice", "", 0), f.spawn("Apprentice", "", 12)
		f.use(caster, "Ember", victim, 150)
		assert.Equal(t, attributes.FromInt(200-damage[step]), victim.Current("Health"), "block %d", step)
	}
}

// edit adds the definitions in block to file, in place of those with the same names, and returns it as YAML.
func edit(t *testing.T, file map[string]any, block string) []byte {
	var changes map[string]any
	require.NoError(t, yaml.Unmarshal([]byte(block), &changes))
	for key, change := range changes {
		if defined, ok := file[key].(map[string]any); ok {
			maps.Copy(defined, change.(map[string]any))
		} else {
			file[key] = change
		}
	}
	text, err := yaml.Marshal(file)
	require.NoError(t, err)
	return text
}

package moba_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/examples/moba"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

// unused is all of the format that the game leaves out.
var unused = []string{
	// These need Go code. examples/embed has the first three.
	"ability.custom", "ability.serverOnly", "amount.calculation", "game.tags",
	// Network settings, best left at their defaults.
	"game.cooldownTolerance", "game.inputBuffer", "game.maxRewind",
	// The defaults suit a flat field on which all walk.
	"game.playerTeams", "game.ground", "game.solids", "unit.jump", "unit.fly",
	// It has no doors. Those of docs/walls.md are run by the tests of package gas.
	"unit.wall", "area.wall", "barrier.box", "barrier.sphere", "barrier.capsule", "barrier.at", "barrier.rotation", "barrier.require",
	// It is one match on one map.
	"game.scenes", "game.firstScene", "game.spectators", "game.unitChange", "game.unitChange=dead", "game.unitChange=always",
}

// outOfScope matches the manifest and its classes, what a scene repeats of the top level, and the settings for who is sent what. They are no part of a game's rules.
var outOfScope = regexp.MustCompile(`^(prefab|placement|component|pose|parameter|layer|state|use|scene|replication)\.` +
	`|^(behaviour|collection|call|type|preset)\.|^game\.(behaviours|types|initialValues|mirror|uses|continuedIn)$` +
	`|^game\.(content|sendRate|onlineScene|prefabs|sceneObjects|matchPrefab|playerStatePrefab|bandwidth|replication)$` +
	`|^unit\.(prefab|assetId)$|^attribute\.visible=(others|initial)$`)

// shownElsewhere matches what docs/cookbook.md and the pages on brains, matches and spawning are the examples of.
var shownElsewhere = regexp.MustCompile(`^(brain|notice|rule|match|side|objective|spawn|hold|chain|usable)\.|^npc\.patrol$|^unit\.(body|use)$` +
	`|^ability\.(hold|recovery)$|^(requirement|trigger)\.when$|^effect\.(absorbs|reflects|reveal|stealth|taunt)$|^target\.usable$` +
	`|^action\.(chain|chance|despawn|detonate|do|else|grant|keep|raise|reflect|remember|remove|returnTo|revoke)$` +
	`|^action\.to=(aim|everyone|match|summoner|summons|team)$|^area\.(absorbs|maxHits|onEnter|onLeave|reflects|tags)$` +
	`|^motion\.(onContact|onEnd|radius|require|stopOnContact|team)|^projectile\.(chain|tags)$`)

// schema is the part of JSON Schema that the format's own uses.
type schema struct {
	Ref                     string `json:"$ref"`
	AnyOf, AllOf            []*schema
	Items                   *schema
	Properties, Definitions map[string]*schema
	AdditionalProperties    json.RawMessage
	Enum                    []any
	Default                 any
}

// features is a set of keys, such as "effect.period", and of their fixed
// words, such as "stacking.by=source".
type features map[string]bool

// offer adds the features that s describes. The name is that of its definition or key.
func (f features) offer(s *schema, name string) {
	for key, property := range s.Properties {
		f[name+"."+key] = true
		f.offer(property, name+"."+key)
	}
	for _, word := range s.Enum {
		f[wordFeature(name, word)] = true
	}
	for _, option := range slices.Concat(s.AnyOf, s.AllOf) {
		f.offer(option, name)
	}
}

// use adds the features in value, which s describes. A key left out counts as its default.
func (f features) use(root, s *schema, name string, value any) {
	if s.Ref != "" {
		name = path.Base(s.Ref)
		s = root.Definitions[name]
	}
	for _, option := range slices.Concat(s.AnyOf, s.AllOf) {
		f.use(root, option, name, value)
	}
	switch value := value.(type) {
	case string:
		f[wordFeature(name, value)] = true
	case []any:
		for _, item := range value {
			if s.Items != nil {
				f.use(root, s.Items, name, item)
			}
		}
	case map[string]any:
		for key, property := range s.Properties {
			given, ok := value[key]
			if ok {
				f[name+"."+key] = true
			} else {
				given = property.Default
			}
			f.use(root, property, name+"."+key, given)
		}
		var entry schema
		if json.Unmarshal(s.AdditionalProperties, &entry) == nil {
			for _, item := range value {
				f.use(root, &entry, name, item)
			}
		}
	}
}

// wordFeature names a fixed word. The four kinds of team filter count as one, as
// do the two ways to write a target's kind.
func wordFeature(key string, word any) string {
	switch key {
	case "action.team", "area.team", "projectile.team", "target.team":
		key = "team"
	case "ability.target":
		key = "target.kind"
	}
	return fmt.Sprintf("%s=%v", key, word)
}

// documents returns the game's files as plain YAML, by path.
func documents(t *testing.T) map[string]map[string]any {
	all := map[string]map[string]any{}
	require.NoError(t, fs.WalkDir(moba.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := moba.Files.ReadFile(name)
		require.NoError(t, err)
		var document map[string]any
		require.NoError(t, yaml.Unmarshal(text, &document))
		all[name] = document
		return nil
	}))
	return all
}

func TestTheGameUsesEveryKeyAndFixedWord(t *testing.T) {
	var root schema
	require.NoError(t, json.Unmarshal(ruleset.Schema(), &root))
	offered, used := features{}, features{}
	offered.offer(&root, "game")
	for name, definition := range root.Definitions {
		offered.offer(definition, name)
	}
	for _, document := range documents(t) {
		used.use(&root, &root, "game", document)
	}

	maps.DeleteFunc(offered, func(feature string, _ bool) bool {
		return used[feature] || outOfScope.MatchString(feature) || shownElsewhere.MatchString(feature)
	})
	// A kind that follows from other keys is not written. TestTheGameHasEveryKindOfAbility asks the compiled rules.
	for _, kind := range []string{"instant", "cast", "triggered"} {
		delete(offered, "ability.kind="+kind)
	}
	assert.ElementsMatch(t, unused, slices.Collect(maps.Keys(offered)))
}

package ruleset

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

var repository = os.DirFS("../..")

// records returns every record under f once, parents first.
func records(f form) []*record {
	var found []*record
	var visit func(f form)
	visit = func(f form) {
		switch f := f.(type) {
		case listForm:
			visit(f.of)
		case tableForm:
			visit(f.of)
		case *eitherForm:
			if f.mapping != nil {
				visit(f.mapping)
			}
		case *record:
			if !slices.Contains(found, f) {
				found = append(found, f)
				for _, k := range f.keys {
					visit(k.form)
				}
			}
		}
	}
	visit(f)
	return found
}

func validator(t *testing.T) func(text string) error {
	t.Helper()
	parsed, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema()))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("game.schema.json", parsed))
	schema, err := compiler.Compile("game.schema.json")
	require.NoError(t, err)
	return func(text string) error {
		for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
			var document any
			if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			if err := schema.Validate(document); err != nil {
				return err
			}
		}
	}
}

func TestSchemaFileIsCurrent(t *testing.T) {
	checkGenerated(t, "../../docs/game.schema.json", string(Schema()))
}

func TestSchemaHasTheLoadersKeys(t *testing.T) {
	type definition struct {
		Properties  map[string]struct{ Description string }
		Definitions map[string]definition
	}
	var root definition
	require.NoError(t, json.Unmarshal(Schema(), &root))
	root.Definitions[gameForm.name] = root
	for _, r := range records(gameForm) {
		var names []string
		for name, property := range root.Definitions[r.name].Properties {
			names = append(names, name)
			assert.NotEmpty(t, property.Description, name)
		}
		assert.ElementsMatch(t, r.names(), names, r.name)
	}
}

// TestEveryKeyIsCompiled leaves out one key at a time, which must change the game or be a fault.
func TestEveryKeyIsCompiled(t *testing.T) {
	proven := map[*key]bool{}
	proveKeys(t, everything(t), proven)
	proveKeys(t, laterKeys, proven)
	proveKeys(t, tankKeys, proven)
	proveKeys(t, sceneKeys, proven)
	proveKeys(t, classKeys, proven)
	proveKeys(t, motorKeys, proven)
	proveKeys(t, levelKeys, proven)
	proveKeys(t, barrierKeys, proven)
	proveKeys(t, conditionKeys, proven)
	proveKeys(t, numberKeys, proven)
	proveKeys(t, spawnKeys, proven)
	proveKeys(t, matchKeys, proven)
	proveKeys(t, brainKeys, proven)
	proveKeys(t, objectKeys, proven)
	proven[gameForm.find("continuedIn")] = true // it can only cause a fault: see TestAnExportThatLacksAFileIsRefused
	for _, r := range records(gameForm) {
		for i, k := range r.keys {
			assert.True(t, proven[&r.keys[i]], "%s key %s is not in the sample, or changes nothing", r.name, k.name)
		}
	}
}

// laterKeys has those that came after everything.yaml, which never changes.
const laterKeys = `
version: 1
teams: [Red, Blue]
playerTeams: [Red]
ground: -3
unitChange: dead
spectators: true
mirror: v96.0.1
uses: {meshCollider: {where: Rock, more: 2}}
units:
  Frog: {jump: 5}
  Bird: {fly: true}
`

const levelKeys = `
version: 1
firstScene: A
solids: solids.obj
scenes: {A: {path: a}, B: {path: b, solids: solids.obj}}
`

// proveKeys notes the keys that matter in a sample.
func proveKeys(t *testing.T, text string, proven map[*key]bool) {
	files := meshes.Game(text, meshes.Yard(), meshes.Wall(0, 0, 1, 0, 0, 1))
	loaded, err := Load(files)
	require.NoError(t, err)
	whole := fingerprint(loaded)
	sample := newLoader().parseFile(file{path: "game.yaml", data: []byte(text)})[0]
	matters := func(path []int) bool {
		l := newLoader()
		l.fsys = files
		root := (&converter{loader: l}).clone(sample, 0)
		parent, last := root, len(path)-1
		for _, i := range path[:last] {
			parent = parent.items[i]
		}
		parent.items = slices.Delete(parent.items, path[last], path[last]+1)
		game, err := l.build(root, "game.yaml")
		return err != nil || fingerprint(game) != whole
	}

	var visit func(f form, n *node, path []int)
	visit = func(f form, n *node, path []int) {
		if list, ok := f.(listForm); ok && !n.is(listNode) {
			f = list.of
		}
		for i, item := range n.items {
			inner := append(slices.Clone(path), i)
			switch f := f.(type) {
			case listForm:
				visit(f.of, item, inner)
			case tableForm:
				visit(f.of, item, inner)
			case *eitherForm:
				if n.is(mapNode) {
					visit(f.mapping, n, path)
				} else {
					visit(f.list.of, item, inner)
				}
			case *record:
				k := f.find(item.key)
				proven[k] = proven[k] || matters(inner)
				visit(k.form, item, inner)
			}
		}
	}
	visit(gameForm, sample, nil)
}

func TestSchemaJudgesFiles(t *testing.T) {
	validate := validator(t)
	for _, text := range []string{everything(t), base, "units:", "tags: One"} {
		assert.NoError(t, validate(text))
	}
	for _, text := range []string{
		"tickrat: 30", "tickRate: 241", "version: 2", "starts: {at: [1, 2]}", "maxRewind: 3", "maxRewind: soon",
		effect("colour: red"), effect("duration: 3"), modifier("add: 1, multiply: 2"), modifier("add: {min: 1, top: 2}"),
		ability("kind: chanel"), ability("target: {range: 1}"), action("to: self"),
	} {
		assert.ErrorAs(t, validate(text), new(*jsonschema.ValidationError), text)
	}
}

func readText(t *testing.T, name string) string {
	t.Helper()
	data, err := fs.ReadFile(repository, name)
	require.NoError(t, err)
	return string(data)
}

func TestSchemaAcceptsTheExamples(t *testing.T) {
	if _, err := fs.Stat(repository, "examples"); err != nil {
		t.Skip("this checkout has no examples")
	}
	validate := validator(t)
	version := regexp.MustCompile(`(?m)^version: 1\b`)
	texts, games := map[string]string{}, []string{}
	require.NoError(t, fs.WalkDir(repository, "examples", func(name string, _ fs.DirEntry, err error) error {
		if extension := path.Ext(name); extension == ".yaml" || extension == ".yml" {
			if texts[name] = readText(t, name); version.MatchString(texts[name]) {
				games = append(games, path.Dir(name)+"/")
			}
		}
		return err
	}))
	require.NotEmpty(t, games)
	for name, text := range texts {
		if slices.ContainsFunc(games, func(dir string) bool { return strings.HasPrefix(name, dir) }) {
			assert.NoError(t, validate(text), name)
		}
	}
}

func TestSchemaAcceptsTheDocs(t *testing.T) {
	validate := validator(t)
	// Other YAML, such as a Kubernetes manifest, also has a version and a name.
	gameKey := regexp.MustCompile(`(?m)^(` + strings.Join(gameForm.names()[2:], "|") + `):`)
	pages, err := fs.Glob(repository, "docs/*.md")
	require.NoError(t, err)
	top, err := fs.Glob(repository, "*.md")
	require.NoError(t, err)
	checked := 0
	for _, page := range append(pages, top...) {
		for _, block := range yamlBlocks(readText(t, page)) {
			if gameKey.MatchString(block) {
				assert.NoError(t, validate(block), page)
				checked++
			}
		}
	}
	assert.NotZero(t, checked)
}

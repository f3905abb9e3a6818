package scenario

import (
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/gametest"
)

const cookbookTests = "../../../testdata/cookbook"

var (
	yamlBlock = regexp.MustCompile("(?s)```yaml\n(.*?)```")
	notInName = regexp.MustCompile(`[^a-z0-9]+`)
)

func yamlIn(text string) (documents string) {
	for _, block := range yamlBlock.FindAllStringSubmatch(text, -1) {
		documents += "---\n" + block[1]
	}
	return documents
}

// recipes returns each recipe's whole game, by the name of its test.
func recipes(t *testing.T) map[string]string {
	page, err := os.ReadFile("../../../docs/cookbook.md")
	require.NoError(t, err)
	sections := strings.Split(string(page), "\n### ")
	games := map[string]string{}
	for _, section := range sections[1:] {
		title, text, _ := strings.Cut(section, "\n")
		require.NotEmpty(t, yamlIn(text), title)
		games[notInName.ReplaceAllString(strings.ToLower(title), "-")+".txt"] = yamlIn(sections[0]) + yamlIn(text)
	}
	require.Len(t, games, len(sections)-1, "two recipes have one name")
	return games
}

func TestCookbook(t *testing.T) {
	games := recipes(t)
	tests, err := fs.Glob(os.DirFS(cookbookTests), "*")
	require.NoError(t, err)
	for _, name := range tests {
		assert.Contains(t, games, name, "a test has no recipe")
	}
	for name, yaml := range games {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			script, err := fs.ReadFile(os.DirFS(cookbookTests), name)
			require.NoError(t, err, "the recipe has no test")
			files := fstest.MapFS{"recipe.yaml": {Data: []byte(yaml)}}
			passesAsADesignersTest(t, files, name, script)
			passesTheSimulatorsChecks(t, files, name, script)
		})
	}
}

func passesAsADesignersTest(t *testing.T, files fs.FS, name string, script []byte) {
	game, err := ruleset.Load(files)
	require.NoError(t, err)
	assert.Empty(t, game.Warnings)
	suite := gametest.Suite{
		Files: files, Game: game, Tests: fstest.MapFS{name: {Data: script}}, TestsDir: "testdata/cookbook",
		Latencies: []time.Duration{0, 150 * time.Millisecond},
	}
	var report strings.Builder
	if err := suite.Run(t.Context(), &report); err != nil {
		t.Fatalf("%v\n%s", err, &report)
	}
}

func passesTheSimulatorsChecks(t *testing.T, files fs.FS, name string, text []byte) {
	script, err := gametest.Parse(name, "game recipe.yaml\n"+string(text))
	require.NoError(t, err)
	game, err := script.Load(files)
	require.NoError(t, err)
	_, err = script.Run(game, Checked(gametest.Standard, nil))
	require.NoError(t, err, "the line's number is one too high")
}

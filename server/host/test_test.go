package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/server"
)

func writeTest(t *testing.T, dir, name, script string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Join(dir, "tests"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "tests", name), []byte(script), 0o600))
}

func TestTheStartersTestPassesAndLeavesLogsThatVerify(t *testing.T) {
	dir, logs := t.TempDir(), filepath.Join(t.TempDir(), "logs")
	require.Equal(t, cli.ExitOK, gasmirror("init", dir).status)
	got := gasmirror("test", dir, "--latency", "0,150ms", "--log-dir", logs)
	require.Equal(t, cli.ExitOK, got.status, got.stdout)
	for _, name := range []string{"first.gaslog", "first-150ms.gaslog"} {
		log := filepath.Join(logs, name)
		assert.Equal(t, cli.ExitOK, gasmirror("replay", "verify", log).status)
		assert.Contains(t, gasmirror("replay", "timeline", log).stdout, "mage")
	}
}

func TestTheManualsFirstTestPasses(t *testing.T) {
	page, err := os.ReadFile("../../docs/game-tests.md")
	require.NoError(t, err)
	_, script, _ := strings.Cut(string(page), "```text\n")
	script, _, _ = strings.Cut(script, "```")
	dir := t.TempDir()
	require.Equal(t, cli.ExitOK, gasmirror("init", dir).status)
	writeTest(t, dir, "manual.txt", script)
	require.NoError(t, stock.Test(t.Context(), dir, "--run", "manual"))
}

func TestInitGoGivesAKeptGameAFirstTest(t *testing.T) {
	dir := gameDir(t, "version: 1\nplayers: [Hero]\nunits: {Hero: {assetId: 1}}")
	require.Equal(t, cli.ExitOK, gasmirror("init", dir, "--go").status)
	require.NoError(t, stock.Test(t.Context(), dir))
}

func TestTheExitStatusOfTest(t *testing.T) {
	dir := gameDir(t, "version: 1\nplayers: [Hero]\nunits: {Hero: {assetId: 1}}")
	empty := gasmirror("test", dir)
	assert.Equal(t, cli.ExitFailed, empty.status)
	assert.Contains(t, empty.stderr, "there are no tests")

	writeTest(t, dir, "a.txt", "join a\nexpect a dead")
	assert.Equal(t, cli.ExitFailed, gasmirror("test", dir).status)
	assert.ErrorContains(t, stock.Test(t.Context(), dir), filepath.Join(dir, "tests", "a.txt")+":2: expect a dead")
	assert.Equal(t, cli.ExitUsage, gasmirror("test").status)
	assert.Equal(t, cli.ExitUsage, gasmirror("test", dir, "--latency", "150").status)

	broken := gasmirror("test", gameDir(t, "version: 1\nwings: 2"))
	assert.Equal(t, cli.ExitFailed, broken.status)
	assert.Contains(t, broken.stdout, "game.yaml:2: ")
}

func TestAProgramsTestsRunWithItsCode(t *testing.T) {
	const game = `
version: 1
players: [Hero]
attributes: {Gold: }
units: {Hero: {assetId: 1, attributes: {Gold: 0}, abilities: [Dig]}}
abilities: {Dig: {effects: [Find]}}
effects: {Find: {modifiers: [{attribute: Gold, add: {calculation: Vein}}]}}
`
	program := Program{
		Game: fstest.MapFS{
			"game.yaml":       {Data: []byte(game)},
			"tests/dig.txt":   {Data: []byte("join a\nexpect a Gold 10\ncast a Dig\nexpect a Gold 17")},
			"tests/wrong.txt": {Data: []byte("join a\ncast a Dig\nexpect a Gold 0")},
			"tests/panic.txt": {Data: []byte("join bomb\nexpect bomb alive")},
		},
		Extensions: gas.Extensions{Calculations: map[string]func(*gas.Context) attributes.Value{
			"Vein": func(*gas.Context) attributes.Value { return attributes.FromInt(7) },
		}},
		Hooks: server.Hooks{Join: func(r *server.Room, p *server.Player) {
			if p.Name() == "bomb" {
				panic("boom")
			}
			assert.NoError(t, r.World().SetBase(p.Entity(), "Gold", attributes.FromInt(10)))
		}},
	}
	got := run(program, "test").stdout
	assert.Contains(t, got, "ok    "+filepath.Join("tests", "dig.txt"))
	assert.Contains(t, got, "a's Gold 10 -> 17")
	assert.Contains(t, got, "panic=boom")
	assert.Contains(t, got, "2 of 3 tests failed")

	lacking := run(Program{Game: program.Game}, "test")
	assert.Equal(t, cli.ExitFailed, lacking.status)
	assert.Contains(t, lacking.stdout, "Vein")
}

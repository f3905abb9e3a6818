package host

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/internal/cli"
)

type outcome struct {
	status         int
	stdout, stderr string
}

// stock is cmd/gasmirror without its demo.
var stock = Program{Name: "gasmirror", Game: arena.Files, Generic: true}

func gasmirror(args ...string) outcome { return run(stock, args...) }

func run(p Program, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := p.Run(context.Background(), args, &stdout, &stderr)
	return outcome{status: status, stdout: stdout.String(), stderr: stderr.String()}
}

func gameDir(t *testing.T, yaml string) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "game.yaml"), []byte(yaml), 0o600))
	return dir
}

func TestWrongUsage(t *testing.T) {
	const bot = "bot --url ws://127.0.0.1:0 "
	for args, want := range map[string]string{
		"":                                   "Commands:",
		"sevre":                              `did you mean "serve"?`,
		"help chek":                          `did you mean "check"?`,
		"frobnicate":                         "unknown command \"frobnicate\"\n",
		"check":                              "GAME_DIR is missing",
		"check a --json b":                   `unexpected argument "b"`,
		"check a --jsno":                     `did you mean "--json"?`,
		"init --force a":                     "unknown flag --force",
		"version now":                        `unexpected argument "now"`,
		"sevre --ws off":                     `did you mean "serve"?`,
		"replay":                             "Commands:",
		"replay help stat":                   `gasmirror replay: unknown command "stat"; did you mean "stats"?`,
		"completion":                         "Commands:",
		"completion bsh":                     `did you mean "bash"?`,
		"serve --game a":                     "unknown flag --game",
		"serve --log-dir":                    "needs an argument: --log-dir",
		bot + "--duration 10":                "--duration: it must be 0 or a time with a unit",
		"serve --ws 27777":                   "--ws: it must be HOST:PORT",
		"serve --admin :99999":               "--admin: it must be HOST:PORT",
		"serve --kcp 7777":                   "--kcp: it must be HOST:PORT",
		"serve --mirror v1":                  "is no Mirror release",
		"serve --mirror 90.2.0":              "v90.2.0 of Mirror is too old",
		"serve --tls-key k":                  "go together",
		"serve --ws off --origin *":          "apply only to --ws",
		"serve --ws off --kcp off --tcp off": "every listener is off",
		"bot":                                "--url is missing",
		"bot --url 127.0.0.1:0":              "must look like ws://",
		bot + "--bots 0":                     "--bots",
		bot + "--bots many":                  "a whole number",
		bot + "--rate NaN":                   "--rate",
		bot + "--loss 5":                     "--loss",
		bot + "--latency -1ms":               "--latency",
		bot + "--move sometimes ":            "unexpected argument",
	} {
		got := gasmirror(strings.Fields(args)...)
		assert.Equal(t, cli.ExitUsage, got.status, args)
		assert.Contains(t, got.stderr, want, args)
		assert.NotContains(t, got.stderr, ": "+cli.ErrReported.Error(), args)
		assert.Empty(t, got.stdout, args)
	}
}

func TestInitThenCheck(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "game")
	made := gasmirror("init", dir)
	require.Equal(t, cli.ExitOK, made.status, made.stderr)
	assert.Contains(t, made.stdout, "gasmirror serve "+dir)

	checked := gasmirror("check", dir)
	assert.Equal(t, cli.ExitOK, checked.status)
	assert.Regexp(t, `^My Game: no faults .*\n$`, checked.stdout)
	result, names, _ := strings.Cut(strings.Join(strings.Fields(gasmirror("check", dir, "--json").stdout), ""), `,"names":`)
	assert.JSONEq(t, `{"ok":true,"name":"MyGame","faults":[],"warnings":[],"extensions":[],"inert":[],"levels":[],
"undescribed":[],"unhandledCommands":[],"unhandledMessages":[],"unsupported":[]}`, result+"}")
	for _, list := range []string{`"abilities":["Fireball","Heal","Zap"]`, `"units":["Cleric","Wizard"]`, `"teams":[]`, `"State.Dead"`} {
		assert.Contains(t, names, list)
	}

	again := gasmirror("init", dir)
	assert.Equal(t, cli.ExitFailed, again.status)
	assert.Contains(t, again.stderr, "would overwrite")
}

func TestCheckReportsEveryFault(t *testing.T) {
	dir := gameDir(t, "version: 1\ntickRate: 0\nplayers: [Nobody]\n")
	path := filepath.Join(dir, "game.yaml")
	got := gasmirror("check", dir)
	assert.Equal(t, cli.ExitFailed, got.status)
	assert.Contains(t, got.stdout, path+":2: ")
	assert.Contains(t, got.stdout, path+":3: ")

	asJSON := gasmirror("check", "--json", dir)
	assert.Equal(t, cli.ExitFailed, asJSON.status)
	var result checkResult
	require.NoError(t, json.Unmarshal([]byte(asJSON.stdout), &result))
	require.Len(t, result.Faults, 2)
	assert.Equal(t, path, result.Faults[1].File)
	assert.Equal(t, 3, result.Faults[1].Line)

	assert.Equal(t, outcome{status: cli.ExitFailed, stderr: got.stdout}, gasmirror("serve", dir, "--ws", "127.0.0.1:0"))
}

func TestCheckWarnsWithoutFailing(t *testing.T) {
	dir := gameDir(t, "version: 1\nplayers: [A]\nunits: {A: {assetId: 1}}\nabilities: {Zap: {cooldown: caller.Wait}}\n")
	got := gasmirror("check", dir)
	assert.Equal(t, cli.ExitOK, got.status)
	assert.Contains(t, got.stdout, filepath.Join(dir, "game.yaml")+":4: warning: Zap reads caller.Wait")

	var result checkResult
	require.NoError(t, json.Unmarshal([]byte(gasmirror("check", "--json", dir).stdout), &result))
	assert.Len(t, result.Warnings, 1)
}

func TestCheckReportsWhatAServerRefuses(t *testing.T) {
	for dir, wants := range map[string][]string{
		gameDir(t, "version: 1\n"): {`no "players"`},
		gameDir(t, "version: 1\nplayers: [A, B]\nunits: {A: {}, B: {}}\n"): {"unit A has no", "unit B has no", "2 faults"},
		filepath.Join(t.TempDir(), "missing"):                              {"no such folder"},
		filepath.Join(gameDir(t, ""), "game.yaml"):                         {"this is a file"},
	} {
		got := gasmirror("check", dir)
		assert.Equal(t, cli.ExitFailed, got.status)
		for _, want := range wants {
			assert.Contains(t, got.stdout, want)
		}
	}
}

func TestLackingGoCodeFailsCheckAndServe(t *testing.T) {
	dir := gameDir(t, "version: 1\nplayers: [A]\nunits: {A: {assetId: 1}}\nabilities: {Blink: {custom: Teleport}}\n")
	checked := gasmirror("check", dir)
	assert.Equal(t, cli.ExitFailed, checked.status)
	assert.Contains(t, checked.stdout, "supplies: Go ability \"Teleport\"\n")
	checked = gasmirror("check", "--with-go", dir)
	assert.Equal(t, cli.ExitOK, checked.status)
	assert.Contains(t, checked.stdout, "supplies: Go ability \"Teleport\"\n")

	served := gasmirror("serve", "--ws", "127.0.0.1:0", "--kcp", off, "--tcp", off, dir)
	assert.Equal(t, cli.ExitFailed, served.status)
	assert.Contains(t, served.stderr, "Teleport")
}

func TestCheckListsComponentsAndServeRefusesOneThatItCannotRead(t *testing.T) {
	const game = `
version: 1
players: [A]
units: {A: {}}
prefabs:
  A:
    assetId: 1
    components:
      - Mirror.NetworkTransformReliable
      - GasMirror.AbilitySystemComponentMirror
      - Demo.Plate
      - {type: Demo.Aim, syncDirection: clientToServer}
  B: {assetId: 2, components: [Demo.Aim, Demo.Plate, Demo.Door]}
`
	for extra, needs := range map[string]string{"": "", "abilities: {Blink: {custom: Teleport}}": `Go ability "Teleport", `} {
		assert.Equal(t, cli.ExitFailed, gasmirror("check", gameDir(t, game+extra)).status)
		checked := gasmirror("check", "--with-go", gameDir(t, game+extra))
		assert.Equal(t, cli.ExitOK, checked.status, checked.stdout)
		assert.Contains(t, checked.stdout, "supplies: "+needs+"Go component \"Demo.Aim\"\n")
		assert.Contains(t, checked.stdout, "declares them: Demo.Door, Demo.Plate\n")
	}

	served := gasmirror("serve", "--ws", "127.0.0.1:0", "--kcp", off, "--tcp", off, gameDir(t, game))
	assert.Equal(t, cli.ExitFailed, served.status)
	assert.Contains(t, served.stderr, "Demo.Aim of A syncs from client to server")
}

func TestCheckLeavesOutWhatAMatchIsMadeOf(t *testing.T) {
	dir := gameDir(t, "version: 1\nplayers: [A]\nunits: {A: {assetId: 1}}\nmatch: {time: 1m, attributes: {Wave: 0}}\n")
	assert.Contains(t, gasmirror("check", dir).stdout, "1 player unit, 1 attribute,")

	var result checkResult
	require.NoError(t, json.Unmarshal([]byte(gasmirror("check", "--json", dir).stdout), &result))
	assert.Equal(t, []string{"Wave"}, result.Names["attributes"])
	assert.Equal(t, []string{"A"}, result.Names["units"])
	assert.Empty(t, result.Names["abilities"])
	assert.Empty(t, result.Names["effects"])
	assert.Contains(t, result.Names["tags"], "Match.Playing")
}

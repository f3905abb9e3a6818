package main

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/cli"
)

type outcome struct {
	status         int
	stdout, stderr string
}

func gasmirror(args ...string) outcome {
	var stdout, stderr strings.Builder
	status := run(args, &stdout, &stderr)
	return outcome{status: status, stdout: stdout.String(), stderr: stderr.String()}
}

func gameDir(t *testing.T, yaml string) string {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "game.yaml"), []byte(yaml), 0o600))
	return dir
}

func assertFits(t *testing.T, text string) {
	t.Helper()
	for line := range strings.SplitSeq(text, "\n") {
		assert.LessOrEqual(t, len(line), 100, line)
	}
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
		"demo now":                           `unexpected argument "now"`,
		"demo --duration 10":                 "--duration: it must be a time with a unit",
		"demo --duration -1s":                "negative",
		"demo --duration":                    "needs an argument: --duration",
		"serve --ws 27777":                   "--ws: it must be HOST:PORT",
		"serve --admin :99999":               "--admin: it must be HOST:PORT",
		"serve --kcp 7777":                   "--kcp: it must be HOST:PORT",
		"serve --mirror v1":                  "--mirror: unknown Mirror version",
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
		assert.Empty(t, got.stdout, args)
	}
}

func TestHelpAndManualNameEveryFlag(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cli.md")
	require.NoError(t, err)
	for _, c := range program.Commands {
		assert.Contains(t, gasmirror("--help").stdout, c.Summary)
		help := gasmirror(c.Name, "--help")
		assert.Equal(t, cli.ExitOK, help.status)
		assert.Equal(t, help, gasmirror("help", c.Name))
		assertFits(t, help.stdout)
		if c.Delegate != nil {
			continue
		}
		flags := flag.NewFlagSet(c.Name, flag.ContinueOnError)
		c.Define(flags)
		_, section, _ := strings.Cut(string(manual), "\n## "+c.Name+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		flags.VisitAll(func(f *flag.Flag) {
			assert.Contains(t, help.stdout, "--"+f.Name)
			assert.True(t, regexp.MustCompile("`--"+f.Name+"[ `]").MatchString(section), "docs/cli.md lacks %s --%s", c.Name, f.Name)
		})
		for _, row := range regexp.MustCompile("(?m)^\\| `--([\\w-]+)").FindAllStringSubmatch(section, -1) {
			assert.NotNil(t, flags.Lookup(row[1]), "docs/cli.md has %s --%s, which is no flag", c.Name, row[1])
		}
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
	assert.JSONEq(t, `{"ok":true,"name":"MyGame","faults":[],"warnings":[],"extensions":[],"inert":[]}`, result+"}")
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
	assert.Equal(t, path, result.Faults[1].Path)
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

func TestGoCodeIsListedByCheckAndRefusedByServe(t *testing.T) {
	dir := gameDir(t, "version: 1\nplayers: [A]\nunits: {A: {assetId: 1}}\nabilities: {Blink: {custom: Teleport}}\n")
	checked := gasmirror("check", dir)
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
		checked := gasmirror("check", gameDir(t, game+extra))
		assert.Equal(t, cli.ExitOK, checked.status, checked.stdout)
		assert.Contains(t, checked.stdout, "supplies: "+needs+"Go component \"Demo.Aim\"\n")
		assert.Contains(t, checked.stdout, "declares them: Demo.Door, Demo.Plate\n")
	}

	served := gasmirror("serve", "--ws", "127.0.0.1:0", "--kcp", off, "--tcp", off, gameDir(t, game))
	assert.Equal(t, cli.ExitFailed, served.status)
	assert.Contains(t, served.stderr, "Demo.Aim of A syncs from client to server")
}

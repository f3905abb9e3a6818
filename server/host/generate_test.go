package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/testkit/demo"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

const tankGame = `
version: 1
players: [Tank]
units: {Tank: {}}
prefabs:
  Tank: {assetId: 1, components: [Tank, Radio]}
behaviours:
  Tank:
    syncVars: {health: int}
    calls: [{command: CmdFire}, {clientRpc: RpcFired}]
  Radio: {ownState: true}
types:
  Chat: {message: true, struct: {text: string}}
`

func TestGenerateWritesChecksAndOverwritesOnlyItsOwn(t *testing.T) {
	dir := gameDir(t, tankGame)
	path := filepath.Join(dir, generatedFile)
	read := func(path string) string {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(text)
	}
	assert.Equal(t, cli.ExitFailed, gasmirror("generate", dir, "--check").status)
	assert.NoFileExists(t, path)

	made := gasmirror("generate", dir)
	require.Equal(t, cli.ExitOK, made.status, made.stderr)
	assert.Contains(t, made.stdout, "Radio has its own OnSerialize")
	assert.Contains(t, read(path), "\npackage main\n")
	require.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(read(path), "\n", "\r\n")), 0o600))
	assert.Equal(t, cli.ExitOK, gasmirror("generate", dir, "--check").status)

	require.NoError(t, os.WriteFile(filepath.Join(dir, "game.yaml"), []byte(strings.Replace(tankGame, "int", "long", 1)), 0o600))
	assert.Contains(t, gasmirror("generate", dir, "--check").stderr, "out of date")

	folder := filepath.Join(dir, "unity")
	require.Equal(t, cli.ExitOK, gasmirror("generate", dir, "--out", folder).status)
	assert.Contains(t, read(filepath.Join(folder, generatedFile)), "\npackage unity\n")
	require.Equal(t, cli.ExitOK, gasmirror("generate", dir, "--out", folder, "--package", "tanks").status)
	require.Equal(t, cli.ExitOK, gasmirror("generate", dir, "--out", folder, "--check").status, "the file keeps its package")

	require.NoError(t, os.WriteFile(path, []byte("package mine\n"), 0o600))
	assert.Contains(t, gasmirror("generate", dir).stderr, "was not generated")
	assert.Equal(t, "package mine\n", read(path))
}

func TestCheckListsWhatNoGoCodeAnswers(t *testing.T) {
	dir := gameDir(t, tankGame)
	checked := gasmirror("check", dir)
	assert.Equal(t, cli.ExitOK, checked.status)
	for _, want := range []string{"Radio has no state until Go code supplies a codec, since it has its own OnSerialize", ": Tank.CmdFire\n", ": Chat\n"} {
		assert.Contains(t, checked.stdout, want)
	}

	tank, radio := behaviour.NewType("Tank"), behaviour.NewType("Radio")
	behaviour.SyncVar(tank, behaviour.Int)
	behaviour.Custom(radio, behaviour.Bytes)
	own := Program{Behaviours: []*behaviour.Type{tank, radio}, Handlers: []behaviour.Handler[server.Caller]{
		behaviour.OnCall(behaviour.Command(tank, "CmdFire", behaviour.None), func(server.Caller, struct{}) {}),
		behaviour.OnCall(behaviour.Message("Chat", behaviour.String), func(server.Caller, string) {}),
	}}
	assert.Regexp(t, `^.*no faults.*\n$`, run(own, "check", dir).stdout)
}

func TestAGameWhosePlayersComeFromGoPassesOnlyWithGo(t *testing.T) {
	dir := gameDir(t, strings.Replace(tankGame, "players: [Tank]", "", 1))
	assert.Equal(t, cli.ExitFailed, gasmirror("check", dir).status)
	checked := gasmirror("check", "--with-go", dir)
	assert.Equal(t, cli.ExitOK, checked.status)
	assert.Contains(t, checked.stdout, "supplies: Go code that adds players\n")
}

func TestCheckAndServeFailAlike(t *testing.T) {
	const player = "version: 1\nplayers: [A]\nunits: {A: {}}\n"
	for want, c := range map[string]struct {
		program Program
		game    string
	}{
		`the Go ability "Teleport"`: {stock, gameWithCode},
		"cannot read its state":     {stock, strings.Replace(tankGame, "Radio]", "{type: Radio, syncDirection: clientToServer}]", 1)},
		`has no "assetId"`:          {stock, player},
		"is of another design":      {stock, player + "mirror: v96.0.1\nprefabs: {A: {assetId: 1, components: Mirror.NetworkTransformHybrid}}"},
		`Demo.Aim has lost "syncVar pitch short"`: {
			Program{Behaviours: demo.Behaviours}, tankGame + "---\nbehaviours: {Demo.Aim: {syncVars: {yaw: float}}}",
		},
		"Go lacks its 1st SyncVar": {Program{Behaviours: []*behaviour.Type{behaviour.NewType("Tank")}}, tankGame},
	} {
		dir := gameDir(t, c.game)
		checked := run(c.program, "check", dir)
		served := run(c.program, "serve", dir, "--ws", "127.0.0.1:0", "--kcp", off, "--tcp", off)
		assert.Equal(t, []int{cli.ExitFailed, cli.ExitFailed}, []int{checked.status, served.status}, want)
		assert.Contains(t, served.stderr, want)
		assert.Contains(t, checked.stdout, served.stderr)
	}
}

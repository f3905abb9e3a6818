package host

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

const gameWithCode = `
version: 1
players: [A]
units: {A: {abilities: [Blink]}}
abilities: {Blink: {custom: Teleport}}
prefabs:
  A:
    assetId: 1
    components: [GasMirror.AbilitySystemComponentMirror, Demo.Plate, {type: Demo.Aim, syncDirection: clientToServer}]
`

var (
	plate     = behaviour.NewType("Demo.Plate")
	plateText = behaviour.SyncVar(plate, behaviour.String)
	aim       = behaviour.NewType("Demo.Aim")
)

// ownProgram has all the Go code that gameWithCode needs.
func ownProgram() Program {
	return Program{
		Name:       "mygame",
		Extensions: gas.Extensions{Abilities: map[string]gas.CustomAbility{"Teleport": {}}},
		Behaviours: []*behaviour.Type{plate, aim},
	}
}

func TestAGamesCheckFailsWhereItsServeWould(t *testing.T) {
	dir := gameDir(t, gameWithCode)
	got := run(ownProgram(), "check", dir, "--json")
	assert.Equal(t, cli.ExitOK, got.status)
	assert.Contains(t, got.stdout, `"extensions":[],"inert":[]`)

	for want, spoil := range map[string]func(*Program){
		`the Go ability "Teleport"`: func(p *Program) { p.Extensions = gas.Extensions{} },
		"Demo.Aim of A syncs":       func(p *Program) { p.Behaviours = nil },
		"Hooks.Think": func(p *Program) {
			p.Hooks.Think = map[string]func(*server.Room, gas.AbilitySystemComponent){"Nobody": nil}
		},
	} {
		p := ownProgram()
		spoil(&p)
		checked := run(p, "check", dir)
		require.Equal(t, cli.ExitFailed, checked.status, want)
		assert.Contains(t, checked.stdout, want)
		assert.Equal(t, outcome{status: cli.ExitFailed, stderr: checked.stdout}, run(p, "serve", dir))
	}
}

func TestBotsPassAGamesLoginAndReadItsComponents(t *testing.T) {
	t.Parallel()
	p := ownProgram()
	p.Login = auth.Basic("own", "login")
	p.Hooks.Spawn = func(_ *server.Room, o *server.Object) { plateText.Set(o, "hello") }
	dir := gameDir(t, gameWithCode)
	urls, _ := startServeOf(t, p, dir, "--ws", "127.0.0.1:0")
	bot := func(url string) outcome { return run(p, "bot", "--url", url, "--bots", "1", "--duration", "1ms") }
	assert.Equal(t, cli.ExitFailed, bot(urls[0]).status)
	open, _ := startServeOf(t, p, dir, "--ws", "127.0.0.1:0", "--no-login")
	assert.Equal(t, cli.ExitOK, bot(open[0]).status)

	var seen atomic.Value
	p.Bot = func(_ int, options *client.Options) error {
		options.Username, options.Password = "own", "login"
		options.Handlers = append(options.Handlers, behaviour.OnChange(plateText, func(_ client.Caller, _, text string) { seen.Store(text) }))
		return nil
	}
	got := bot(urls[0])
	assert.Equal(t, cli.ExitOK, got.status, got.stderr)
	assert.Equal(t, "hello", seen.Load())
}

func TestHelpAndMessagesUseTheProgramsName(t *testing.T) {
	for _, args := range []string{
		"", "serve", "check", "sevre", "version", "init " + t.TempDir(), "bot", "bot --help", "ticket --help", "ticket --player p",
		"replay", "replay stats", "completion bash --help",
	} {
		got := run(ownProgram(), strings.Fields(args)...)
		assert.Contains(t, got.stdout+got.stderr, "mygame", args)
		assert.NotContains(t, got.stdout+got.stderr, "gasmirror", args)
	}
}

func TestAGamesCommandHasTheUsualExitStatuses(t *testing.T) {
	for args, want := range map[string]int{"wipe world": cli.ExitOK, "wipe nothing": cli.ExitFailed, "wipe": cli.ExitUsage, "wipe a --b": cli.ExitUsage} {
		wipe := &cobra.Command{Use: "wipe", Args: cobra.ExactArgs(1), RunE: func(_ *cobra.Command, operands []string) error {
			if operands[0] != "world" {
				return errors.New("there is no such thing")
			}
			return nil
		}}
		assert.Equal(t, want, run(Program{Commands: []*cobra.Command{wipe}}, strings.Fields(args)...).status, args)
	}
}

func TestAGamesFlagIsASettingLikeTheOthers(t *testing.T) {
	var word string
	p := Program{
		Game: arena.Files, ServeByDefault: true,
		ServeFlags: func(flags *pflag.FlagSet) { flags.StringVar(&word, "pass-word", "", "") },
		Configure: func(config *server.Config) error {
			config.Login = auth.Basic("user", word)
			return nil
		},
		WhileServing: func(ctx context.Context, s *server.Server) error {
			c, err := client.Local(ctx, s.Accept, client.Options{Username: "user", Password: "right"})
			if err == nil {
				c.Close()
			}
			return err
		},
	}
	noSocket := []string{"--ws", off, "--kcp", off, "--tcp", off, "--config", secretFile(t, "pass-word: right")}
	assert.Equal(t, cli.ExitOK, run(p, noSocket...).status)
	t.Setenv("GASMIRROR_PASS_WORD", "wrong")
	got := run(p, noSocket...)
	assert.Equal(t, cli.ExitFailed, got.status)
	assert.Contains(t, got.stderr, "wrong user name or password")
}

func TestCheckRunsConfigureAsServeDoes(t *testing.T) {
	var mode string
	p := Program{
		Game:       arena.Files,
		ServeFlags: func(flags *pflag.FlagSet) { flags.StringVar(&mode, "mode", "", "") },
		Configure: func(config *server.Config) error {
			switch mode {
			case "refused":
				return errors.New("there is no such mode")
			case "twice":
				config.Behaviours = []*behaviour.Type{behaviour.NewType("A"), behaviour.NewType("A")}
			}
			return nil
		},
	}
	assert.Equal(t, cli.ExitOK, run(p, "check").status)
	for setting, want := range map[string]string{"refused": "there is no such mode", "twice": "Config.Behaviours has A twice"} {
		t.Setenv("GASMIRROR_MODE", setting)
		got := run(p, "check")
		assert.Equal(t, cli.ExitFailed, got.status)
		assert.Contains(t, got.stdout, want)
	}
}

func TestCompletion(t *testing.T) {
	const anyFile, words, extension, folders = ":0", ":4", ":8", ":16"
	for typed, want := range map[string][]string{
		"se":                         {"serve", words},
		"replay ve":                  {"verify", words},
		"serve --console-l":          {"--console-level", words},
		"serve --login ":             {"tickets", "basic", "device", words},
		"serve --mirror ":            {"v96.11.0", "v96.9.21", "v96.9.13", "v96.7.1", "v96.3.1", "v96.2.0", "v94.12.1", words},
		"replay stats a --by ":       {"ability", "player", "both", words},
		"bot --bots ":                {words},
		"serve --ticket-key-file ":   {anyFile},
		"serve --log-dir ":           {folders},
		"check ":                     {folders},
		"check a ":                   {words},
		"replay verify a.gaslog ":    {"gaslog", extension},
		"replay whatif one.gaslog ":  {folders},
		"replay explain one.gaslog ": {words},
	} {
		got := gasmirror(strings.Split(cobra.ShellCompNoDescRequestCmd+" "+typed, " ")...)
		assert.Equal(t, want, strings.Fields(got.stdout), typed)
	}
}

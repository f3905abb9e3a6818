// Package host is gasmirror's whole command line, for the stock binary and for a game with Go code of its own:
//
//	func main() {
//		host.Main(host.Program{Game: files, Extensions: extensions, Hooks: hooks})
//	}
//
// Such a program has every command and flag of docs/cli.md, each with the game's code. docs/embedding.md is the guide.
package host

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/replay"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

// Program is what a game adds to the command line. Every field is optional.
type Program struct {
	// Name is what help and messages call the program. The default is the name of its executable.
	Name string
	// Game holds the files that stand in for a GAME_DIR that is left out. It is usually an [embed.FS].
	Game fs.FS
	// Generic marks a program for any game, as gasmirror itself is. Only serve falls back on its Game.
	Generic bool

	// These are the game's Go code, as in [server.Config].
	Extensions gas.Extensions
	Hooks      server.Hooks
	Behaviours []*behaviour.Type
	Handlers   []behaviour.Handler[server.Caller]

	// Login decides who may play, unless serve is given --login or --no-login.
	Login auth.Authenticator
	// Bot changes a bot's options just before it connects, as to pass Login. Bots count from 0, and calls may overlap.
	Bot func(index int, options *client.Options) error

	// Commands stand beside the stock ones. An error from a RunE gives exit status 1, and one from before it 2.
	Commands []*cobra.Command
	// ServeByDefault runs serve when no command is named.
	ServeByDefault bool
	// ServeFlags adds flags to serve. Like the stock ones, they may also come from the environment or the config file.
	ServeFlags func(*pflag.FlagSet)
	// Configure may change what serve has made of its flags. The game is loaded afterwards.
	// check runs it too, with the settings of the environment.
	Configure func(*server.Config) error
	// WhileServing runs once the listeners are open, which may then all be off.
	// serve stops when it returns, and ends its context when it stops for another reason.
	WhileServing func(context.Context, *server.Server) error

	ownsProcess bool
}

// Main runs the command that the process was started with, obeys signals, and exits with the command's status.
func Main(p Program) {
	cobra.MousetrapHelpText = "" // a server may be started by a double click
	p.ownsProcess = true
	os.Exit(p.Run(context.Background(), os.Args[1:], os.Stdout, os.Stderr))
}

// Run runs one command, such as {"check", "mygame"}, until it is done or ctx ends. It leaves Ctrl-C to its caller.
// It returns the exit status: 0 fine, 1 a check or run failed, 2 wrong usage.
func (p Program) Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	p.Name = cmp.Or(p.Name, strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe"))
	first := cli.Operand(args, 0)
	namesNoCommand := len(args) == 0 || strings.HasPrefix(first, "-") && !cli.IsHelp(first)
	switch {
	case first == "--version":
		args = slices.Concat([]string{"version"}, args[1:])
	case p.ServeByDefault && namesNoCommand:
		args = slices.Concat([]string{"serve"}, args)
	}
	root := p.root()
	command, _, _ := root.Find(args) // cli.Run reports an unknown one
	// The first signal winds a command up, and a second ends the process. serve has rules of its own.
	if p.ownsProcess && command.Name() != "serve" {
		var stop func()
		ctx, stop = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
		context.AfterFunc(ctx, stop)
	}
	return cli.Run(ctx, root, args, stdout, stderr)
}

func (p *Program) root() *cobra.Command {
	root := &cobra.Command{
		Use: p.Name,
		Long: p.Name + ` is a server for Unity Mirror clients, with a gameplay ability system.
Exit status: 0 fine, 1 a check or run failed, 2 wrong usage.`,
	}
	root.AddCommand(p.initCommand(), p.checkCommand(), p.testCommand(), p.generateCommand(), p.levelCommand())
	root.AddCommand(p.serveCommand(), p.ticketCommand(), p.botCommand(), p.versionCommand())
	root.AddCommand(replay.Command(replay.Options{Extensions: p.Extensions, Game: p.ownGame()}))
	root.AddCommand(p.Commands...)
	return root
}

// ownGame returns the files of the game that the program was written for, or nil.
func (p *Program) ownGame() fs.FS {
	if p.Generic {
		return nil
	}
	return p.Game
}

// config holds the game's Go code.
func (p *Program) config() server.Config {
	return server.Config{Extensions: p.Extensions, Hooks: p.Hooks, Behaviours: p.Behaviours, Handlers: p.Handlers, Login: p.Login}
}

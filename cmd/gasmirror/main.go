// Command gasmirror serves, checks and load-tests games. docs/cli.md describes it.
package main

import (
	"context"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/gasmirror/gasmirror/internal/cli"
)

var program = cli.Program{
	Name:     "gasmirror",
	About:    "gasmirror is a server for Unity Mirror clients, with a gameplay ability system.",
	Commands: []cli.Command{demoCommand, initCommand, checkCommand, serveCommand, ticketCommand, botCommand, replayCommand, versionCommand},
}

func main() {
	os.Exit(run(os.Args[1:], os.Stdout, os.Stderr))
}

// run returns the exit status. The first SIGINT or SIGTERM winds the command up, and a second ends the process.
func run(args []string, stdout, stderr io.Writer) int {
	if len(args) > 0 && args[0] == "--version" {
		args = append([]string{versionCommand.Name}, args[1:]...)
	}
	if len(args) > 0 && args[0] == serveCommand.Name { // it tells one signal from another
		return program.Run(context.Background(), args, stdout, stderr)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	return program.Run(ctx, args, stdout, stderr)
}

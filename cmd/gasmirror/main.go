// Command gasmirror serves, checks and load-tests games. docs/cli.md describes it.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
)

const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

// command is one subcommand.
type command struct {
	name    string
	summary string // one line, for the list of commands
	details string // for its own help
	// operand names its one argument, in brackets if it is optional. It is empty if there is none.
	operand string
	// define adds its flags, and returns what to run once they are parsed.
	define func(*flag.FlagSet) action
}

type action func(ctx context.Context, operand string, stdout, stderr io.Writer) error

var commands = []command{demoCommand, initCommand, checkCommand, serveCommand, botCommand}

// errReported fails a command that has already printed why.
var errReported = errors.New("failed")

// usageError is a fault in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

// run returns the exit status. The first SIGINT or SIGTERM winds the command up, and a second ends the process.
func run(args []string, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop)
	return runContext(ctx, args, stdout, stderr)
}

func runContext(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		printCommands(stderr)
		return exitUsage
	}
	if isHelp(args[0]) {
		if len(args) == 1 || isHelp(args[1]) {
			printCommands(stdout)
			return exitOK
		}
		args = []string{args[1], "--help"}
	}
	i := slices.IndexFunc(commands, func(c command) bool { return c.name == args[0] })
	if i < 0 {
		var names []string
		for _, c := range commands {
			names = append(names, c.name)
		}
		fmt.Fprintf(stderr, "gasmirror: unknown command %q%s\nRun 'gasmirror --help' for the commands.\n", args[0], hint(args[0], names))
		return exitUsage
	}
	return commands[i].run(ctx, args[1:], stdout, stderr)
}

func isHelp(arg string) bool { return slices.Contains([]string{"help", "-h", "-help", "--help"}, arg) }

func (c *command) run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	flags := flag.NewFlagSet(c.name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := c.define(flags)
	operand, err := c.parse(flags, args)
	if err == nil {
		err = act(ctx, operand, stdout, stderr)
	}
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, flag.ErrHelp):
		c.printHelp(stdout, flags)
		return exitOK
	case errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "gasmirror %s: %v\nRun 'gasmirror %[1]s --help' for usage.\n", c.name, err)
		return exitUsage
	case !errors.Is(err, errReported):
		fmt.Fprintf(stderr, "gasmirror %s: %v\n", c.name, err)
	}
	return exitFailed
}

// parse takes flags from before and after the operand, and returns the operand.
func (c *command) parse(flags *flag.FlagSet, args []string) (string, error) {
	var operands []string
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return "", explain(flags, err)
		}
		if args = flags.Args(); len(args) > 0 {
			operands, args = append(operands, args[0]), args[1:]
		}
	}
	switch {
	case len(operands) > 0 && c.operand == "":
		return "", usagef("unexpected argument %q", operands[0])
	case len(operands) > 1:
		return "", usagef("unexpected argument %q", operands[1])
	case len(operands) == 1 && operands[0] == "":
		return "", usagef("%s is empty", strings.Trim(c.operand, "[]"))
	case len(operands) == 1:
		return operands[0], nil
	case c.operand != "" && !strings.HasPrefix(c.operand, "["):
		return "", usagef("%s is missing", c.operand)
	}
	return "", nil
}

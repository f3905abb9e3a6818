// Package cli runs a program's subcommands: flags, operands, help, hints and exit statuses.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
)

// The exit statuses.
const (
	ExitOK     = 0
	ExitFailed = 1
	ExitUsage  = 2
)

// Program is a set of commands.
type Program struct {
	Name     string // as it is typed, such as "gasmirror replay"
	About    string // one line, above the list of commands
	Commands []Command
}

// Command is one subcommand.
type Command struct {
	Name    string
	Summary string // one line, for the list of commands
	Details string // for its own help
	// Operands names its arguments. The last may be [OPTIONAL] or REPEATED...
	Operands string
	// Define adds its flags, and returns what to run once they are parsed.
	Define func(*flag.FlagSet) Action
	// Delegate stands in for Define in a command that has commands of its own.
	Delegate func(ctx context.Context, args []string, stdout, stderr io.Writer) int
}

// Action does a command's work.
type Action func(ctx context.Context, operands Operands, stdout, stderr io.Writer) error

// Operands are the arguments that are not flags. None is empty.
type Operands []string

// At returns an operand, or "" for an optional one that was left out.
func (o Operands) At(i int) string {
	if i < len(o) {
		return o[i]
	}
	return ""
}

// ErrReported fails a command that has already printed why.
var ErrReported = errors.New("failed")

// Reported keeps the exit status of an error that has already been printed.
func Reported(err error) error { return errors.Join(ErrReported, err) }

type usageError struct{ error }

// Usagef describes a fault in the command line.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run runs the command that args name, and returns the exit status.
func (p *Program) Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		p.printCommands(stderr)
		return ExitUsage
	}
	if isHelp(args[0]) {
		if len(args) == 1 || isHelp(args[1]) {
			p.printCommands(stdout)
			return ExitOK
		}
		args = append(slices.Clone(args[1:]), "--help")
	}
	var names []string
	for _, c := range p.Commands {
		if c.Name == args[0] {
			return c.run(ctx, p.Name+" "+c.Name, args[1:], stdout, stderr)
		}
		names = append(names, c.Name)
	}
	fmt.Fprintf(stderr, "%s: unknown command %q%s\nRun '%[1]s --help' for the commands.\n", p.Name, args[0], Hint(args[0], names))
	return ExitUsage
}

func isHelp(arg string) bool { return slices.Contains([]string{"help", "-h", "-help", "--help"}, arg) }

func (c *Command) run(ctx context.Context, fullName string, args []string, stdout, stderr io.Writer) int {
	if c.Delegate != nil {
		return c.Delegate(ctx, args, stdout, stderr)
	}
	flags := flag.NewFlagSet(c.Name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	act := c.Define(flags)
	operands, err := c.parse(flags, args)
	if err == nil {
		err = act(ctx, operands, stdout, stderr)
	}
	switch {
	case err == nil:
		return ExitOK
	case errors.Is(err, flag.ErrHelp):
		c.printHelp(stdout, fullName, flags)
		return ExitOK
	case errors.As(err, new(usageError)):
		if !errors.Is(err, ErrReported) {
			fmt.Fprintf(stderr, "%s: %v\nRun '%[1]s --help' for usage.\n", fullName, err)
		}
		return ExitUsage
	case !errors.Is(err, ErrReported):
		fmt.Fprintf(stderr, "%s: %v\n", fullName, err)
	}
	return ExitFailed
}

// parse takes flags from before, between and after the operands, and returns the operands.
func (c *Command) parse(flags *flag.FlagSet, args []string) (Operands, error) {
	var operands Operands
	for len(args) > 0 {
		if err := flags.Parse(args); err != nil {
			return nil, reword(flags, err)
		}
		if args = flags.Args(); len(args) > 0 {
			operands, args = append(operands, args[0]), args[1:]
		}
	}
	names := strings.Fields(c.Operands)
	if len(operands) > len(names) && !strings.HasSuffix(c.Operands, "...") {
		return nil, Usagef("unexpected argument %q", operands[len(names)])
	}
	if i := slices.Index(operands, ""); i >= 0 {
		return nil, Usagef("%s is empty", strings.Trim(names[min(i, len(names)-1)], "[]."))
	}
	if i := len(operands); i < len(names) && !strings.HasPrefix(names[i], "[") {
		return nil, Usagef("%s is missing", strings.Trim(names[i], "."))
	}
	return operands, nil
}

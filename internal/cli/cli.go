// Package cli holds what our commands share on top of cobra: exit statuses, operands, kinds of flag, settings and output.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/internal/suggest"
)

// The exit statuses.
const (
	ExitOK     = 0
	ExitFailed = 1
	ExitUsage  = 2
)

// ErrReported fails a command that has already printed why. Joined to another error, it keeps that one's exit status.
var ErrReported = errors.New("failed")

type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// Usagef describes a fault in the command line.
func Usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Run runs the command under root that args name, prints its error, and returns the exit status.
func Run(ctx context.Context, root *cobra.Command, args []string, stdout, stderr io.Writer) int {
	root.SilenceErrors, root.SilenceUsage, root.DisableSuggestions = true, true, true
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SetFlagErrorFunc(explainFlagError)
	root.InitDefaultCompletionCmd()
	command, err := dispatch(ctx, root, args)
	if err == nil {
		return ExitOK
	}
	status, advice := ExitFailed, ""
	if errors.As(err, new(usageError)) {
		status, advice = ExitUsage, fmt.Sprintf("Run '%s --help' for usage.\n", command.CommandPath())
	}
	if !errors.Is(err, ErrReported) {
		fmt.Fprintf(stderr, "%s: %v\n%s", command.CommandPath(), err, advice)
	}
	return status
}

// dispatch answers for a group of commands itself, since cobra would call a missing or mistyped one a success.
func dispatch(ctx context.Context, root *cobra.Command, args []string) (*cobra.Command, error) {
	command, rest, _ := root.Find(args) // its only error is for an unknown command
	switch {
	case command.Runnable():
		return command, execute(ctx, command, withTwoDashes(command, args))
	case len(rest) == 0:
		root.SetOut(root.ErrOrStderr())
		return command, errors.Join(command.Help(), usageError{ErrReported})
	case strings.HasPrefix(rest[0], cobra.ShellCompRequestCmd):
		addCompletions(root)
		return command, execute(ctx, root, args)
	case !IsHelp(rest[0]):
		var known []string
		for _, child := range command.Commands() {
			known = append(known, child.Name())
		}
		return command, Usagef("unknown command %q%s", rest[0], suggest.DidYouMean(rest[0], known))
	}
	topic := slices.DeleteFunc(slices.Clone(args), IsHelp)
	if len(topic) == len(args)-len(rest) {
		return command, command.Help()
	}
	return dispatch(ctx, root, append(topic, "--help"))
}

// IsHelp reports whether an argument in the place of a command asks for help.
func IsHelp(arg string) bool { return slices.Contains([]string{"help", "-h", "-help", "--help"}, arg) }

// execute counts as wrong usage whatever stops a command before its work has started.
func execute(ctx context.Context, command *cobra.Command, args []string) error {
	started := false
	if work := command.RunE; work != nil {
		command.RunE = func(command *cobra.Command, operands []string) error {
			started = true
			return work(command, operands)
		}
	}
	command.SetContext(ctx)
	command.Root().SetArgs(args)
	err := command.Root().Execute()
	if err != nil && !started {
		return usageError{err}
	}
	return err
}

// Operands checks a command's arguments against the names in its Use, of which the last may be [OPTIONAL] or REPEATED...
func Operands(command *cobra.Command, operands []string) error {
	for i, operand := range operands {
		name := operandName(command, i)
		if name == "" {
			return Usagef("unexpected argument %q", operand)
		}
		if operand == "" {
			return Usagef("%s is empty", name)
		}
	}
	names, given := strings.Fields(command.Use)[1:], len(operands)
	if given < len(names) && !strings.HasPrefix(names[given], "[") {
		return Usagef("%s is missing", operandName(command, given))
	}
	return nil
}

// operandName returns "" if the command takes no operand at that index.
func operandName(command *cobra.Command, index int) string {
	names := strings.Fields(command.Use)[1:]
	if strings.HasSuffix(command.Use, "...") {
		index = min(index, len(names)-1)
	}
	return strings.Trim(Operand(names, index), "[].")
}

// Operand returns "" for an optional operand that was left out.
func Operand(operands []string, index int) string {
	if index < len(operands) {
		return operands[index]
	}
	return ""
}

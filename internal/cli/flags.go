package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/suggest"
)

// Keys of a flag's annotations.
const (
	choicesKey = "gasmirror-choices"
	secretKey  = "gasmirror-secret"
)

// Var defines a flag whose text parse turns into a value. initial is the text of its default, or empty for none.
func Var[T any](flags *pflag.FlagSet, target *T, name, initial, usage string, parse func(string) (T, error)) {
	flags.Func(name, usage, func(text string) (err error) {
		*target, err = parse(text)
		return err
	})
	if initial != "" {
		flags.Lookup(name).DefValue = initial
		*target, _ = parse(initial) // a constant of ours
	}
}

// Choice defines a flag that takes one of a few words, in any case.
func Choice(flags *pflag.FlagSet, target *string, name, initial, usage string, choices ...string) {
	list := english.WordSeries(choices, "or")
	Var(flags, target, name, initial, usage+": "+list, func(text string) (string, error) {
		word := strings.ToLower(text)
		if !slices.Contains(choices, word) {
			return "", errors.New("it must be " + list)
		}
		return word, nil
	})
	Offer(flags, name, choices...)
}

// List defines a flag that may be repeated, or hold several values with commas between.
func List(flags *pflag.FlagSet, target *[]string, name, usage string) {
	flags.Func(name, usage, func(values string) error {
		for value := range strings.SplitSeq(values, ",") {
			*target = append(*target, strings.TrimSpace(value))
		}
		return nil
	})
}

// Offer has shells complete a flag with these words.
func Offer(flags *pflag.FlagSet, name string, choices ...string) {
	flags.Lookup(name).Annotations = map[string][]string{choicesKey: choices}
}

// addCompletions completes each value from its choices, or else by its name in the help, such as FILE or GAME_DIR.
func addCompletions(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		completion := cobra.FixedCompletions(flag.Annotations[choicesKey], cobra.ShellCompDirectiveNoFileComp)
		name, plainUsage := pflag.UnquoteUsage(flag)
		flag.Usage = plainUsage // cobra would show the backquotes
		if isPath(name) {
			completion = cobra.FixedCompletions(completePath(name))
		}
		_ = command.RegisterFlagCompletionFunc(flag.Name, completion) // refused if a game has registered its own
	})
	if command.Runnable() && command.ValidArgsFunction == nil {
		command.ValidArgsFunction = func(_ *cobra.Command, operands []string, _ string) ([]string, cobra.ShellCompDirective) {
			return completePath(operandName(command, len(operands)))
		}
	}
	for _, child := range command.Commands() {
		addCompletions(child)
	}
}

func isPath(valueName string) bool { return valueName == "FILE" || valueName == "DIR" }

func completePath(valueName string) ([]string, cobra.ShellCompDirective) {
	switch valueName {
	case "FILE":
		return nil, cobra.ShellCompDirectiveDefault
	case "DIR", "GAME_DIR":
		return nil, cobra.ShellCompDirectiveFilterDirs
	case "LOG":
		return []string{strings.TrimPrefix(logfile.Ext, ".")}, cobra.ShellCompDirectiveFilterFileExt
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

// withTwoDashes lets -name stand for --name, as in Go's own tools. pflag would read it as a row of one-letter flags.
func withTwoDashes(command *cobra.Command, args []string) []string {
	args = slices.Clone(args)
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		if !strings.HasPrefix(args[i], "-") {
			continue
		}
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		if len(name) > 1 && args[i][1] != '-' {
			args[i] = "-" + args[i]
		}
		flag := command.Flags().Lookup(name)
		if len(name) == 1 {
			flag = command.Flags().ShorthandLookup(name)
		}
		if valueFollows := flag != nil && flag.NoOptDefVal == "" && !hasValue; valueFollows {
			i++
		}
	}
	return args
}

func explainFlagError(command *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var known []string
		command.Flags().VisitAll(func(flag *pflag.Flag) { known = append(known, "--"+flag.Name) })
		name := "--" + unknown.GetSpecifiedName()
		return fmt.Errorf("unknown flag %s%s", name, suggest.DidYouMean(name, known))
	}
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("invalid value %q for --%s: %s", bad.GetValue(), bad.GetFlag().Name, whyInvalid(bad))
	}
	return err
}

// expectations replace the errors of package strconv, by pflag's name for the type.
var expectations = map[string]string{
	"bool":     "it must be true or false",
	"duration": "it must be a time with a unit, such as 200ms or 10s",
	"float64":  "it must be a number",
	"int":      "it must be a whole number",
	"uint64":   "it must be a whole number of at least 0",
}

func whyInvalid(bad *pflag.InvalidValueError) string {
	return cmp.Or(expectations[bad.GetFlag().Value.Type()], bad.Unwrap().Error())
}

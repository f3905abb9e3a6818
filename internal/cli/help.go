package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/agnivade/levenshtein"
)

func (p *Program) printCommands(w io.Writer) {
	fmt.Fprintf(w, "%s\n\nUsage: %s COMMAND [flags]\n\nCommands:\n", p.About, p.Name)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, c := range p.Commands {
		fmt.Fprintf(table, "  %s\t%s\n", c.Name, c.Summary)
	}
	table.Flush()
	fmt.Fprintf(w, "\nRun '%s COMMAND --help' for a command's flags.\n", p.Name)
	fmt.Fprint(w, "Exit status: 0 fine, 1 a check or run failed, 2 wrong usage.\n")
}

func (c *Command) printHelp(w io.Writer, fullName string, flags *flag.FlagSet) {
	usage := strings.TrimSpace(fullName + " " + c.Operands)
	var list strings.Builder
	table := tabwriter.NewWriter(&list, 0, 0, 2, ' ', 0)
	flags.VisitAll(func(f *flag.Flag) {
		value, meaning := flag.UnquoteUsage(f)
		if !slices.Contains([]string{"", "0", "0s", "false"}, f.DefValue) {
			meaning += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(table, "  %s %s\t%s\n", spelt(f), value, meaning)
	})
	table.Flush()
	if list.Len() == 0 {
		fmt.Fprintf(w, "Usage: %s\n\n%s\n", usage, c.Details)
		return
	}
	fmt.Fprintf(w, "Usage: %s [flags]\n\n%s\n\nFlags:\n%s", usage, c.Details, list.String())
}

func spelt(f *flag.Flag) string { return "--"[:min(len(f.Name), 2)] + f.Name }

// reword rewords an error of package flag, which spells flags with one dash and says little of bad values.
func reword(flags *flag.FlagSet, err error) error {
	if errors.Is(err, flag.ErrHelp) {
		return err
	}
	if name, ok := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); ok {
		var names []string
		flags.VisitAll(func(f *flag.Flag) { names = append(names, spelt(f)) })
		return Usagef("unknown flag --%s%s", name, Hint("--"+name, names))
	}
	text := strings.NewReplacer("flag -", "--", "argument: -", "argument: --").Replace(err.Error())
	flags.VisitAll(func(f *flag.Flag) {
		text = strings.Replace(text, "--"+f.Name+": "+parseError, "--"+f.Name+": "+expected(f), 1)
	})
	return usageError{errors.New(text)}
}

// parseError is all that package flag says of a bad value.
const parseError = "parse error"

func expected(f *flag.Flag) string {
	switch kind, _ := flag.UnquoteUsage(f); kind {
	case "":
		return "it must be true or false"
	case "TIME":
		return "it must be a time with a unit, such as 200ms or 10s"
	case "N", "PID":
		return "it must be a whole number"
	}
	return "it must be a number"
}

// Hint suggests the choice nearest to a mistyped word, if one is near.
func Hint(word string, choices []string) string {
	if len(choices) == 0 {
		return ""
	}
	distance := func(choice string) int {
		return levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(choice))
	}
	nearest := slices.MinFunc(choices, func(a, b string) int { return distance(a) - distance(b) })
	if d := distance(nearest); d > 2 || d >= len(strings.TrimLeft(word, "-")) {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}

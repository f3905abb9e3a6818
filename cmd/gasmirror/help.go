package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/agnivade/levenshtein"
)

func printCommands(w io.Writer) {
	fmt.Fprint(w, "gasmirror is a server for Unity Mirror clients, with a gameplay ability system.\n\n")
	fmt.Fprint(w, "Usage: gasmirror COMMAND [flags]\n\nCommands:\n")
	for _, c := range commands {
		fmt.Fprintf(w, "  %-7s %s\n", c.name, c.summary)
	}
	fmt.Fprint(w, "\nRun 'gasmirror COMMAND --help' for a command's flags.\n")
	fmt.Fprint(w, "Exit status: 0 fine, 1 a check or run failed, 2 wrong usage.\n")
}

func (c *command) printHelp(w io.Writer, flags *flag.FlagSet) {
	usage := strings.TrimSpace("gasmirror " + c.name + " " + c.operand)
	var list strings.Builder
	table := tabwriter.NewWriter(&list, 0, 0, 2, ' ', 0)
	flags.VisitAll(func(f *flag.Flag) {
		value, meaning := flag.UnquoteUsage(f)
		if !slices.Contains([]string{"", "0", "0s", "false"}, f.DefValue) {
			meaning += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(table, "  --%s %s\t%s\n", f.Name, value, meaning)
	})
	table.Flush()
	if list.Len() == 0 {
		fmt.Fprintf(w, "Usage: %s\n\n%s\n", usage, c.details)
		return
	}
	fmt.Fprintf(w, "Usage: %s [flags]\n\n%s\n\nFlags:\n%s", usage, c.details, list.String())
}

// explain rewords an error of package flag, which spells flags with one dash and says little of bad values.
func explain(flags *flag.FlagSet, err error) error {
	if errors.Is(err, flag.ErrHelp) {
		return err
	}
	if name, ok := strings.CutPrefix(err.Error(), "flag provided but not defined: -"); ok {
		var names []string
		flags.VisitAll(func(f *flag.Flag) { names = append(names, "--"+f.Name) })
		return usagef("unknown flag --%s%s", name, hint("--"+name, names))
	}
	text := strings.NewReplacer("flag -", "--", "argument: -", "argument: --").Replace(err.Error())
	flags.VisitAll(func(f *flag.Flag) {
		want := "a number"
		if value, _ := flag.UnquoteUsage(f); value == "TIME" {
			want = "a time with a unit, such as 200ms or 10s"
		} else if value == "N" {
			want = "a whole number"
		}
		text = strings.Replace(text, "--"+f.Name+": parse error", "--"+f.Name+": it must be "+want, 1)
	})
	return usageError{errors.New(text)}
}

// hint suggests the choice nearest to a mistyped word, if one is near.
func hint(word string, choices []string) string {
	if len(choices) == 0 {
		return ""
	}
	distance := func(choice string) int { return levenshtein.ComputeDistance(strings.ToLower(word), choice) }
	nearest := slices.MinFunc(choices, func(a, b string) int { return distance(a) - distance(b) })
	if d := distance(nearest); d > 2 || d >= len(strings.TrimLeft(word, "-")) {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", nearest)
}

func printJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// count writes "1 fault" or "2 faults".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

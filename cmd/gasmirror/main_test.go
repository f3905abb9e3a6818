package main

import (
	"context"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/cli"
)

type outcome struct {
	status         int
	stdout, stderr string
}

func gasmirror(args ...string) outcome {
	var stdout, stderr strings.Builder
	status := program().Run(context.Background(), args, &stdout, &stderr)
	return outcome{status: status, stdout: stdout.String(), stderr: stderr.String()}
}

func assertFits(t *testing.T, text string) {
	t.Helper()
	for line := range strings.SplitSeq(text, "\n") {
		assert.LessOrEqual(t, len(line), 100, line)
	}
}

// matches returns the first group of each match.
func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestHelpAndManualNameEveryFlag(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cli.md")
	require.NoError(t, err)
	commands := matches(`(?m)^  (\w+)  +[A-Z]`, gasmirror("--help").stdout)
	require.ElementsMatch(t, matches("(?m)^\\| \\[`(\\w+)", string(manual)), commands)
	for _, name := range commands {
		help := gasmirror(name, "--help")
		assert.Equal(t, cli.ExitOK, help.status)
		assert.Equal(t, help, gasmirror("help", name))
		assertFits(t, help.stdout)
		if name == "replay" { // its own tests read the manual
			continue
		}
		flags := matches(`(?m)^      (--[\w-]+)`, help.stdout)
		_, section, _ := strings.Cut(string(manual), "\n## "+name+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		assert.Subset(t, matches("`(--[\\w-]+)[ `]", section), flags, "docs/cli.md lacks a flag of %s", name)
		for _, documented := range matches("(?m)^\\| `(--[\\w-]+)", section) {
			assert.Contains(t, flags, documented, name)
		}
	}
}

func TestWrongUsageOfDemo(t *testing.T) {
	for args, want := range map[string]string{
		"demo now":            `unexpected argument "now"`,
		"demo --duration 10":  "--duration: it must be a time with a unit",
		"demo --duration -1s": "negative",
		"demo --duration":     "needs an argument: --duration",
	} {
		got := gasmirror(strings.Fields(args)...)
		assert.Equal(t, cli.ExitUsage, got.status, args)
		assert.Contains(t, got.stderr, want, args)
		assert.Empty(t, got.stdout, args)
	}
}

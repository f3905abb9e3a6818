package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The guide's code compiles because each block of it is an excerpt of this package.
func TestTheGuideQuotesThisProgram(t *testing.T) {
	source := ""
	paths, err := filepath.Glob("*.go")
	require.NoError(t, err)
	for _, path := range append(paths, "game.yaml") {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		source += string(text)
	}
	guide, err := os.ReadFile("../../docs/embedding.md")
	require.NoError(t, err)

	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	blocks := regexp.MustCompile("(?s)```(?:go|yaml)\\s(.*?)```").FindAllStringSubmatch(string(guide), -1)
	require.NotEmpty(t, blocks)
	for _, block := range blocks {
		assert.True(t, strings.Contains(squeeze(source), squeeze(block[1])), "not in examples/embed:\n%s", block[1])
	}
}

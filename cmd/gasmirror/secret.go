package main

import (
	"flag"
	"fmt"
	"os"
	"strings"

	"github.com/gasmirror/gasmirror/internal/cli"
)

// secret comes from a file or the environment, never from the command line, which other users can read.
type secret struct{ name, path string }

// define adds the flag --NAME-file, whose usage must name `FILE`. The variable GASMIRROR_NAME may stand in for it.
func (s *secret) define(flags *flag.FlagSet, name, usage string) {
	s.name = name
	flags.Var(s, name+"-file", usage)
}

func (s *secret) String() string { return s.path }

func (s *secret) Set(path string) error {
	s.path = path
	return nil
}

func (s *secret) Variable() string { return cli.Variable(variablePrefix, s.name) }

// read returns the secret without the white space round it, or "" if none was given.
func (s *secret) read() (string, error) {
	if s.path == "" {
		return strings.TrimSpace(os.Getenv(s.Variable())), nil
	}
	data, err := os.ReadFile(s.path)
	if err != nil {
		return "", fmt.Errorf("--%s-file: %w", s.name, err)
	}
	text := strings.TrimSpace(string(data))
	if text == "" {
		return "", cli.Usagef("--%s-file: %s is empty", s.name, s.path)
	}
	return text, nil
}

package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/internal/textfile"
)

// Secret comes from a file or the environment, never from the command line, which other users can read.
type Secret struct {
	Path     string // of its file, if one was named
	Variable string // which may hold the secret itself
	flag     string
}

// Define adds the flag --NAME-file, whose usage must name `FILE`.
func (s *Secret) Define(flags *pflag.FlagSet, name, usage string) {
	s.flag, s.Variable = name+"-file", variable(name)
	flags.StringVar(&s.Path, s.flag, "", usage)
	flags.Lookup(s.flag).Annotations = map[string][]string{secretKey: {s.Variable}}
}

// Read returns the secret without the white space round it, or "" if none was given.
func (s *Secret) Read() (string, error) {
	if s.Path == "" {
		// A variable filled from a file has that file's byte order mark.
		text, err := textfile.Decode([]byte(os.Getenv(s.Variable)))
		if err != nil {
			return "", fmt.Errorf("%s: %w", s.Variable, err)
		}
		return strings.TrimSpace(text), nil
	}
	text, err := textfile.Read(s.Path)
	if err != nil {
		return "", fmt.Errorf("--%s: %w", s.flag, err)
	}
	text = strings.TrimSpace(text)
	if text == "" {
		return "", Usagef("--%s: %s is empty", s.flag, s.Path)
	}
	return text, nil
}

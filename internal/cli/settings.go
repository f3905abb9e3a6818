package cli

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/knadh/koanf/providers/env/v2"
	"github.com/knadh/koanf/v2"
	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/internal/suggest"
	"github.com/gasmirror/gasmirror/internal/textfile"
)

const (
	// ConfigFlag names the flag that holds the path of a file of settings.
	ConfigFlag = "config"
	// VariablePrefix starts the variable of every flag, also in a game's own program.
	VariablePrefix = "GASMIRROR_"
)

func variable(flag string) string {
	return VariablePrefix + strings.ToUpper(strings.ReplaceAll(flag, "-", "_"))
}

// serviceLink matches what Kubernetes sets in every pod for each Service of its namespace.
var serviceLink = regexp.MustCompile(`_(SERVICE_HOST|SERVICE_PORT(_\w+)?|PORT(_\d+_(TCP|UDP|SCTP)(_\w+)?)?)$`)

// setting is the text for a flag, and where it stands. Its fields are exported because koanf copies it.
type setting struct {
	Text, Source string
	Line         int // 0 for a variable
}

// settings gathers what the environment and the file say of flags.
type settings struct {
	flags    *pflag.FlagSet
	faults   map[int][]error // by the line of the file
	warnings []string
}

// Fill sets the flags that the command line left out: from the environment, or else from the
// file that ConfigFlag names. It reports every fault at once. Unknown variables are only
// warnings, since a program shares its environment with others.
func Fill(flags *pflag.FlagSet, environ []string) (warnings []string, err error) {
	s := settings{flags: flags, faults: map[int][]error{}}
	variables, merged := koanf.New(""), koanf.New("")
	if err := variables.Load(s.environment(environ), nil); err != nil {
		return nil, err
	}
	s.apply(ConfigFlag, variables)
	if path := flags.Lookup(ConfigFlag).Value.String(); path != "" {
		if data, err := os.ReadFile(path); err != nil {
			s.fault(0, "--%s: %v", ConfigFlag, err)
		} else {
			(&configFile{settings: &s, path: path}).load(data, merged)
		}
	}
	if err := merged.Merge(variables); err != nil {
		return nil, err
	}
	flags.VisitAll(func(flag *pflag.Flag) { s.apply(flag.Name, merged) })

	var faults []error
	for _, line := range slices.Sorted(maps.Keys(s.faults)) {
		faults = append(faults, s.faults[line]...)
	}
	if faults != nil {
		return s.warnings, usageError{errors.Join(faults...)}
	}
	return s.warnings, nil
}

func (s *settings) fault(line int, format string, args ...any) {
	s.faults[line] = append(s.faults[line], fmt.Errorf(format, args...))
}

func (s *settings) apply(name string, from *koanf.Koanf) {
	value, given := from.Get(name).(setting)
	if !given || s.flags.Changed(name) {
		return
	}
	if bad, ok := errors.AsType[*pflag.InvalidValueError](s.flags.Set(name, value.Text)); ok {
		s.fault(value.Line, "%s: invalid value %q: %s", value.Source, value.Text, whyInvalid(bad))
	}
}

// environment provides a setting for each variable that is not empty, under its flag's name.
func (s *settings) environment(environ []string) koanf.Provider {
	flagOf := map[string]string{} // by variable
	s.flags.VisitAll(func(flag *pflag.Flag) {
		flagOf[variable(flag.Name)] = flag.Name
		for _, secret := range flag.Annotations[secretKey] {
			flagOf[secret] = flag.Name
		}
	})
	setBy := map[string]string{} // by flag
	toSetting := func(name, text string) (string, any) {
		if text == "" {
			return "", nil
		}
		flag, known := flagOf[name]
		switch {
		case !known && !serviceLink.MatchString(name):
			s.warnings = append(s.warnings, unknownVariable(name, slices.Sorted(maps.Keys(flagOf))))
		case known && setBy[flag] != "" && !s.flags.Changed(flag):
			s.fault(0, "%s: set either this or %s", name, setBy[flag])
		case name != variable(flag):
			text = "" // it holds a secret itself, so that no file is to be read
		}
		setBy[flag] = name
		return flag, setting{Text: text, Source: name}
	}
	return env.Provider("", env.Opt{Prefix: VariablePrefix, TransformFunc: toSetting, EnvironFunc: func() []string { return environ }})
}

// unknownVariable compares names without their prefix, which would make any two look alike.
func unknownVariable(name string, known []string) string {
	bare := strings.Fields(strings.ReplaceAll(strings.Join(known, " "), VariablePrefix, ""))
	if _, typo := suggest.Closest(strings.TrimPrefix(name, VariablePrefix), bare); typo {
		name += suggest.DidYouMean(name, known)
	}
	return "unknown variable " + name
}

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

package cli

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type keyFile struct{ flag.Value }

func (keyFile) Variable() string { return "APP_KEY" }

func appFlags() *flag.FlagSet {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	for _, name := range []string{ConfigFlag, "cert", "key-file"} {
		flags.String(name, "", "`FILE`")
	}
	key := flags.Lookup("key-file")
	key.Value = keyFile{key.Value}
	flags.String("origin", "", "`ORIGINS`")
	flags.Int("max-rooms", 1, "`N`")
	flags.Duration("grace", 0, "`TIME`")
	flags.Bool("open", false, "")
	return flags
}

// fill returns the values that are not empty, with the file's folder as DIR.
func fill(t *testing.T, args, environ, file string) (values map[string]string, warnings []string, faults string) {
	t.Helper()
	dir := t.TempDir()
	path := filepath.Join(dir, "app.yaml")
	require.NoError(t, os.WriteFile(path, []byte(file), 0o600))
	flags := appFlags()
	require.NoError(t, flags.Parse(strings.Fields(args)))
	warnings, err := Fill(flags, "APP_", append(strings.Fields(environ), "APP_CONFIG="+path))
	short := strings.NewReplacer(dir+string(filepath.Separator), "DIR/").Replace
	if err != nil {
		require.ErrorAs(t, err, new(usageError))
		faults = short(err.Error())
	}
	values = map[string]string{}
	flags.Visit(func(f *flag.Flag) { values[f.Name] = short(f.Value.String()) })
	delete(values, ConfigFlag)
	return values, warnings, faults
}

func TestAFlagBeatsAVariableWhichBeatsTheFile(t *testing.T) {
	values, warnings, faults := fill(t, "--max-rooms 2", "APP_MAX_ROOMS=3 APP_GRACE=3s APP_OPEN= APP_KEY=hush",
		"max-rooms: 4\ngrace: 4s\nopen: true\norigin: [a, b]\ncert: c.pem\nkey-file: k\n")
	assert.Empty(t, faults)
	assert.Empty(t, warnings)
	assert.Equal(t, map[string]string{"max-rooms": "2", "grace": "3s", "open": "true", "origin": "a,b", "cert": "DIR/c.pem"}, values)
}

func TestEveryFaultNamesItsSource(t *testing.T) {
	_, _, faults := fill(t, "", "APP_GRACE=3 APP_KEY=hush APP_KEY_FILE=k",
		"maxRooms: 4\nopen: perhaps\nkey: hush\norigin:\nopen: true\nconfig: b.yaml\ncert: {a: b}\n---\nwords\n")
	assert.Equal(t, `APP_GRACE: invalid value "3": it must be a time with a unit, such as 200ms or 10s
APP_KEY_FILE: set either this or APP_KEY
DIR/app.yaml:1: unknown key "maxRooms"; did you mean "max-rooms"?
DIR/app.yaml:2: open: invalid value "perhaps": it must be true or false
DIR/app.yaml:3: unknown key "key"; did you mean "key-file"?
DIR/app.yaml:4: origin needs a value, or a list of values
DIR/app.yaml:5: open is already set on line 2
DIR/app.yaml:6: unknown key "config"
DIR/app.yaml:7: cert needs a value, or a list of values
DIR/app.yaml:9: write one flag a line, as NAME: VALUE`, faults)

	_, _, faults = fill(t, "", "", "open: true\ngrace: 'x\n")
	assert.Contains(t, faults, "DIR/app.yaml: line 2")
	_, _, faults = fill(t, "--config missing.yaml", "", "")
	assert.Contains(t, faults, "--config: open missing.yaml")
	_, _, faults = fill(t, "", "", "# nothing yet\n---\n")
	assert.Empty(t, faults)
}

func TestUnknownVariablesAreWarnedOfUnlessKubernetesSetThem(t *testing.T) {
	_, warnings, faults := fill(t, "", `APP_PORT=udp://10.0.0.1:7777 APP_SERVICE_HOST=10.0.0.1 APP_SERVICE_PORT=7777
		APP_SERVICE_PORT_GAME=7777 APP_PORT_7777_UDP=udp://10.0.0.1:7777 APP_ADMIN_PORT_80_TCP_ADDR=10.0.0.2
		APP_MAX_ROOM=3 APP_KEYS=hush APP_WEATHER=fine OTHER=1`, "")
	assert.Empty(t, faults)
	assert.Equal(t, []string{
		`unknown variable APP_KEYS; did you mean "APP_KEY"?`,
		`unknown variable APP_MAX_ROOM; did you mean "APP_MAX_ROOMS"?`,
		"unknown variable APP_WEATHER",
	}, warnings)
}

func FuzzSettingsFile(f *testing.F) {
	f.Add("max-rooms: 4\norigin: &a [a, b]\ncert: *a\n---\ngrace: 1s")
	f.Add("? [a]\n: &a [*a]")
	f.Fuzz(func(t *testing.T, text string) {
		s := settings{flags: appFlags(), given: map[string]bool{"max-rooms": true}}
		s.readFile("app.yaml", []byte(text))
		require.Equal(t, "1", s.flags.Lookup("max-rooms").Value.String())
		for _, fault := range s.faults {
			require.True(t, strings.HasPrefix(fault.Error(), "app.yaml:"), fault)
		}
	})
}

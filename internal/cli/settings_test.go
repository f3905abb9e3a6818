package cli

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/knadh/koanf/v2"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func appFlags() *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.String(ConfigFlag, "", "`FILE`")
	flags.String("cert", "", "`FILE`")
	new(Secret).Define(flags, "key", "`FILE`")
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
	warnings, err := Fill(flags, append(strings.Fields(environ), "GASMIRROR_CONFIG="+path))
	short := strings.NewReplacer(dir+string(filepath.Separator), "DIR/").Replace
	if err != nil {
		require.ErrorAs(t, err, new(usageError))
		faults = short(err.Error())
	}
	values = map[string]string{}
	flags.Visit(func(f *pflag.Flag) { values[f.Name] = short(f.Value.String()) })
	delete(values, ConfigFlag)
	maps.DeleteFunc(values, func(_, value string) bool { return value == "" })
	return values, warnings, faults
}

func TestAFlagBeatsAVariableWhichBeatsTheFile(t *testing.T) {
	values, warnings, faults := fill(t, "--max-rooms 2", "GASMIRROR_MAX_ROOMS=3 GASMIRROR_GRACE=3s GASMIRROR_OPEN= GASMIRROR_KEY=hush",
		"max-rooms: 4\ngrace: 4s\nopen: true\norigin: [a, b]\ncert: c.pem\nkey-file: k\n")
	assert.Empty(t, faults)
	assert.Empty(t, warnings)
	assert.Equal(t, map[string]string{"max-rooms": "2", "grace": "3s", "open": "true", "origin": "a,b", "cert": "DIR/c.pem"}, values)
}

func TestEveryFaultNamesItsSource(t *testing.T) {
	_, _, faults := fill(t, "", "GASMIRROR_GRACE=3 GASMIRROR_KEY=hush GASMIRROR_KEY_FILE=k",
		"maxRooms: 4\nopen: perhaps\nkey: hush\norigin:\nopen: true\nconfig: b.yaml\ncert: {a: b}\n---\nwords\n")
	assert.Equal(t, `GASMIRROR_KEY_FILE: set either this or GASMIRROR_KEY
GASMIRROR_GRACE: invalid value "3": it must be a time with a unit, such as 200ms or 10s
DIR/app.yaml:1: unknown key "maxRooms"; did you mean "max-rooms"?
DIR/app.yaml:2: open: invalid value "perhaps": it must be true or false
DIR/app.yaml:3: unknown key "key"; did you mean "key-file"?
DIR/app.yaml:4: origin needs a value, or a list of values
DIR/app.yaml:5: open is already set on line 2
DIR/app.yaml:6: unknown key "config"
DIR/app.yaml:7: cert needs a value, or a list of values
DIR/app.yaml:9: write one flag a line, as NAME: VALUE`, faults)

	_, _, faults = fill(t, "", "", "open: true\ngrace: 'x\n")
	assert.Contains(t, faults, "DIR/app.yaml:2: this is not valid YAML")
	_, _, faults = fill(t, "--config missing.yaml", "", "")
	assert.Contains(t, faults, "--config: open missing.yaml")
	_, _, faults = fill(t, "", "", "# nothing yet\n---\n")
	assert.Empty(t, faults)
}

func TestUnknownVariablesAreWarnedOfUnlessKubernetesSetThem(t *testing.T) {
	_, warnings, faults := fill(t, "", `GASMIRROR_PORT=udp://10.0.0.1:7777 GASMIRROR_SERVICE_HOST=10.0.0.1 GASMIRROR_SERVICE_PORT=7777
		GASMIRROR_SERVICE_PORT_GAME=7777 GASMIRROR_PORT_7777_UDP=udp://10.0.0.1:7777 GASMIRROR_ADMIN_PORT_80_TCP_ADDR=10.0.0.2
		GASMIRROR_MAX_ROOM=3 GASMIRROR_KEYS=hush GASMIRROR_WEATHER=fine OTHER=1`, "")
	assert.Empty(t, faults)
	assert.Equal(t, []string{
		`unknown variable GASMIRROR_MAX_ROOM; did you mean "GASMIRROR_MAX_ROOMS"?`,
		`unknown variable GASMIRROR_KEYS; did you mean "GASMIRROR_KEY"?`,
		"unknown variable GASMIRROR_WEATHER",
	}, warnings)
}

func FuzzSettingsFile(f *testing.F) {
	f.Add("max-rooms: 4\norigin: &a [a, b]\ncert: *a\n---\ngrace: 1s")
	f.Add("? [a]\n: &a [*a]")
	f.Fuzz(func(t *testing.T, text string) {
		file := configFile{settings: &settings{flags: appFlags(), faults: map[int][]error{}}, path: "app.yaml"}
		found := koanf.New("")
		file.load([]byte(text), found)
		for _, key := range found.Keys() {
			require.NotNil(t, file.flags.Lookup(key))
		}
		for _, faults := range file.faults {
			require.Regexp(t, `^app.yaml:\d+: `, faults[0].Error())
		}
	})
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "# Ours\nopen: true\ngrace: &time 4s\norigin:\n  - a\n  - b\n---\n---\ncert: *time\n"
	want := map[string]string{"open": "true", "grace": "4s", "origin": "a,b", "cert": "DIR/4s"}
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for _, file := range []string{clean, wide, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, " ", "\u00a0")} {
		values, _, faults := fill(t, "", "", file)
		assert.Empty(t, faults, "%q", file)
		assert.Equal(t, want, values, "%q", file)
	}
}

func TestAFaultOfTheTextNamesItsOwnLine(t *testing.T) {
	for third, want := range map[string]string{
		"grace:\u00a0soon": `grace: invalid value "soon"`,
		"origin: “a”":      "curly quotes",
		"origin: caf\xe9":  "save it as UTF-8",
		"\tgrace: 1s":      "indented with a tab",
		" grace: 1s":       "no indentation",
		"grace:1s":         "NAME: VALUE",
		"origin: *":        "quote a value",
	} {
		_, _, faults := fill(t, "", "", "open: true\n\n"+third+"\nmax-rooms: 2\n")
		assert.Regexp(t, `^DIR/app.yaml:3: [^\n]*`+want+`[^\n]*$`, faults)
	}
}

func TestASecretsVariableLosesItsByteOrderMark(t *testing.T) {
	var secret Secret
	secret.Define(pflag.NewFlagSet("", pflag.ContinueOnError), "key", "`FILE`")
	t.Setenv("GASMIRROR_KEY", "\ufeffhush\r\n")
	text, err := secret.Read()
	require.NoError(t, err)
	assert.Equal(t, "hush", text)
}

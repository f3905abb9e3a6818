package ruleset

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func folder(files map[string]string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// fingerprint is equal for games that are the same.
func fingerprint(game *Game) string {
	room := *game
	room.Rules, room.Warnings = nil, nil
	// JSON follows the pointers, which %v would print.
	text, err := json.Marshal(room)
	if err != nil {
		panic(err)
	}
	return fmt.Sprintf("%x %s", sealed(game).FullHash(), text)
}

func TestFilesMergeInPathOrder(t *testing.T) {
	game, err := Load(folder(map[string]string{
		"z.YML":         "teams: [Last]\ndeath: {restore: []}\nunits:",
		"a/b.yaml":      "teams: Third\nunits: {Mage: }\ndeath: {attribute: Health}",
		"a.yaml":        "%YAML 1.2\n---\nversion: 1\nteams: [First]\n...\n---\n# nothing\n---\n---\nteams: Second\nattributes: {Health: }\nplayers: Mage",
		"empty.yaml":    "",
		"comment.yaml":  "# nothing",
		"notes.txt":     "[",
		".hidden.yaml":  "[",
		".git/x.yaml":   "[",
		"a/._copy.yaml": "[",
	}))
	require.NoError(t, err)
	assert.Equal(t, []string{"First", "Second", "Third", "Last"}, game.Teams)
	assert.Equal(t, health, sealed(game).Full().Life)
	assert.Empty(t, sealed(game).Full().Restore)
}

func TestDuplicateNamesBothFiles(t *testing.T) {
	_, err := Load(folder(map[string]string{"a.yaml": "version: 1\nunits:\n  Mage:", "b/c.yaml": "units: {Mage: }"}))
	assert.EqualError(t, err, `b/c.yaml:1: "Mage" is given twice: here and at a.yaml:3`)
}

func TestLoadDir(t *testing.T) {
	game, err := LoadDir("testdata")
	require.NoError(t, err)
	assert.Equal(t, "Café Arena", game.Name)

	_, err = LoadDir(filepath.Join("testdata", "everything.yaml"))
	assert.ErrorContains(t, err, "give the folder")
	_, err = LoadDir(filepath.Join("testdata", "missing"))
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.False(t, errors.As(err, new(Faults)))
	_, err = LoadDir(t.TempDir())
	assert.EqualError(t, faultsOf(t, err), "the folder holds no .yaml or .yml file")
}

func TestLinksAreFollowed(t *testing.T) {
	dir, shared := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(shared, "game.yaml"), []byte("version: 1\nseats: 3"), 0o600))
	if err := os.Symlink(shared, filepath.Join(dir, "shared")); err != nil {
		t.Skip("no symbolic links here:", err)
	}
	game, err := LoadDir(dir)
	require.NoError(t, err)
	assert.Equal(t, 3, game.Seats)

	require.NoError(t, os.Symlink(dir, filepath.Join(dir, "loop")))
	_, err = LoadDir(dir)
	assert.ErrorContains(t, faultsOf(t, err), "does a link lead in a circle?")
}

func TestAnchorsAndMergeKeys(t *testing.T) {
	short := mustParse(t, `
version: 1
units:
  A: &body {radius: 2, respawn: &wait 3s}
  B: &marked {tags: T, radius: 3}
  C: *body
  D:
    radius: 4
    <<: *body
  E: {<<: [*marked, *body]}
  F: {respawn: *wait}
`)
	long := mustParse(t, `
version: 1
units:
  A: {radius: 2, respawn: 3s}
  B: {tags: T, radius: 3}
  C: {radius: 2, respawn: 3s}
  D: {radius: 4, respawn: 3s}
  E: {tags: T, radius: 3, respawn: 3s}
  F: {respawn: 3s}
`)
	assert.Equal(t, fingerprint(long), fingerprint(short))
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) func(string) string {
		return func(text string) string {
			encoded, err := unicode.UTF16(order, mark).NewEncoder().String(text)
			require.NoError(t, err)
			return encoded
		}
	}
	clean := everything(t)
	want := fingerprint(mustParse(t, clean))
	for name, change := range map[string]func(string) string{
		"BOM":                  func(text string) string { return "\ufeff" + text },
		"CRLF":                 replace("\n", "\r\n"),
		"CR":                   replace("\n", "\r"),
		"UTF-16LE":             utf16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":             utf16(unicode.BigEndian, unicode.UseBOM),
		"bare UTF-16LE":        utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		"bare UTF-16BE":        utf16(unicode.BigEndian, unicode.IgnoreBOM),
		"NFD":                  norm.NFD.String,
		"NFD in a formula":     replace("source.Énergie", norm.NFD.String("source.Énergie")),
		"non-breaking spaces":  replace(" ", "\u00a0"),
		"tabs between":         replace(": ", ":\t", "\n", "\t\n"),
		"comments":             replace("\n", " # note: it's [fine]\n"),
		"yes and no":           replace("true", "Yes", "false", "NO"),
		"spaced units":         replace("1.5s", "1.5 s", "500ms", "500 MS", "25%", "25 %"),
		"quoted values":        replace("1.5s", `"1.5s"`, "seats: 4", "seats: '4'", "true", `"true"`),
		"block scalar":         replace("source.Speed / 2", ">\n      source.Speed\n      / 2"),
		"letter case of words": replace("channel", "Channel", "infinite", "INFINITE", "enemy", "Enemy", "dropOne", "dropone"),
		"letter case of keys": func(text string) string {
			return regexp.MustCompile(`[ {\n][a-z]\w*:`).ReplaceAllStringFunc(text, strings.ToUpper)
		},
	} {
		changed := change(clean)
		require.NotEqual(t, clean, changed, name)
		game, err := Parse(changed)
		if assert.NoError(t, err, name) {
			assert.Equal(t, want, fingerprint(game), name)
		}
	}
}

func TestLimitsOfOneFile(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for i := range 9 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d, ", i), 8))
	}
	stairs := ""
	for i := range 100 {
		stairs += strings.Repeat(" ", i) + "a:\n"
	}
	for _, c := range []struct{ text, want string }{
		{text: strings.Repeat("#", maxFileBytes+1), want: "limit of 256 KiB"},
		{text: strings.Repeat("[", 1000), want: "nested deeper than the limit of 24"},
		{text: strings.Repeat("- ", 1000) + "x", want: "nested deeper than the limit of 24"},
		{text: strings.Repeat("-\n", maxTokens+1), want: "limit of 50000 words and signs"},
		{text: stairs, want: "nested deeper than the limit of 24"},
		{text: strings.Repeat("k", 256) + ": 1", want: "a key is longer"},
		{text: numbered(maxSiblings+1, "k%d: 1\n"), want: "limit of 4096 keys"},
		{text: strings.Repeat("---\na: 1\n", maxFiles+1), want: "limit of 1000 documents"},
		{text: "a: &a x\nb: [" + strings.Repeat("*a, ", maxAliases+2) + "]", want: "limit of 10000 aliases"},
		{text: bomb, want: "limit of 2000000 values"},
	} {
		_, err := Parse(c.text)
		faults := faultsOf(t, err)
		assert.Len(t, faults, 1, c.want)
		assert.ErrorContains(t, faults, c.want)
	}
}

func TestLimitsOfTheFolder(t *testing.T) {
	filled := func(count int, text string) fs.FS {
		files := map[string]string{}
		for i := range count {
			files[fmt.Sprintf("%d.yaml", i)] = text
		}
		return folder(files)
	}
	_, err := Load(filled(maxFiles+1, ""))
	assert.EqualError(t, err, "the game has more than the limit of 1000 files")
	_, err = Load(filled(129, strings.Repeat("#", maxFileBytes)))
	assert.EqualError(t, err, "the game's files are larger than the limit of 32 MiB in all")
	_, err = Load(fstest.MapFS{"pipe.yaml": {Mode: fs.ModeNamedPipe}})
	assert.EqualError(t, err, "pipe.yaml: this is not an ordinary file")
}

func TestRulesTooLargeForClients(t *testing.T) {
	l := newLoader()
	l.rules.TickRate = 30
	for range rules.MaxEncoded / rules.MaxName {
		l.rules.Cues = append(l.rules.Cues, strings.Repeat("c", rules.MaxName))
	}
	assert.Nil(t, l.seal())
	assert.Regexp(t, `^the compiled rules take 42\d{5} bytes, and clients accept at most 4194304$`, l.faults.Error())
}

func FuzzLoad(f *testing.F) {
	f.Add(everything(f))
	for text := range oneFault {
		f.Add(text + base)
	}
	f.Fuzz(func(t *testing.T, text string) {
		game, err := Parse(text)
		if err == nil {
			require.Equal(t, fingerprint(game), fingerprint(mustParse(t, text)))
			return
		}
		faults := faultsOf(t, err)
		require.NotEmpty(t, faults)
		// A fault with no file is one that only sealing found, which the checks should have placed.
		require.Equal(t, "game.yaml", faults[0].File, faults[0].Message)
	})
}

func BenchmarkLoad(b *testing.B) {
	text := everything(b)
	b.ReportAllocs()
	for b.Loop() {
		mustParse(b, text)
	}
}

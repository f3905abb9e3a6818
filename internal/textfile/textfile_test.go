package textfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var readable = map[string]string{
	"":                                 "",
	"\ufeff":                           "",
	"é\u00a0\t\r\n":                    "é\u00a0\t\r\n",
	"\xff\xfe\xfd\xff":                 "\ufffd",
	"\xfe\xff\xff\xfd":                 "\ufffd",
	"\ufeffkey\n":                      "key\n",
	"spelled out: \ufffd":              "spelled out: \ufffd",
	"\xff\xfe\xe9\x00\x3d\xd8\x00\xde": "é😀",
	"\xfe\xff\x00\xe9\xd8\x3d\xde\x00": "é😀",
}

var unreadable = map[string]string{
	"a\nCaf\xe9":                    "line 2: the file is damaged, or in an encoding such as Windows-1252; save it as UTF-8",
	"a\r\nb\r\nCaf\xe9":             "line 3: the file is damaged",
	"a\rb\rCaf\xe9":                 "line 3: the file is damaged",
	"\ufeffa\nCaf\xe9":              "line 2: the file is damaged",
	"cut short \xc3":                "line 1: the file is damaged",
	"\xff\xfe\n\x00\x3d\xd8a\x00":   "line 2: the file is damaged",
	"\xff\xfea\x00b":                "line 1: the file is damaged",
	"\xe9\x00b\x00":                 "line 1: the file holds zero bytes, as UTF-32 and UTF-16 without a byte order mark do; save it as UTF-8",
	"\xff\xfe\x00\x00a\x00\x00\x00": "line 1: the file holds zero bytes",
}

func TestDecodeDropsTheMarkAndNothingElse(t *testing.T) {
	for data, want := range readable {
		text, err := Decode([]byte(data))
		require.NoError(t, err, "%q", data)
		assert.Equal(t, want, text)
	}
}

func TestDecodeNamesTheLineThatIsNotText(t *testing.T) {
	for data, want := range unreadable {
		_, err := Decode([]byte(data))
		assert.ErrorContains(t, err, want, "%q", data)
	}
}

func TestReadNamesTheFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key.txt")
	_, err := Read(path)
	require.ErrorIs(t, err, fs.ErrNotExist)

	require.NoError(t, os.WriteFile(path, []byte("\ufeffkey"), 0o600))
	text, err := Read(path)
	require.NoError(t, err)
	assert.Equal(t, "key", text)

	require.NoError(t, os.WriteFile(path, []byte("cl\xe9"), 0o600))
	_, err = Read(path)
	assert.ErrorContains(t, err, path+": line 1: ")
}

func TestPlainYAML(t *testing.T) {
	text, err := PlainYAML("a:\u00a01 \r\n\t# note\rb:\t\u200b2\n\t\n")
	require.NoError(t, err)
	assert.Equal(t, "a: 1\n # note\nb: 2\n\n", text)

	_, err = PlainYAML("a:\n \tb: 1")
	require.EqualError(t, err, "line 2: the line is indented with a tab; YAML needs spaces")
	_, err = PlainYAML("a: 1\rb: \x1b")
	require.ErrorContains(t, err, "line 2: the line holds a control character")
}

func FuzzDecode(f *testing.F) {
	for _, table := range []map[string]string{readable, unreadable} {
		for data := range table {
			f.Add(data)
		}
	}
	f.Fuzz(func(t *testing.T, data string) {
		text, err := Decode([]byte(data))
		if err != nil {
			require.ErrorAs(t, err, new(*Error))
			return
		}
		require.True(t, utf8.ValidString(text))
		isUTF16 := strings.HasPrefix(data, "\xff\xfe") || strings.HasPrefix(data, "\xfe\xff")
		if !isUTF16 {
			require.Equal(t, strings.TrimPrefix(data, "\ufeff"), text)
		}
		if plain, err := PlainYAML(text); err == nil {
			require.NotContains(t, plain, "\t")
		}
	})
}

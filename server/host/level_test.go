package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/cli"
)

func TestLevelWritesByHashAndRemovesOnlyItsOwn(t *testing.T) {
	dir, out := gameDir(t, "version: 1\nground: floor.obj\n"), filepath.Join(t.TempDir(), "Resources", "GasMirrorLevels")
	write := func(path, text string) { require.NoError(t, os.WriteFile(path, []byte(text), 0o600)) }
	compile := func(corner string) string {
		write(filepath.Join(dir, "floor.obj"), "v -9 0 -9\nv 9 0 -9\nv 0 0 "+corner+"\nf 1 2 3\n")
		got := gasmirror("level", dir, "--out", out)
		require.Equal(t, cli.ExitOK, got.status, got.stderr)
		return got.stdout
	}
	assert.Equal(t, cli.ExitUsage, gasmirror("level", dir).status)
	assert.Equal(t, cli.ExitUsage, gasmirror("level", dir, "--out", "").status)
	assert.Contains(t, gasmirror("level", dir, "--out", out).stderr, "floor.obj")
	assert.Equal(t, "The game has no levels.\n", gasmirror("level", gameDir(t, "version: 1\n"), "--out", out).stdout)
	assert.NoDirExists(t, out)

	first := strings.TrimSpace(strings.TrimPrefix(compile("9"), "Wrote "))
	require.Regexp(t, `^[0-9a-f]{32}\.bytes$`, filepath.Base(first))
	assert.Equal(t, first+" is up to date\n", compile("9"))
	write(first, "damaged")
	assert.Equal(t, "Wrote "+first+"\n", compile("9"))

	others := []string{filepath.Join(out, "notes.bytes"), filepath.Join(out, strings.Repeat("ab", 16)+".bytes")}
	for _, path := range append(others, first+".meta") {
		write(path, "mine")
	}
	assert.Contains(t, compile("10"), "Removed "+first)
	assert.NoFileExists(t, first)
	assert.NoFileExists(t, first+".meta")
	for _, path := range others {
		assert.FileExists(t, path)
	}
}

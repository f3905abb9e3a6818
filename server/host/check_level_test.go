package host

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

func TestCheckAndInitKnowTheLevel(t *testing.T) {
	dir := gameDir(t, "version: 1\nplayers: Hero\nunits: {Hero: {assetId: 1}}\nstarts: {at: [12, 0, 5]}\nground: level/a.obj\nsolids: level/a.obj\n")
	require.NoError(t, os.Mkdir(filepath.Join(dir, "level"), 0o700))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "level", "a.obj"), []byte(meshes.Islands()), 0o600))

	printed := gasmirror("check", dir).stdout
	assert.Contains(t, printed, ":4: warning: this start is off the ground; the nearest ground is 2 away, at [10, 0, 5]\n")
	assert.Contains(t, printed, "The level: ground of 3 polygons in 3 islands, 3 links, 6 solid triangles, ")
	assert.Contains(t, gasmirror("check", dir, "--json").stdout, `"islands":3`)
	assert.Equal(t, []string{`"*.yaml"`, `"level/*.obj"`}, gamePatterns(dir))
}

package meshes

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// InFolder reads the OBJ files of a folder, by their names. A missing folder has none.
func InFolder(t testing.TB, dir string) map[string]OBJ {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(dir, "*.obj"))
	require.NoError(t, err)
	files := map[string]OBJ{}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		files[filepath.Base(path)] = OBJ(text)
	}
	return files
}

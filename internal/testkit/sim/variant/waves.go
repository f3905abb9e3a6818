package variant

import (
	"bytes"
	"io/fs"
	"testing/fstest"
)

// NoWaves returns files of the moba without its minions, so that the same entities are in view throughout.
func NoWaves(moba fs.FS) fs.FS {
	files := fstest.MapFS{}
	for _, pattern := range []string{"*.yaml", "heroes/*.yaml"} {
		names, _ := fs.Glob(moba, pattern)
		for _, name := range names {
			data, _ := fs.ReadFile(moba, name) // they are in memory
			files[name] = &fstest.MapFile{Data: bytes.ReplaceAll(data, []byte(", SendWave]"), []byte("]"))}
		}
	}
	delete(files, "minions.yaml")
	return files
}

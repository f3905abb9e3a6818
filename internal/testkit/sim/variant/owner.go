package variant

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/gasmirror/gasmirror/examples/moba"
)

var motorKeys = regexp.MustCompile(`(?m)^ +(movement|moveSpeed|cancelOnMove): .*\n`)

// OwnerMoved returns the moba's files with heroes that their own clients move.
func OwnerMoved() fs.FS {
	files := fstest.MapFS{}
	names, _ := fs.Glob(moba.Files, "*.yaml")
	heroes, _ := fs.Glob(moba.Files, "heroes/*.yaml")
	for _, name := range append(names, heroes...) {
		data, _ := fs.ReadFile(moba.Files, name) // they are embedded
		text := string(data)
		if slices.Contains(heroes, name) {
			text = motorKeys.ReplaceAllString(text, "")
		}
		// The first two transforms are the heroes'.
		files[name] = &fstest.MapFile{Data: []byte(strings.Replace(text, "serverToClient", "clientToServer", 2))}
	}
	return files
}

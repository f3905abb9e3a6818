// Package starter writes the small game that "gasmirror init" begins with.
package starter

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/gas/ruleset"
)

//go:embed game/*.yaml
var game embed.FS

// Write creates the game in dir, and dir itself if need be, and returns the
// paths of its files. If any of them exists, or on an error, it leaves no new file.
func Write(dir string) ([]string, error) {
	files, err := contents(dir)
	if err != nil {
		return nil, err
	}
	paths := slices.Sorted(maps.Keys(files))
	taken := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, err := os.Lstat(path)
		return err != nil
	})
	if len(taken) > 0 {
		return nil, fmt.Errorf("nothing was written, because it would overwrite %s", strings.Join(taken, ", "))
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	for i, path := range paths {
		if err := create(path, files[path]); err != nil {
			for _, written := range paths[:i] {
				err = errors.Join(err, os.Remove(written))
			}
			return nil, err
		}
	}
	return paths, nil
}

// contents returns the files by their paths in dir.
func contents(dir string) (map[string][]byte, error) {
	files := map[string][]byte{filepath.Join(dir, "game.schema.json"): ruleset.Schema()}
	names, err := fs.Glob(game, "game/*")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		if files[filepath.Join(dir, filepath.Base(name))], err = game.ReadFile(name); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// create fails if path exists, even if it has appeared since Write looked.
func create(path string, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

package ruleset

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

const (
	maxFiles         = 1000
	maxFileBytes     = 256 << 10
	maxGameBytes     = 8 << 20
	maxFolderDepth   = 16
	maxFolderEntries = 100_000
)

type file struct {
	path string
	data []byte
}

// readFiles returns the game's files in the order of their paths.
func (l *loader) readFiles(fsys fs.FS) ([]file, error) {
	w := walker{report: &l.report, fsys: fsys}
	if err := w.walk(".", 0); err != nil {
		return nil, err
	}
	if l.incomplete {
		return nil, nil
	}
	if len(w.paths) == 0 {
		l.abandon(place{}, "the folder holds no .yaml or .yml file")
	}
	slices.Sort(w.paths)
	var files []file
	total := 0
	for _, name := range w.paths {
		data, err := readStart(fsys, name, maxFileBytes+1)
		if err != nil {
			return nil, err
		}
		total += len(data)
		if total > maxGameBytes {
			l.abandon(place{}, "the game's files are larger than the limit of %d MiB in all", maxGameBytes>>20)
			return nil, nil
		}
		files = append(files, file{path: name, data: data})
	}
	return files, nil
}

func readStart(fsys fs.FS, name string, limit int64) ([]byte, error) {
	f, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, limit))
}

// walker finds a game's files. Unlike fs.WalkDir it follows links, so that a linked folder is not silently left out.
type walker struct {
	*report
	fsys    fs.FS
	paths   []string
	entries int
}

func (w *walker) walk(dir string, depth int) error {
	if depth > maxFolderDepth {
		w.abandon(place{file: dir}, "folders are nested more than %d deep; does a link lead in a circle?", maxFolderDepth)
		return nil
	}
	entries, err := fs.ReadDir(w.fsys, dir)
	if err != nil {
		return err
	}
	w.entries += len(entries)
	if w.entries > maxFolderEntries {
		w.abandon(place{}, "the folder holds more than %d entries; is it the game's folder?", maxFolderEntries)
	}
	for _, entry := range entries {
		if w.incomplete || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if err := w.visit(path.Join(dir, entry.Name()), entry.Type(), depth); err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) visit(name string, mode fs.FileMode, depth int) error {
	extension := strings.ToLower(path.Ext(name))
	isYAML := extension == ".yaml" || extension == ".yml"
	if mode&fs.ModeSymlink != 0 {
		if info, err := fs.Stat(w.fsys, name); err == nil {
			mode = info.Mode()
		} else if isYAML {
			return err
		}
	}
	switch {
	case mode.IsDir():
		return w.walk(name, depth+1)
	case !isYAML:
	case !mode.IsRegular():
		w.abandon(place{file: name}, "this is not an ordinary file")
	case len(w.paths) == maxFiles:
		w.abandon(place{}, "the game has more than the limit of %d files", maxFiles)
	default:
		w.paths = append(w.paths, name)
	}
	return nil
}

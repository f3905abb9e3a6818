package gametest

import (
	"io/fs"
	"slices"
	"strings"
	"time"
)

// overlay is a folder with one more file at its top.
type overlay struct {
	fs.FS
	name, text string
	// lists says which of the folder's own entries its top shows. The others can still be opened.
	lists func(name string) bool
}

func (o overlay) Open(name string) (fs.File, error) {
	if name == o.name {
		return o.file(), nil
	}
	return o.FS.Open(name)
}

func (o overlay) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.FS, name)
	if name != "." {
		return entries, err
	}
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return !o.lists(entry.Name()) })
	return append(entries, fs.FileInfoToDirEntry(o.file())), err
}

func (o overlay) file() textFile { return textFile{strings.NewReader(o.text), o.name} }

// textFile is both an fs.File and its fs.FileInfo.
type textFile struct {
	*strings.Reader
	name string
}

func (f textFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f textFile) Name() string               { return f.name }
func (textFile) Close() error                 { return nil }
func (textFile) Mode() fs.FileMode            { return 0o444 }
func (textFile) ModTime() time.Time           { return time.Time{} }
func (textFile) IsDir() bool                  { return false }
func (textFile) Sys() any                     { return nil }

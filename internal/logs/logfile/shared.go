package logfile

import (
	"bytes"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"
)

// Shared is a file that logs refer to, which their folder holds once. Its name stands for its content.
//
// No sweep deletes it, since nothing tells where the logs that were kept have gone.
type Shared struct {
	Name string
	Data []byte // which never changes
}

// sharedStore writes a folder's shared files. It belongs to the goroutine that writes the logs.
type sharedStore struct {
	folder *Folder
	failed map[string]Shared // to be tried again
}

// add stores a file, unless it is waiting for retry.
func (s *sharedStore) add(file Shared) {
	if _, waits := s.failed[file.Name]; waits {
		return
	}
	if err := s.write(file); err != nil {
		s.failed[file.Name] = file
		s.folder.opts.Logger.Warn("cannot store a file that ability logs need; trying again", "file", file.Name, "err", err)
	}
}

func (s *sharedStore) retry() {
	for name, file := range s.failed {
		if s.write(file) == nil {
			delete(s.failed, name)
			s.folder.opts.Logger.Info("stored a file that ability logs need", "file", name)
		}
	}
}

// write looks at the disk each time, since anyone may have removed the file or the folder.
func (s *sharedStore) write(file Shared) error {
	dir := s.folder.opts.Dir
	path := filepath.Join(dir, file.Name)
	if info, err := os.Stat(path); err == nil && info.Size() == int64(len(file.Data)) {
		return nil
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(file.Data))
}

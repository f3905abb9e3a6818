package logfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"time"
)

const maxNameBytes = 40

var (
	unsafeRun = regexp.MustCompile(`[^A-Za-z0-9_]+`)
	ourName   = regexp.MustCompile(`^\d{8}T\d{6}Z-[A-Za-z0-9_-]*-[0-9a-f]{12}\` + Ext + `$`)

	errOverLimit = errors.New("the logs of running rooms have reached the folder's size limit")
)

// fileName sorts by time, and is safe on every system whatever a client called the room.
func fileName(room string, start time.Time) string {
	room = unsafeRun.ReplaceAllString(room, "-")
	var unique [6]byte
	rand.Read(unique[:])
	return fmt.Sprintf("%s-%s-%x%s", start.UTC().Format("20060102T150405Z"), room[:min(len(room), maxNameBytes)], unique, Ext)
}

// disk is what a log needs of an *os.File.
type disk interface {
	io.WriterAt
	io.Closer
	Truncate(size int64) error
}

// file is a log in a Folder. Each write happens whole or not at all.
type file struct {
	folder    *Folder
	w         *Writer
	disk      disk
	size      int64
	dirtyTail bool // part of a failed write may lie beyond size
}

func (l *file) Write(b []byte) (int, error) {
	f := l.folder
	// The marks of a last gap and the end are let past the limit.
	if len(b) > 2*headerSize && f.openBytes.Load()+int64(len(b)) > f.opts.MaxBytes {
		return 0, errOverLimit
	}
	if err := l.prepare(); err != nil {
		return 0, err
	}
	if _, err := l.disk.WriteAt(b, l.size); err != nil {
		l.dirtyTail = l.disk.Truncate(l.size) != nil
		return 0, err
	}
	l.size += int64(len(b))
	f.openBytes.Add(int64(len(b)))
	return len(b), nil
}

func (l *file) prepare() error {
	if l.disk == nil {
		// The folder may have been removed since it was opened.
		if err := os.MkdirAll(l.folder.opts.Dir, 0o700); err != nil {
			return err
		}
		// A log holds the seed, which foretells every roll.
		created, err := os.OpenFile(l.w.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		tryLock(created)
		l.disk = created
	}
	if l.dirtyTail {
		if err := l.disk.Truncate(l.size); err != nil {
			return err
		}
		l.dirtyTail = false
	}
	return nil
}

func (l *file) close() error {
	if l.disk == nil {
		return nil
	}
	err := l.disk.Close()
	if l.size == 0 {
		err = errors.Join(err, os.Remove(l.w.path))
	}
	return err
}

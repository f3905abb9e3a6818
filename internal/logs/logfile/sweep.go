package logfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// The folder is swept every sweepPeriod, and when it is over its size, but never twice within sweepRest.
const (
	sweepPeriod = time.Minute
	sweepRest   = time.Second
)

// sweepLoop takes the result of the first sweep. It logs only the first failure of a run of them.
func (f *Folder) sweepLoop(err error) {
	defer close(f.done)
	ticker := time.NewTicker(sweepPeriod)
	defer ticker.Stop()
	failing, last := false, false
	for {
		if err != nil && !failing {
			f.opts.Logger.Warn("cannot delete old ability logs", "err", err)
		}
		failing = err != nil
		if last {
			return
		}
		select {
		case <-time.After(sweepRest):
		case <-f.written:
		}
		select {
		case <-ticker.C:
		case <-f.overSize:
		case <-f.written:
			last = true
		}
		err = f.sweep()
	}
}

// sweep deletes logs that are too old, then the oldest while the folder is too large.
func (f *Folder) sweep() error {
	counted := f.otherBytes.Load()
	logs, size, err := f.list()
	if err != nil {
		return err
	}
	room := f.opts.MaxBytes - f.openBytes.Load()
	if size > room {
		room -= f.opts.MaxBytes / 20 // or a busy folder would be listed every second
	}
	for _, log := range logs {
		if size <= room && time.Since(log.ModTime()) <= f.opts.MaxAge {
			break
		}
		switch failure := remove(filepath.Join(f.opts.Dir, log.Name())); {
		case failure == nil, errors.Is(failure, ErrNotLog), errors.Is(failure, fs.ErrNotExist):
			size -= log.Size()
		case !errors.Is(failure, errInUse):
			err = failure
		}
	}
	f.otherBytes.Add(size - counted) // not Store: logs may have been closed meanwhile
	return err
}

// list returns the files that are named like logs and not open here, least recently written first, and their size.
func (f *Folder) list() (logs []fs.FileInfo, size int64, err error) {
	entries, err := os.ReadDir(f.opts.Dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, 0, err
	}
	for _, e := range entries {
		if !e.Type().IsRegular() || !ourName.MatchString(e.Name()) || f.isOpen(e.Name()) {
			continue
		}
		if info, err := e.Info(); err == nil {
			logs = append(logs, info)
			size += info.Size()
		}
	}
	slices.SortStableFunc(logs, func(a, b fs.FileInfo) int { return a.ModTime().Compare(b.ModTime()) })
	return logs, size, nil
}

func (f *Folder) isOpen(name string) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.open[name] != nil
}

var errInUse = errors.New("another server is writing the log")

// remove deletes a file if it starts as a log does and nobody is writing it.
func remove(path string) error {
	log, err := os.Open(path)
	if err != nil {
		return err
	}
	start, err := io.ReadAll(io.LimitReader(log, int64(len(magic))))
	free := tryLock(log)
	log.Close()
	switch {
	case err != nil:
		return err
	case string(start) != magic[:len(start)]:
		return ErrNotLog
	case !free:
		return errInUse
	}
	return os.Remove(path)
}

package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// logsIn returns the logs in a folder, or else the path itself.
func logsIn(path string) ([]string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: there is no such file", path)
	case err != nil || !info.IsDir():
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	var logs []string
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == logfile.Ext && !entry.IsDir() {
			logs = append(logs, filepath.Join(path, entry.Name()))
		}
	}
	if err == nil && len(logs) == 0 {
		err = fmt.Errorf("%s holds no %s file; 'serve --log-dir' writes them", path, logfile.Ext)
	}
	return logs, err
}

// logFirst puts two operands in order, if it is plain that the second is the log.
func logFirst(operands []string) (log, other string) {
	if len(operands) == 1 {
		return operands[0], ""
	}
	if _, err := logsIn(operands[0]); err != nil {
		if _, err := logsIn(operands[1]); err == nil || filepath.Ext(operands[1]) == logfile.Ext {
			return operands[1], operands[0]
		}
	}
	return operands[0], operands[1]
}

// file is a log being read. It shows progress, and fails once its command should stop.
type file struct {
	*os.File
	job      *job
	header   *record.Header
	nextShow time.Time
}

// open opens the log that e names, and describes it there. The file is at its start.
func (j *job) open(e *extent) (*file, error) {
	opened, err := os.Open(e.Path)
	if err != nil {
		return nil, err
	}
	f := &file{File: opened, job: j, nextShow: time.Now().Add(400 * time.Millisecond)}
	if err := f.readHeader(); err != nil {
		f.Close()
		return nil, err
	}
	h := f.header
	e.Game, e.Room, e.Start, e.Revision, e.TickRate = h.Game, h.Room, h.Start, h.Revision, h.Rules.Full().TickRate
	return f, nil
}

func (f *file) readHeader() (err error) {
	if err := f.rewind(); err != nil {
		return err
	}
	if f.header, err = record.ReadHeader(f); err != nil {
		return err
	}
	return f.rewind()
}

func (f *file) rewind() error {
	if _, err := f.Seek(0, io.SeekStart); err != nil {
		return errors.New("this is a pipe; save the log to a file first")
	}
	return nil
}

// lastTick reports false if the log has none.
func (f *file) lastTick() (core.Tick, bool) {
	if f.rewind() != nil {
		return 0, false
	}
	r, err := record.NewReader(f, &f.job.levels.Levels)
	if err != nil {
		return 0, false
	}
	return r.LastTick()
}

func (f *file) Read(p []byte) (int, error) {
	if err := f.job.stopped(); err != nil {
		return 0, err
	}
	if time.Now().After(f.nextShow) {
		f.nextShow = time.Now().Add(100 * time.Millisecond)
		at, seekErr := f.Seek(0, io.SeekCurrent)
		if info, err := f.Stat(); cmp.Or(seekErr, err) == nil {
			f.job.progress.Show(strconv.QuoteToASCII(info.Name()), at, info.Size())
		}
	}
	return f.File.Read(p)
}

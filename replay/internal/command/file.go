package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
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

// oneLog also takes a folder that holds a single log.
func oneLog(path string) (string, error) {
	logs, err := logsIn(path)
	switch {
	case err != nil:
		return "", err
	case len(logs) > 1:
		return "", cli.Usagef("%s holds %d logs; name one, such as %s", path, len(logs), logs[len(logs)-1])
	}
	return logs[0], nil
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
	io.ReadSeekCloser
	stop     func() error
	progress *cli.Progress
	name     string
	size     int64
	nextShow time.Time
}

func (j *job) openFile(ctx context.Context, path string) (*file, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	opened := &file{ReadSeekCloser: f, progress: j.progress, name: filepath.Base(path), nextShow: time.Now().Add(400 * time.Millisecond)}
	opened.stop = func() error { return cmp.Or(interruption(ctx), j.sink.err) }
	if info, err := f.Stat(); err == nil {
		opened.size = info.Size()
	}
	return opened, nil
}

var errInterrupted = errors.New("interrupted")

func (f *file) Read(p []byte) (int, error) {
	if err := f.stop(); err != nil {
		return 0, err
	}
	if time.Now().After(f.nextShow) {
		f.nextShow = time.Now().Add(100 * time.Millisecond)
		if at, err := f.Seek(0, io.SeekCurrent); err == nil {
			f.progress.Show(strconv.QuoteToASCII(f.name), at, f.size)
		}
	}
	return f.ReadSeekCloser.Read(p)
}

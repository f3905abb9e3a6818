package logfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// The limits of a Folder whose Options give none.
const (
	DefaultMaxBytes = 1 << 30
	DefaultMaxAge   = 7 * 24 * time.Hour
)

const (
	// turnPeriod leaves a tenth of "all but the last second" for delays. All logs are written in one turn, so that the
	// compressor's tables are fetched into the cache once.
	turnPeriod = 900 * time.Millisecond
	// Trouble is over, and the next is logged, after this many turns with no loss.
	calmTurns = 10
	// While a write hangs, rooms go on opening and closing, and each leaves a buffer. Those after this many get no log.
	maxBacklog = 2048
)

// Options configure a Folder.
type Options struct {
	Dir      string
	MaxBytes int64         // of all its logs together
	MaxAge   time.Duration // since a log was last written
	Logger   *slog.Logger
}

// Stats are a Folder's totals since it was opened.
type Stats struct {
	Gaps      int64
	LostTicks int64
}

// Folder keeps a file for each room. One goroutine writes them all and another deletes old ones, so a stuck disk holds
// two threads however many rooms there are. Its methods are safe for concurrent use.
type Folder struct {
	opts     Options
	fullPath string

	mu      sync.Mutex // never held during I/O
	open    map[string]*file
	backlog int      // created since writeLoop last looked
	shared  []Shared // that those refer to
	closed  bool

	openBytes, otherBytes atomic.Int64 // in the logs being written here, and in the rest
	gaps, lostTicks       atomic.Int64
	troubleTurns          atomic.Int32 // turns until the trouble counts as over

	wake, overSize, stop, written, done chan struct{}
}

// OpenFolder creates the folder if need be, checks that it takes files, and applies the limits.
func OpenFolder(opts Options) (*Folder, error) {
	switch {
	case opts.Dir == "":
		return nil, errors.New("the log folder has no name")
	case opts.MaxBytes < 0 || opts.MaxAge < 0:
		return nil, errors.New("the log folder's size and age limits must not be negative")
	}
	opts.MaxBytes = cmp.Or(opts.MaxBytes, DefaultMaxBytes)
	opts.MaxAge = cmp.Or(opts.MaxAge, DefaultMaxAge)
	opts.Logger = cmp.Or(opts.Logger, slog.Default())
	fullPath, err := filepath.Abs(opts.Dir)
	if err != nil {
		return nil, fmt.Errorf("cannot write logs in %s: %w", opts.Dir, err)
	}
	f := &Folder{
		opts: opts, fullPath: fullPath, open: map[string]*file{},
		wake: make(chan struct{}, 1), overSize: make(chan struct{}, 1),
		stop: make(chan struct{}), written: make(chan struct{}), done: make(chan struct{}),
	}
	// Sweeping comes first, since old logs may be what fills the disk.
	swept := f.sweep()
	if err := probe(opts.Dir); err != nil {
		return nil, fmt.Errorf("cannot write logs in %s: %w", opts.Dir, err)
	}
	go f.writeLoop()
	go f.sweepLoop(swept)
	return f, nil
}

func probe(dir string) error {
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		var tmp *os.File
		if tmp, err = os.CreateTemp(dir, ".probe"); err == nil {
			return errors.Join(tmp.Close(), os.Remove(tmp.Name()))
		}
	}
	return cmp.Or(errors.Unwrap(err), err) // without the probe's name
}

// Create starts a room's log. It does no I/O, and keeps head until it is written. The shared files are stored first.
func (f *Folder) Create(room string, start time.Time, head []byte, shared ...Shared) *Writer {
	name := fileName(room, start)
	l := &file{folder: f}
	w := newWriter(l, head)
	w.path = filepath.Join(f.opts.Dir, name)
	w.hurry = func() { signal(f.wake) }
	w.onLoss = f.lose
	l.w = w

	f.mu.Lock()
	defer f.mu.Unlock()
	f.backlog++
	if f.backlog > maxBacklog {
		f.lose(errSlow, 0, true)
	} else if f.backlog == maxBacklog/2 {
		signal(f.wake)
	}
	if f.closed || f.backlog > maxBacklog {
		w.closed = true
		w.abandoned.Store(true)
		return w
	}
	f.open[name] = l
	f.shared = append(f.shared, shared...)
	return w
}

// Dir returns the folder's full path.
func (f *Folder) Dir() string { return f.fullPath }

// Stats returns the totals so far.
func (f *Folder) Stats() Stats {
	return Stats{Gaps: f.gaps.Load(), LostTicks: f.lostTicks.Load()}
}

// Close ends every log and waits for them to be written, or for ctx.
func (f *Folder) Close(ctx context.Context) error {
	f.mu.Lock()
	if !f.closed {
		f.closed = true
		for _, l := range f.open {
			l.w.Close()
		}
		close(f.stop)
	}
	f.mu.Unlock()
	select {
	case <-f.done:
		return nil
	case <-ctx.Done():
		return fmt.Errorf("the logs in %s are not all written: %w", f.opts.Dir, ctx.Err())
	}
}

// lose may run on a room's goroutine, so it leaves logging, which can block on the same disk, to another.
func (f *Folder) lose(cause error, ticks int, newGap bool) {
	f.lostTicks.Add(int64(ticks))
	if newGap {
		f.gaps.Add(1)
	}
	if f.troubleTurns.Swap(calmTurns) == 0 {
		go f.opts.Logger.Warn("ability logs are losing ticks", "dir", f.opts.Dir, "err", cause)
	}
}

func (f *Folder) countCalmTurn() {
	left := f.troubleTurns.Load()
	counted := left > 0 && f.troubleTurns.CompareAndSwap(left, left-1)
	if counted && left == 1 {
		f.opts.Logger.Info("ability logs have stopped losing ticks", "dir", f.opts.Dir, "gaps", f.gaps.Load(), "lost_ticks", f.lostTicks.Load())
	}
}

func (f *Folder) writeLoop() {
	defer close(f.written)
	ticker := time.NewTicker(turnPeriod)
	defer ticker.Stop()
	p := newPacker()
	store := sharedStore{folder: f, failed: map[string]Shared{}}
	for stopping := false; !stopping; {
		timed := false
		select {
		case <-ticker.C:
			timed = true
			f.countCalmTurn()
		case <-f.wake:
		case <-f.stop:
			stopping = true
		}
		f.mu.Lock()
		files, shared := slices.Collect(maps.Values(f.open)), f.shared
		f.backlog, f.shared = 0, nil
		f.mu.Unlock()
		if timed || stopping {
			store.retry()
		}
		for _, file := range shared {
			store.add(file)
		}
		for _, l := range files {
			due := timed || l.w.urgent()
			if due && l.w.flush(p) {
				f.retire(l)
			}
		}
		if other := f.otherBytes.Load(); other > 0 && other+f.openBytes.Load() > f.opts.MaxBytes {
			signal(f.overSize)
		}
	}
}

func (f *Folder) retire(l *file) {
	if err := l.close(); err != nil {
		f.opts.Logger.Warn("an ability log may be incomplete", "err", err)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.open, filepath.Base(l.w.path))
	f.openBytes.Add(-l.size)
	f.otherBytes.Add(l.size)
}

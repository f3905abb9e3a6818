package logfile

import (
	"bytes"
	"context"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// rig is a Folder on the real disk, in virtual time.
type rig struct {
	*Folder
	t    *testing.T
	said bytes.Buffer
}

func newRig(t *testing.T, opts Options) *rig {
	r := &rig{t: t}
	opts.Logger = slog.New(slog.NewTextHandler(&r.said, nil))
	var err error
	r.Folder, err = OpenFolder(opts)
	require.NoError(t, err)
	t.Cleanup(r.close)
	return r
}

func withRig(t *testing.T, maxBytes int64, test func(t *testing.T, r *rig)) {
	synctest.Test(t, func(t *testing.T) {
		test(t, newRig(t, Options{Dir: filepath.Join(t.TempDir(), "logs"), MaxBytes: maxBytes}))
	})
}

func (r *rig) close() { require.NoError(r.t, r.Close(context.Background())) }

func (r *rig) room(name string) *Writer { return r.Create(name, time.Now(), testHead) }

func (r *rig) read(w *Writer) []byte {
	log, err := os.ReadFile(w.Path())
	require.NoError(r.t, err)
	return log
}

// intercept passes the writes of a log that has been written once through write.
func (r *rig) intercept(w *Writer, write func(d disk, b []byte, at int64) (int, error)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l := r.open[filepath.Base(w.Path())]
	l.disk = intercepted{l.disk, write}
}

type intercepted struct {
	disk
	write func(d disk, b []byte, at int64) (int, error)
}

func (i intercepted) WriteAt(b []byte, at int64) (int, error) { return i.write(i.disk, b, at) }

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// second plays ticks, and waits for as long as they may take to reach the disk.
func second(w *Writer, first, last uint32) {
	play(w, first, last)
	pass(turnPeriod)
}

func noise(n int) []byte {
	b := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(b)
	return b
}

// oldLog leaves a log of 1,000 bytes from an earlier run.
func oldLog(t *testing.T, dir string, age time.Duration) string {
	return leave(t, dir, fileName("old", time.Now()), magic+strings.Repeat("x", 1000-len(magic)), age)
}

func leave(t *testing.T, dir, name, content string, age time.Duration) string {
	path := filepath.Join(dir, name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
	return path
}

func TestEveryRoomReachesTheDiskWithinASecond(t *testing.T) {
	withRig(t, 0, func(t *testing.T, r *rig) {
		rooms := []*Writer{r.room("a"), r.room("a"), r.room("a"), r.room("a")}
		for _, w := range rooms {
			play(w, 1, 5)
		}
		pass(time.Second)
		for _, w := range rooms {
			got, err := outline(r.read(w))
			assert.ErrorIs(t, err, ErrTorn)
			assert.Equal(t, []string{"key 1-5"}, got)
			play(w, 6, 7)
		}
		r.close()
		for _, w := range rooms {
			requireClosed(t, r.read(w), "key 1-5", "ticks 6-7")
		}
		assert.Zero(t, r.Stats())
		assert.Empty(t, r.said.String())
		assert.True(t, r.room("late").Abandoned())
	})
}

func TestFilesAreSafelyNamedAndPrivate(t *testing.T) {
	withRig(t, 0, func(t *testing.T, r *rig) {
		for _, room := range []string{"", "../../etc/passwd", `C:\con`, "a\x00\n\xff", "部屋", strings.Repeat("x", 5000)} {
			w := r.room(room)
			second(w, 1, 1)
			assert.Equal(t, r.opts.Dir, filepath.Dir(w.Path()))
			assert.Regexp(t, ourName, filepath.Base(w.Path()))
			info, err := os.Stat(w.Path())
			require.NoError(t, err)
			if runtime.GOOS != "windows" {
				assert.Equal(t, os.FileMode(0o600), info.Mode())
			}
		}
	})
	at := time.Date(2030, 1, 2, 4, 4, 5, 0, time.FixedZone("", 3600))
	assert.Regexp(t, `^20300102T030405Z-duel-7-`, fileName("duel #7", at))
}

func TestAFullDisk(t *testing.T) {
	withRig(t, 0, func(t *testing.T, r *rig) {
		w := r.room("a")
		second(w, 1, 2)
		var full atomic.Bool
		r.intercept(w, func(d disk, b []byte, at int64) (int, error) {
			if full.Load() {
				n, _ := d.WriteAt(b[:len(b)-1], at)
				return n, errFull
			}
			return d.WriteAt(b, at)
		})
		full.Store(true)
		second(w, 3, 15)
		second(w, 16, 25)
		full.Store(false)
		second(w, 26, 26)
		pass(10 * time.Second)
		assert.Equal(t, 1, strings.Count(r.said.String(), errFull.Error()))
		assert.Contains(t, r.said.String(), "stopped losing ticks")

		full.Store(true)
		second(w, 27, 28)
		full.Store(false)
		r.close()
		requireClosed(t, r.read(w), "key 1-2", "gap 3-25", "key 26-26", "gap 27-28")
		assert.Equal(t, Stats{Gaps: 2, LostTicks: 25}, r.Stats())
		assert.Equal(t, 2, strings.Count(r.said.String(), errFull.Error()))
	})
}

func TestAStuckDiskHoldsUpNeitherRoomsNorClosing(t *testing.T) {
	withRig(t, 0, func(t *testing.T, r *rig) {
		w := r.room("a")
		second(w, 1, 1)
		release := make(chan struct{})
		r.intercept(w, func(d disk, b []byte, at int64) (int, error) {
			<-release
			return d.WriteAt(b, at)
		})
		second(w, 2, 2)
		for tick := range uint32(1000) {
			w.Append(3+tick, w.WantsKey(), make([]byte, 1024))
		}
		other := r.room("b")
		second(other, 1, 2)
		assert.Equal(t, 1, strings.Count(r.said.String(), errSlow.Error()))
		assert.EqualValues(t, 1, r.Stats().Gaps)

		for range maxBacklog - 1 {
			require.False(t, r.room("more").Abandoned())
		}
		assert.True(t, r.room("too many").Abandoned())
		assert.EqualValues(t, 2, r.Stats().Gaps)

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		assert.ErrorIs(t, r.Close(ctx), context.DeadlineExceeded)
		close(release)
		r.close()
		requireClosed(t, r.read(w), "key 1-1", "ticks 2-2", "ticks 3-266", "gap 267-1002")
		requireClosed(t, r.read(other), "key 1-2")
	})
}

func TestAFailedCreateIsTriedAgain(t *testing.T) {
	withRig(t, 0, func(t *testing.T, r *rig) {
		require.NoError(t, os.Remove(r.opts.Dir))
		require.NoError(t, os.WriteFile(r.opts.Dir, nil, 0o600))
		_, err := OpenFolder(r.opts)
		assert.ErrorContains(t, err, "cannot write logs in "+r.opts.Dir)

		w := r.room("a")
		second(w, 1, 2)
		require.NoError(t, os.Remove(r.opts.Dir))
		second(w, 3, 4)
		r.close()
		requireClosed(t, r.read(w), "gap 1-2", "key 3-4")
	})
}

func TestLimitsDeleteOnlyOurOldestLogs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		strangers := []string{
			leave(t, dir, "notes.txt", "mine", 99*time.Hour),
			leave(t, dir, "kept"+Ext, string(sample()), 99*time.Hour),
			leave(t, dir, fileName("fake", time.Now()), "not a log at all", 99*time.Hour),
		}
		expired, older, newer := oldLog(t, dir, 11*time.Hour), oldLog(t, dir, 5*time.Hour), oldLog(t, dir, time.Hour)
		r := newRig(t, Options{Dir: dir, MaxBytes: 4000, MaxAge: 10 * time.Hour})
		assert.NoFileExists(t, expired)
		assert.FileExists(t, older)

		w := r.room("long")
		w.Append(1, true, noise(2200))
		pass(2 * time.Second)
		assert.NoFileExists(t, older)
		assert.FileExists(t, newer)

		require.NoError(t, os.Chtimes(w.Path(), time.Time{}, time.Now().Add(-99*time.Hour)))
		require.NoError(t, os.Chtimes(newer, time.Time{}, time.Now().Add(-10*time.Hour)))
		pass(sweepPeriod)
		assert.NoFileExists(t, newer)
		for _, path := range append(strangers, w.Path()) {
			assert.FileExists(t, path)
		}
	})
}

func TestAnotherServersOpenLogIsKept(t *testing.T) {
	withRig(t, 0, func(t *testing.T, r *rig) {
		running, ended := r.room("running"), r.room("ended")
		ended.Close()
		second(running, 1, 2)
		assert.FileExists(t, ended.Path())
		newRig(t, Options{Dir: r.opts.Dir, MaxBytes: 1})
		assert.FileExists(t, running.Path())
		assert.NoFileExists(t, ended.Path())
	})
}

func TestOpenLogsStopAtTheLimitUntilOneEnds(t *testing.T) {
	withRig(t, 3000, func(t *testing.T, r *rig) {
		big, w := r.room("big"), r.room("waiting")
		big.Append(1, true, noise(2000))
		pass(time.Second)
		w.Append(1, true, noise(1500))
		pass(time.Second)
		assert.Contains(t, r.said.String(), "size limit")

		big.Close()
		w.Append(2, w.WantsKey(), noise(1500))
		pass(2 * time.Second)
		assert.NoFileExists(t, big.Path())
		r.close()
		requireClosed(t, r.read(w), "gap 1-1", "key 2-2")
	})
}

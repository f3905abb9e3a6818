package logfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var testShared = Shared{Name: "0123.gaslevel", Data: noise(5000)}

func (r *rig) roomWithShared() *Writer { return r.Create("a", time.Now(), testHead, testShared) }

func (r *rig) requireShared() os.FileInfo {
	path := filepath.Join(r.Dir(), testShared.Name)
	data, err := os.ReadFile(path)
	require.NoError(r.t, err)
	require.Equal(r.t, testShared.Data, data)
	info, err := os.Stat(path)
	require.NoError(r.t, err)
	return info
}

func TestASharedFileIsStoredOnceAndOutlivesEveryLog(t *testing.T) {
	withRig(t, 2000, func(t *testing.T, r *rig) {
		first := r.roomWithShared()
		assert.NoFileExists(t, filepath.Join(r.Dir(), testShared.Name), "the room's goroutine writes nothing")
		second(first, 1, 5)
		stored := r.requireShared()

		later := r.roomWithShared()
		second(later, 1, 5)
		first.Close()
		later.Close()
		pass(time.Second)
		for _, name := range []string{first.Path(), later.Path(), filepath.Join(r.Dir(), testShared.Name)} {
			require.NoError(t, os.Chtimes(name, time.Time{}, time.Now().Add(-2*DefaultMaxAge)))
		}
		pass(2 * sweepPeriod)

		entries, err := os.ReadDir(r.Dir())
		require.NoError(t, err)
		assert.Len(t, entries, 1)
		assert.True(t, os.SameFile(stored, r.requireShared()))
	})
}

func TestASharedFileThatWasRemovedOrCutShortIsStoredAgain(t *testing.T) {
	withRig(t, 0, func(t *testing.T, r *rig) {
		second(r.roomWithShared(), 1, 5)
		require.NoError(t, os.Truncate(filepath.Join(r.Dir(), testShared.Name), 10))
		second(r.roomWithShared(), 1, 5)
		r.requireShared()

		require.NoError(t, os.RemoveAll(r.Dir()))
		second(r.roomWithShared(), 1, 5)
		r.requireShared()
	})
}

func TestASharedFileThatCannotBeStoredCostsNoTickAndIsTriedAgain(t *testing.T) {
	withRig(t, 0, func(t *testing.T, r *rig) {
		inTheWay := filepath.Join(r.Dir(), testShared.Name)
		require.NoError(t, os.MkdirAll(filepath.Join(inTheWay, "full"), 0o700))
		second(r.roomWithShared(), 1, 5)
		second(r.roomWithShared(), 1, 5)
		assert.Zero(t, r.Stats())
		entries, err := os.ReadDir(r.Dir())
		require.NoError(t, err)
		assert.Len(t, entries, 3, "two logs, and no part of the file")

		require.NoError(t, os.RemoveAll(inTheWay))
		pass(turnPeriod)
		r.requireShared()
		assert.Equal(t, 1, strings.Count(r.said.String(), "cannot store"))
	})
}

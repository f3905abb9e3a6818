package record_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/simlog"
)

const kept = "../../../testdata/logs/"

// read visits each entry of a log that must be whole.
func read(t testing.TB, log []byte, visit func(*record.Reader, *record.Entry)) {
	t.Helper()
	r, err := record.NewReader(bytes.NewReader(log), &record.Levels{Dir: kept})
	require.NoError(t, err)
	for {
		e, err := r.Next()
		if errors.Is(err, io.EOF) {
			return
		}
		require.NoError(t, err)
		visit(r, e)
	}
}

func checksum(t *testing.T, w *core.World) uint32 {
	var s record.Snapshot
	require.NoError(t, s.Take(w))
	return s.Checksum
}

func TestTheChecksumsOfKeptLogsStillHold(t *testing.T) {
	paths, err := filepath.Glob(kept + "*.gaslog")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		log, err := os.ReadFile(path)
		require.NoError(t, err)
		sums := 0
		read(t, log, func(r *record.Reader, e *record.Entry) {
			if e.Summed {
				require.Equal(t, e.Checksum, checksum(t, r.World()), "%s, tick %d", path, e.Tick)
				sums++
			}
		})
		require.Greater(t, sums, 10, path)
	}
}

func TestTheChangesAddUpToEachChecksumAndKeyframe(t *testing.T) {
	for seed := range uint64(3) {
		for _, log := range [][]byte{simlog.Moba(t, seed, 20*time.Second), simlog.Arena(t, seed, 20*time.Second)} {
			var saved []byte
			keyframes, sums := 0, 0
			read(t, log, func(r *record.Reader, e *record.Entry) {
				if e.Summed {
					require.Equal(t, e.Checksum, checksum(t, r.World()), "seed %d, tick %d", seed, e.Tick)
					sums++
				}
				if e.Kind == record.Keyframe && saved != nil {
					require.Equal(t, e.Saved, saved, "seed %d, tick %d", seed, e.Tick)
					keyframes++
				}
				var err error
				saved, err = codec.Save(saved[:0], r.World())
				require.NoError(t, err)
			})
			require.Equal(t, 2, keyframes)
			require.InDelta(t, 24, sums, 4, "one a second, and one in each keyframe")
		}
	}
}

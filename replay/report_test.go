package replay_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/replay"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestAReportReplacesOnlyAReportAndOnlyWhole(t *testing.T) {
	log := new(duel).file(t)
	page := strings.TrimSuffix(log, ".gaslog") + ".html"
	assert.Contains(t, ok(t, "report", log), "Wrote "+page)
	whole := read(t, page)
	assert.Equal(t, whole, ok(t, "report", log, "-o", "-"))

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Equal(t, 1, replay.Run(ctx, []string{"report", log}, io.Discard, io.Discard, replay.Options{}))
	assert.Equal(t, 1, run(t, "report", log, "--from", "1h").status)
	assert.Equal(t, whole, read(t, page))

	assert.Contains(t, ok(t, "report", log, "--from", "5s", "--to", "8s"), "ticks 50 to 80")
	assert.Less(t, len(read(t, page)), len(whole))

	require.NoError(t, os.WriteFile(page, []byte("<!doctype html>my notes"), 0o600))
	for _, taken := range []string{page, log, filepath.Dir(log)} {
		assert.Contains(t, run(t, "report", log, "-o", taken).stderr, "is not a report")
	}
	assert.Equal(t, "<!doctype html>my notes", read(t, page))
	assert.Contains(t, run(t, "report", log, "-o", filepath.Join(log+"s", "a.html")).stderr, "cannot write")

	left, err := os.ReadDir(filepath.Dir(log))
	require.NoError(t, err)
	assert.Len(t, left, 2, "no temporary file")
}

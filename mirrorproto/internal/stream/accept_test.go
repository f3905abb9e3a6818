package stream

import (
	"log/slog"
	"net"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

// exhausted has no file descriptor for a minute, and is then closed.
type exhausted struct {
	net.Listener
	start time.Time
}

func (l exhausted) Accept() (net.Conn, error) {
	if time.Since(l.start) < time.Minute {
		return nil, syscall.EMFILE
	}
	return nil, net.ErrClosed
}

func TestAcceptOutlastsAShortageAndLogsLittle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		_, err := Patient(exhausted{start: time.Now()}, slog.New(slog.NewTextHandler(&log, nil))).Accept()
		require.ErrorIs(t, err, net.ErrClosed)
		require.InDelta(t, 160, strings.Count(log.String(), "cannot accept"), 1)
	})
}

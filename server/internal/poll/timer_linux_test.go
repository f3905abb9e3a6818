package poll

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

func TestTheKernelsTimerExpiresInEachSleep(t *testing.T) {
	var timer kernelTimer
	defer timer.close()
	for range 3 {
		timer.sleep(100 * time.Microsecond)
		raw, err := timer.file.SyscallConn()
		require.NoError(t, err)
		require.NoError(t, raw.Control(func(fd uintptr) {
			expired, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
			require.Equal(t, 1, expired)
		}))
	}
}

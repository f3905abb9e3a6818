package poll

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// watchdog is how far past a sleep its deadline lies. Go's monitor thread sleeps until
// the next of Go's own timers, and only it can preempt a room that is stuck.
const watchdog = time.Second

// kernelTimer is a timerfd, which opens when it is first needed.
type kernelTimer struct{ file *os.File }

// sleep returns early after a failure.
func (t *kernelTimer) sleep(d time.Duration) {
	if t.file == nil {
		fd, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_NONBLOCK|unix.TFD_CLOEXEC)
		if err != nil {
			return
		}
		t.file = os.NewFile(uintptr(fd), "timer")
	}
	_ = t.file.SetReadDeadline(time.Now().Add(d + watchdog))
	raw, _ := t.file.SyscallConn() // fails only for a nil file
	set := false
	// It waits for the file but reads nothing, which would wake the monitor thread. Setting a timer also clears it.
	_ = raw.Read(func(fd uintptr) (done bool) {
		if set {
			return true
		}
		set = true
		return unix.TimerfdSettime(int(fd), 0, &unix.ItimerSpec{Value: unix.NsecToTimespec(int64(d))}, nil) != nil
	})
}

func (t *kernelTimer) close() { _ = t.file.Close() } // it may be nil

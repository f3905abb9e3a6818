//go:build unix && !aix && !solaris

package logfile

import (
	"errors"
	"os"
	"syscall"
)

// tryLock claims a file until it is closed, and reports false if it is claimed already. It keeps servers that share a
// folder from deleting each other's open logs.
func tryLock(f *os.File) bool {
	return !errors.Is(syscall.Flock(int(f.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

//go:build !unix || aix || solaris

package logfile

import "os"

// tryLock has no flock to use here. Windows itself refuses to delete a file that is open.
func tryLock(*os.File) bool { return true }

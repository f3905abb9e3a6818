package limit

import (
	"log/slog"
	"sync"
	"time"
)

var logRate = Rate{Count: 1, Period: time.Second, Burst: 100 * time.Second}

// Log is for warnings whose number strangers decide. It writes 100 at once and
// then one a second, with a count of those left out. The zero value is ready.
type Log struct {
	mu      sync.Mutex
	lines   Bucket
	skipped int
}

// Warn writes a warning, unless there have been too many.
func (l *Log) Warn(to *slog.Logger, now time.Duration, message string, args ...any) {
	skipped, due := l.take(now)
	if !due {
		return
	}
	if skipped > 0 {
		args = append(args, "skipped", skipped)
	}
	to.Warn(message, args...)
}

func (l *Log) take(now time.Duration) (skipped int, due bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.lines.Take(logRate, now, 1) {
		l.skipped++
		return 0, false
	}
	skipped, l.skipped = l.skipped, 0
	return skipped, true
}

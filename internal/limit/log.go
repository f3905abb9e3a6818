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
	l.mu.Lock()
	skipped, due := l.skipped, l.lines.Take(logRate, now, 1)
	if l.skipped++; due {
		l.skipped = 0
	}
	l.mu.Unlock()
	if !due {
		return
	}
	if skipped > 0 {
		args = append(args, "skipped", skipped)
	}
	to.Warn(message, args...)
}

package server

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/gasmirror/gasmirror/internal/logs/logfile"
)

// LogConfig says where rooms write their ability logs. A log holds its room's
// seed and the rules that only the server knows, so keep it from players.
type LogConfig struct {
	// Dir is the folder, which is created if need be. With none, nothing is written.
	Dir string
	// MaxBytes bounds all the logs in it together. The default is 1 GiB.
	MaxBytes int64
	// MaxAge is how long a log is kept after it was last written. The default is 7 days.
	MaxAge time.Duration
}

// logPatience is how long Close waits for a disk.
const logPatience = 5 * time.Second

// open returns nil if nothing is to be written.
func (c LogConfig) open(logger *slog.Logger) (*logfile.Folder, error) {
	switch {
	case c == LogConfig{}:
		return nil, nil
	case c.Dir == "":
		return nil, errors.New("Config.Log has limits but no Dir")
	}
	return logfile.OpenFolder(logfile.Options{Dir: c.Dir, MaxBytes: c.MaxBytes, MaxAge: c.MaxAge, Logger: logger})
}

func closeLogs(logs *logfile.Folder, logger *slog.Logger) {
	ctx, cancel := context.WithTimeout(context.Background(), logPatience)
	defer cancel()
	if err := logs.Close(ctx); err != nil {
		logger.Error("gave up waiting for the disk", "err", err)
	}
	if stats := logs.Stats(); stats.Gaps > 0 {
		logger.Warn("the ability logs have gaps", "gaps", stats.Gaps, "lost_ticks", stats.LostTicks)
	}
}

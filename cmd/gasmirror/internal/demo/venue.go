package demo

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
	"github.com/gasmirror/gasmirror/server"
)

// cacheBytes bounds what demos leave in the user's cache.
const cacheBytes = 64 << 20

var quiet = slog.New(slog.DiscardHandler)

// venue is the server with its one room.
type venue struct {
	*server.Server
	room  *server.Room
	noLog error // why the room keeps no log
}

func openVenue(game *ruleset.Game, logDir string) (v venue, err error) {
	config := server.Config{Game: game, Logger: quiet}
	v.Server, v.noLog = newLoggingServer(config, logDir)
	if v.noLog != nil { // the show goes on without a log
		if v.Server, err = server.New(config); err != nil {
			return v, err
		}
	}
	if v.room, err = v.OpenRoom("demo"); err != nil {
		v.Close()
	}
	return v, err
}

func newLoggingServer(config server.Config, dir string) (_ *server.Server, err error) {
	if dir == "" {
		cache, err := os.UserCacheDir()
		if err != nil {
			return nil, err
		}
		dir, config.Log.MaxBytes = filepath.Join(cache, "gasmirror", "demo"), cacheBytes
	}
	if config.Log.Dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	return server.New(config)
}

// suggest prints commands to try on the log, once the server has closed.
func (v venue) suggest(out io.Writer, program string, refused uuid.UUID) {
	path := watch.LogPath(v.room)
	_, unwritten := os.Stat(path)
	if err := cmp.Or(v.noLog, unwritten); err != nil {
		fmt.Fprintf(out, "\nThis run left no log. Choose another folder with --log-dir.\n  (%v)\n", err)
		return
	}
	fmt.Fprintf(out, `
The room left a log. Ask it why the cast of scene 2 was refused, and more:
  %[1]s replay explain %[2]s %[3]s
  %[1]s replay timeline %[2]s --verdict refused
  %[1]s replay stats %[2]s
  %[1]s replay verify %[2]s
  %[1]s replay report %[2]s
`, program, cli.Quote(path), refused)
}

package demo

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/server"
)

// cacheBytes bounds what demos leave in the user's cache.
const cacheBytes = 64 << 20

// souvenir is the log that a demo leaves, or why it leaves none.
type souvenir struct {
	dir string
	err error
}

func logFolder(wish string) (string, error) {
	if wish != "" {
		return filepath.Abs(wish)
	}
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "gasmirror", "demo"), err
}

// suggest prints commands to try on the log of a room that has ended.
func (s *souvenir) suggest(out io.Writer, room *server.Room, program string, refused uuid.UUID) {
	path, err := s.find((*core.Sealed)(room.World()).Open().Seed)
	if err != nil {
		fmt.Fprintf(out, "\nThis run left no log. Choose another folder with --log-dir.\n  (%v)\n", err)
		return
	}
	fmt.Fprintln(out, "\nThe room left a log. Ask it why the cast of scene 2 was refused, and more:")
	for _, args := range [][]string{
		{"explain", path, refused.String()},
		{"timeline", path, "--verdict", "refused"},
		{"stats", path},
		{"verify", path},
		{"report", path},
	} {
		for i := range args {
			args[i] = cli.Quote(args[i])
		}
		fmt.Fprintf(out, "  %s replay %s\n", program, strings.Join(args, " "))
	}
}

// find goes by the seed, since other demos may be writing to the same folder.
func (s *souvenir) find(seed uint64) (string, error) {
	if s.err != nil {
		return "", s.err
	}
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return "", err
	}
	for _, entry := range slices.Backward(entries) {
		if path := filepath.Join(s.dir, entry.Name()); filepath.Ext(path) == logfile.Ext && hasSeed(path, seed) {
			return path, nil
		}
	}
	return "", errors.New("nothing could be written in " + s.dir)
}

func hasSeed(path string, seed uint64) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	log, err := record.NewReader(file)
	return err == nil && log.Header().Seed == seed
}

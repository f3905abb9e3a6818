package server

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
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

func (s *Server) openLogs() (err error) {
	switch c := s.config.Log; {
	case c.Dir != "":
		s.logs, err = logfile.OpenFolder(logfile.Options{Dir: c.Dir, MaxBytes: c.MaxBytes, MaxAge: c.MaxAge, Logger: s.config.Logger})
	case c != LogConfig{}:
		err = errors.New("Config.Log has limits but no Dir")
	}
	return err
}

func (s *Server) closeLogs() {
	if s.logs == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), logPatience)
	defer cancel()
	if err := s.logs.Close(ctx); err != nil {
		s.config.Logger.Error("gave up waiting for the disk", "err", err)
	}
	if stats := s.logs.Stats(); stats.Gaps > 0 {
		s.config.Logger.Warn("the ability logs have gaps", "gaps", stats.Gaps, "lost_ticks", stats.LostTicks)
	}
}

// hub is embedded under this name, so that it is not part of Room's API.
type hub = watch.Hub

func (r *Room) publisher() *watch.Publisher { return (*watch.Publisher)(&r.hub) }
func (r *Room) engine() *core.World         { return (*core.Sealed)(r.world).Open() }

func (r *Room) openHub() {
	w := r.engine()
	r.publisher().Open(record.Header{
		Revision: record.Revision, Game: r.game().Name, Room: r.name, Start: time.Now(), Seed: w.Seed, Rules: w.Sealed,
	}, r.server.config.Extensions)
}

// openLog starts the room's file, and returns what to log about it.
func (r *Room) openLog() (attrs []any) {
	if r.server.logs == nil {
		return nil
	}
	header := r.publisher().Header()
	head, err := header.Encode()
	if err != nil {
		r.log.Error("the room has no ability log", "err", err)
		return nil
	}
	log := r.server.logs.Create(r.name, header.Start, head)
	r.attach(log)
	return []any{"log", log.Path()}
}

func (r *Room) attach(log *logfile.Writer) {
	if r.recorder == nil {
		r.recorder = record.NewRecorder(r.engine())
		for p := range r.Players() {
			r.recorder.Present(p.entity, p.Name())
		}
	}
	r.recorder.Attach(log)
}

func (r *Room) note(kind record.NoteKind, p *Player) {
	if r.recorder != nil {
		r.recorder.Note(record.Note{Kind: kind, Entity: p.entity, Text: p.Name()})
	}
}

// stepWorld runs the world, on the record if there is one.
func (r *Room) stepWorld() {
	if r.recorder == nil {
		r.world.Step()
		return
	}
	r.recorder.Before()
	r.world.Step()
	r.recorder.After()
}

// commit comes after the tick's messages, so that no client waits for a keyframe.
func (r *Room) commit() {
	if r.recorder == nil {
		return
	}
	r.recorder.Commit()
	if r.watchers = slices.DeleteFunc(r.watchers, (*logfile.Writer).Abandoned); r.recorder.Idle() {
		r.endLogs("")
	}
}

// endLogs says why in our own words only: a panic's could hold anything.
func (r *Room) endLogs(why string) {
	if r.recorder == nil {
		return
	}
	if r.recorder.End(why); r.recorder.Err() != nil {
		r.log.Error("the room's ability log ends early", "err", r.recorder.Err())
	}
	r.recorder, r.watchers = nil, nil
}

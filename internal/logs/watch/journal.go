package watch

import (
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

const reportsPerSecond = 4

// Journal steps a room's world, and records it for the room's file and for its watchers.
// With neither it records nothing. Its methods belong to the room's goroutine.
type Journal struct {
	// Thinker, if set before the first log starts, has its thoughts recorded too.
	Thinker record.Thinker

	world      *gas.World
	header     record.Header
	extensions gas.Extensions
	logger     *slog.Logger

	path     string           // of the room's file
	recorder *record.Recorder // or nil
	live     []*logfile.Writer
	names    map[core.EntityID]string // of the players
	reportAt core.Tick

	// Shared with watchers.
	players  atomic.Int32
	report   atomic.Pointer[report]
	mu       sync.Mutex
	arrivals []arrival
	closed   bool
}

// arrival is a log that waits to be started. A live one wants the clients' figures too.
type arrival struct {
	log  *logfile.Writer
	live bool
}

// NewJournal returns the journal of a room's new world.
func NewJournal(world *gas.World, game, room string, extensions gas.Extensions, logger *slog.Logger) *Journal {
	j := &Journal{world: world, extensions: extensions, logger: logger, names: map[core.EntityID]string{}}
	w := j.engine()
	j.header = record.Header{Revision: record.Revision, Game: game, Room: room, Start: time.Now(), Seed: w.Seed, Rules: w.Sealed}
	return j
}

func (j *Journal) engine() *core.World { return (*core.Sealed)(j.world).Open() }

// Open starts the room's file in a folder, which may be nil. It returns the file's path, or "" if there is none.
func (j *Journal) Open(folder *logfile.Folder) string {
	if folder == nil {
		return ""
	}
	header, levels := j.header, record.LevelFiles(j.header.Rules)
	if len(levels) > 0 {
		header.Folder = folder.Dir()
	}
	head, err := header.Encode()
	if err != nil {
		j.logger.Error("the room has no ability log", "err", err)
		return ""
	}
	log := folder.Create(j.header.Room, j.header.Start, head, levels...)
	j.attach(log)
	j.path = log.Path()
	return j.path
}

// AdmitWatchers starts the logs of those who have come. Call it before a tick.
func (j *Journal) AdmitWatchers() {
	for _, a := range j.takeArrivals(false) {
		j.attach(a.log)
		if a.live {
			j.live = append(j.live, a.log)
			j.reportAt = 0
		}
	}
}

func (j *Journal) takeArrivals(last bool) []arrival {
	j.mu.Lock()
	defer j.mu.Unlock()
	arrivals := j.arrivals
	j.arrivals, j.closed = nil, last
	return arrivals
}

func (j *Journal) attach(log *logfile.Writer) {
	if j.recorder == nil {
		j.recorder = record.NewRecorder(j.engine())
		j.recorder.Thinker = j.Thinker
		for id, name := range j.names {
			j.recorder.Present(id, name)
		}
	}
	j.recorder.Attach(log)
}

// Joined notes a player, if it is new.
func (j *Journal) Joined(id gas.EntityID, name string) {
	if _, joined := j.names[id]; !joined {
		j.names[id] = name
		j.note(record.Joined, id, name)
	}
}

// Renamed notes the name of a player that has joined, if it is new.
func (j *Journal) Renamed(id gas.EntityID, name string) {
	if old, joined := j.names[id]; joined && name != old {
		j.names[id] = name
		j.note(record.Renamed, id, name)
	}
}

// Left notes that a player has gone, if it had joined.
func (j *Journal) Left(id gas.EntityID) {
	if name, joined := j.names[id]; joined {
		delete(j.names, id)
		j.note(record.Left, id, name)
	}
}

func (j *Journal) note(kind record.NoteKind, id gas.EntityID, name string) {
	j.players.Store(int32(len(j.names)))
	if j.recorder != nil {
		j.recorder.Note(record.Note{Kind: kind, Entity: id, Text: name})
	}
}

// Step runs the world.
func (j *Journal) Step() {
	if j.recorder == nil {
		j.world.Step()
		return
	}
	j.recorder.Before()
	j.world.Step()
	j.recorder.After()
}

// WantsReport reports whether a watcher is due the clients' figures.
func (j *Journal) WantsReport() bool { return len(j.live) > 0 && j.world.Tick() >= j.reportAt }

// Report hands those over.
func (j *Journal) Report(clients []Client) {
	now := j.world.Tick()
	j.reportAt = now + core.Tick(j.engine().Rules.TickRate/reportsPerSecond)
	j.report.Store(&report{now, clients})
}

// Commit ends a tick.
func (j *Journal) Commit() {
	if j.recorder == nil {
		return
	}
	j.recorder.Commit()
	j.live = slices.DeleteFunc(j.live, (*logfile.Writer).Abandoned)
	if j.recorder.Idle() {
		j.endLogs("")
	}
}

// Close ends every log, and turns later watchers away.
func (j *Journal) Close(why string) {
	for _, a := range j.takeArrivals(true) {
		a.log.Close()
	}
	if j.recorder != nil {
		j.endLogs(why)
	}
}

func (j *Journal) endLogs(why string) {
	j.recorder.End(why)
	if err := j.recorder.Err(); err != nil {
		j.logger.Error("the room's ability log ends early", "err", err)
	}
	j.recorder, j.live = nil, nil
}

// Package record is what the chunks of an ability log hold: a room's inputs,
// verdicts, changes of state and notes. docs/log-format.md states the layouts.
package record

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Revision names the engine's behaviour. It goes up whenever the same rules, seed and inputs may give another result.
const Revision = 2

// A record is its type, its length and its bytes. Readers skip types that they
// do not know. The first five complete an entry, to which the records before them belong.
const (
	typeStep = iota
	typeKeyframe
	typeUnfinished
	typeEnd
	typeLost
	typeCounters
	typeInputs
	typeVerdicts
	typeEntities
	typeObjects
	typeNote
	typePlayer
	typeLeavers
	typeScenes
	typeThoughts
	typeSpawned
)

// What became of an entity or object, in the low bits beside its id.
const (
	changed = iota
	added
	removed
	fateBits = 2
)

const (
	maxText = 1024 // bytes
	// These keep a small file from asking for much memory.
	maxPerEntry = 1 << 18 // inputs, verdicts, notes or players
	maxWorld    = 1 << 30 // bytes, roughly, of entities
	// maxScreened bounds the notes that clients can cause in a tick.
	maxScreened = 256
)

func maxEntities(r *rules.Rules) int { return maxWorld / (1024 + 24*len(r.Attributes) + 4*len(r.Tags)) }

// Header says whose log it is.
type Header struct {
	Revision   int
	Game, Room string
	Start      time.Time // of tick 0
	Seed       uint64
	Rules      *rules.Sealed
	// Folder is the full path of the one that the log was written to, if its game has levels. They are stored there.
	Folder string
}

// Encode returns the head of a log file.
func (h Header) Encode() ([]byte, error) {
	encoded, err := rules.Encode(h.Rules.Full())
	if err != nil {
		return nil, err
	}
	var c bin.Coder
	h.Game, h.Room = Clip(h.Game, maxText), Clip(h.Room, maxText)
	h.code(&c, &encoded)
	if h.Folder != "" && len(h.Folder) <= maxText && utf8.ValidString(h.Folder) {
		c.String(&h.Folder, maxText)
	}
	return c.Bytes(), c.Err()
}

// decode ignores what follows the folder, where later writers may add fields.
func (h *Header) decode(head []byte) error {
	var c bin.Coder
	var encoded []byte
	h.code(c.Read(head), &encoded)
	if c.Err() != nil {
		return c.Err()
	}
	tables, err := rules.Decode(encoded)
	if err == nil {
		h.Rules, err = rules.Seal(tables)
	}
	if err != nil {
		return err
	}
	if len(h.Rules.LevelHashes()) > 0 && c.More() {
		c.String(&h.Folder, maxText)
	}
	return c.Err()
}

func (h *Header) code(c *bin.Coder, encodedRules *[]byte) {
	start := h.Start.UnixMilli()
	bin.Range(c, &h.Revision, 0, 1<<30)
	c.String(&h.Game, maxText)
	c.String(&h.Room, maxText)
	bin.Int(c, &start)
	c.Uvarint(&h.Seed)
	c.Raw(bin.List(c, encodedRules, rules.MaxEncoded))
	h.Start = time.UnixMilli(start).UTC()
}

// Clip returns text as UTF-8 of at most limit bytes.
func Clip(text string, limit int) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if len(text) > limit {
		return strings.ToValidUTF8(text[:limit], "")
	}
	return text
}

type NoteKind uint8

const (
	Joined  NoteKind = iota // Entity, and its name as Text
	Renamed                 // the same
	Left                    // the same
	Ended                   // why the room did, as Text
	// Stray is a Request for an entity that its sender does not own. It was
	// refused as NotAllowed, and never was an input. Entity is the sender's, or 0.
	Stray
	// Unseen is a Request as Entity's client sent it. It named a target that was hidden from the client, which the input has as 0.
	Unseen
)

var noteNames = [...]string{Joined: "joined", Renamed: "renamed", Left: "left", Ended: "ended", Stray: "stray", Unseen: "unseen"}

func (k NoteKind) String() string { return noteNames[k] }

// Note is something that happened in a room but did not enter its world.
type Note struct {
	Kind    NoteKind
	Entity  core.EntityID
	Text    string
	Request core.Request
}

// code reports whether the note is of a kind that this program knows.
func (n *Note) code(c *codec.Codec) bool {
	bin.Uint(&c.Coder, &n.Kind)
	if int(n.Kind) >= len(noteNames) {
		return false
	}
	c.ID(&n.Entity)
	if n.Kind == Stray || n.Kind == Unseen {
		c.Request(&n.Request)
	} else {
		c.String(&n.Text, maxText)
	}
	return true
}

// follow keeps the names of those present.
func (n *Note) follow(players map[core.EntityID]string) {
	switch n.Kind {
	case Joined, Renamed:
		players[n.Entity] = n.Text
	case Left:
		delete(players, n.Entity)
	}
}

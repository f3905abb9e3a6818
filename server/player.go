package server

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/auth"
	"github.com/gasmirror/gasmirror/server/internal/link"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
	"github.com/gasmirror/gasmirror/server/internal/replica"
	"github.com/gasmirror/gasmirror/server/internal/session"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

const maxPlayerName = 64 // bytes

var errLeft = errors.New("the player has left the room")

// Player is a client in a room, whether or not it has a player in Mirror's sense; see [Player.Object].
// It belongs to the room's goroutine.
type Player struct {
	// Data is for the game's own state.
	Data any

	room   *Room
	seat   *lobby.Seat
	viewer *replica.Viewer
	stage  stage
	sent   int64 // bytes
	traveller

	// Of its latest connection.
	session *session.Session
	token   wire.Token
	resumes bool
	ready   bool         // in this room's scene
	asked   bool         // for a player, and has had no answer
	arrival link.Receipt // of its move to this room

	watches bool // it is sent the room's objects while it is ready
	readyIn int  // the room's count of scene changes when Hooks.Ready last ran, or -1
	journey *journey

	body, state *Object
	coming      gas.EntityID  // its next body, which is queued to spawn
	waiting     bool          // for the Step to remove its last entity, before its next is queued
	changesAt   time.Duration // when its client may next change its unit
}

// traveller is the part of a player that goes with it to another room.
type traveller struct {
	identity auth.Identity
	name     string
	hello    *wire.Hello // nil for a plain Mirror client
	hasToken bool
	visit    uint64

	presence presence
	lapsesAt time.Duration // the end of its grace, while it is away
}

// stage is where a client stands in its room. It may go from leaving back to seated.
type stage uint8

const (
	seated  stage = iota // with no player
	joined               // it has one
	leaving              // Hooks.Leave is running
	left
)

// presence is how a player stands with its client.
type presence uint8

const (
	present   presence = iota
	away               // its connection is lost, and its grace runs
	returning          // a new connection has taken over, and is not yet ready
)

// State returns the player's object of the game's playerStatePrefab, or nil if there is none or it has never had a player.
func (p *Player) State() *Object { return p.state }

// Identity returns what the login said of the player. With no login it is empty.
func (p *Player) Identity() auth.Identity { return p.identity }

// Address returns the client's network address.
func (p *Player) Address() string { return p.session.Address() }

// Connected reports whether the player's client is there. It is false from
// the loss of a connection until another has taken its place; see Config.Grace.
func (p *Player) Connected() bool { return p.presence == present && p.stage != left }

// Kick disconnects the player, who is told the reason and gets no grace.
func (p *Player) Kick(reason string) {
	p.session.Drop(session.Because(tally.Kicked, errors.New(reason)))
}

// Name returns what ability logs and the inspector call the player: by default its unit and entity id, as in "Mage 3".
func (p *Player) Name() string {
	if id := p.Entity(); p.name == "" && id != 0 {
		return fmt.Sprintf("%s %d", p.Unit(), id)
	}
	return p.name
}

// SetName changes that, or with "" restores the default. It drops control
// characters and keeps the first 64 bytes. Clients are not told.
func (p *Player) SetName(name string) {
	printable := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return -1
		}
		return r
	}, name)
	p.name = record.Clip(printable, maxPlayerName)
	p.room.journal.Renamed(p.Entity(), p.Name())
}

func playerOf(v *replica.Viewer) *Player {
	if v == nil {
		return nil
	}
	return v.Data.(*Player)
}

func viewerOf(p *Player) *replica.Viewer {
	if p == nil {
		return nil
	}
	return p.viewer
}

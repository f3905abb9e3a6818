package server

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/auth"
	"github.com/gasmirror/gasmirror/server/internal/link"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
	"github.com/gasmirror/gasmirror/server/internal/match"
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

	profile
	connection
	room      *Room
	seat      *lobby.Seat
	viewer    *replica.Viewer
	stage     stage
	enteredAt time.Duration
	transfer  *transfer // to another room, or nil
	sent      int64     // bytes

	watches bool // it is sent the room's objects while it is ready
	readyIn int  // the room's count of scene changes when Hooks.Ready last ran, or -1
	asked   bool // for a player, and has had no answer

	body, state *Object
	next        nextBody
	changesAt   time.Duration // when its client may next change its unit

	entrant   *match.Entrant // nil in a game with no match
	readiness readiness
}

// profile is the part of a player that goes with it to another room.
type profile struct {
	identity auth.Identity
	name     string
	hello    *wire.Hello // nil for a plain Mirror client
	hasToken bool
	visit    uint64
	tookPart bool // it has had a player, or sent the game a message

	presence presence
	lapsesAt time.Duration // the end of its grace, while it is away
}

// connection is a player's latest.
type connection struct {
	session *session.Session
	token   wire.Token
	resumes bool
	ready   bool         // in this room's scene
	arrival link.Receipt // of its move to this room
}

func connectionOf(a lobby.Arrival) connection {
	return connection{session: a.Session, token: a.Token, resumes: a.Resumes}
}

// stage is where a client stands in its room:
//
//	seated -> joined -> leaving -> seated, as it gains and loses a player
//	seated -> left, as it goes or the room ends
type stage uint8

const (
	seated  stage = iota // with no player
	joined               // it has one
	leaving              // Hooks.Leave is running
	left                 // from Hooks.Exit on
)

// presence is how a player stands with its client. From either of the first two it can go to returning, and from there to both.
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

// Kick disconnects the player, who is told the reason and gets no grace. It does nothing to one who has left, as for another room.
func (p *Player) Kick(reason string) {
	if p.stage != left {
		p.session.Drop(session.Because(tally.Kicked, errors.New(reason)))
	}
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

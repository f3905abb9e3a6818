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
	"github.com/gasmirror/gasmirror/server/internal/lobby"
	"github.com/gasmirror/gasmirror/server/internal/replica"
	"github.com/gasmirror/gasmirror/server/internal/session"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

const maxPlayerName = 64 // bytes

// Player is a client in a room. It belongs to the room's goroutine.
type Player struct {
	// Data is for the game's own state.
	Data any

	room     *Room
	seat     *lobby.Seat
	viewer   *replica.Viewer
	identity auth.Identity
	stage    stage
	sent     int64 // bytes

	// Of its latest connection.
	session  *session.Session
	token    wire.Token
	resumes  bool
	presence presence
	lapsesAt time.Duration // the end of its grace, while it is away

	entity      gas.EntityID
	unit, team  string
	name        string
	body, state *Object
}

// stage is how far a player has come in its room.
type stage uint8

const (
	seated stage = iota
	joined       // its entity has spawned
	left
)

// presence is how a player stands with its client.
type presence uint8

const (
	present   presence = iota
	away               // its connection is lost, and its grace runs
	returning          // a new connection has taken over, and has yet to ask for its player
)

// Object returns the object of the player's entity, or nil before it has joined.
func (p *Player) Object() *Object { return p.body }

// State returns the player's object of the game's playerStatePrefab, or nil if there is none.
func (p *Player) State() *Object { return p.state }

// Entity returns the id of the player's entity.
func (p *Player) Entity() gas.EntityID { return p.entity }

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
	if p.name == "" && p.entity != 0 {
		return fmt.Sprintf("%s %d", p.unit, p.entity)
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
	p.room.journal.Renamed(p.entity, p.Name())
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

package server

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server/auth"
	"github.com/gasmirror/gasmirror/server/internal/session"
)

// Config sets up a server. Only Game is required.
type Config struct {
	Game       *ruleset.Game
	Extensions gas.Extensions
	Hooks      Hooks
	// Behaviours are the game's own components. Handlers take their commands,
	// messages and owners' changes, on the room's goroutine like hooks.
	Behaviours []*behaviour.Type
	Handlers   []behaviour.Handler[Caller]
	// Logger defaults to slog.Default.
	Logger *slog.Logger
	// Log has each room write an ability log, for `gasmirror replay`. Close writes the last of them.
	Log LogConfig
	// Login decides who may play. With none, anybody may.
	Login auth.Authenticator
	// LoginTimeout is how long a connection may take to log in and get ready, and to load each later scene.
	// It also bounds a pause in fetching the game's levels. The default is a minute.
	LoginTimeout time.Duration
	// Grace is how long a player whose connection was lost stays in its room, for its client to return. The default is not at all.
	Grace time.Duration
	// Limits bound what clients may use.
	Limits Limits
	// Mirror is the release of clients that send no hello. The default is Game.Mirror.
	// The zero value is also v96.11.0, so to force that release, set Game.Mirror too.
	Mirror mirrorproto.Version

	// Clock, if set, puts the server on the caller's time, which must never go
	// back: it then starts no goroutine but for Log and Login, and ticks run only in Advance.
	Clock func() time.Duration
	// Random supplies the rooms' seeds and the players' login ids and resume tokens. The default
	// is crypto/rand. Set it only to repeat a run: whoever knows a seed knows every roll.
	Random io.Reader
}

// complete checks the settings that no reload changes, and fills in their defaults.
func (c *Config) complete() error {
	switch {
	case c.LoginTimeout < 0:
		return errors.New("Config.LoginTimeout is negative")
	case c.Grace < 0 || c.Grace > wire.MaxGrace:
		return errors.New("Config.Grace is negative, or over 49 days")
	}
	if c.Game != nil {
		c.Mirror = cmp.Or(c.Mirror, c.Game.Mirror)
	}
	c.Logger = cmp.Or(c.Logger, slog.Default())
	c.Random = cmp.Or(c.Random, rand.Reader)
	c.LoginTimeout = cmp.Or(c.LoginTimeout, time.Minute)
	return c.Limits.complete()
}

// checkGame finds where the game's files and its Go code do not fit each other.
func (c *Config) checkGame() error {
	switch {
	case c.Game == nil:
		return errors.New("Config.Game is not set")
	case len(c.Game.Players) == 0 && c.Hooks.AddPlayer == nil && c.Hooks.Ready == nil && len(c.Handlers) == 0:
		return errors.New(`the game has no "players": list the units that a player may be, or add players from Go`)
	}
	for _, unit := range c.Game.Players {
		if c.Game.UnitPrefabs[unit] == "" {
			return fmt.Errorf(`unit %s has no "assetId" or "prefab": Mirror needs one to spawn a player`, unit)
		}
	}
	world, err := gas.NewWorld(c.Game.Rules, 0, c.Extensions)
	if err != nil {
		return err
	}
	for name := range c.Hooks.Relevant {
		if _, ok := c.Game.Replication[name]; !ok {
			return fmt.Errorf("Config.Hooks.Relevant: the game has no unit, prefab or scene object %q", name)
		}
	}
	for unit := range c.Hooks.Think {
		if _, err := world.Spawn(gas.Spawn{Unit: unit}); err != nil {
			return fmt.Errorf("Config.Hooks.Think: %w", err)
		}
	}
	return nil
}

// Limits bound what clients may use. A zero field takes its default. A client
// may save up ten seconds' worth of each rate, for the burst after a stall.
type Limits struct {
	// Connections bounds the clients of all transports together. The default is 10,000.
	Connections int
	// ConnectionsPerAddress bounds those of one IPv4 address or IPv6 /64, other
	// than loopback. It may also open only this many a minute, after a burst of
	// twice as many, and hold only this many seats, with those in grace. The default is 64.
	ConnectionsPerAddress int
	// GuessesPerMinute bounds the failed logins of one address, loopback too. It gets this many
	// at once. Its further logins wait their turn, or are refused if that is over 10 s away. The default is 12.
	GuessesPerMinute int
	// Rooms bounds the rooms that are open at once. The default is 1000. One address may open half
	// of them by its clients' wishes, or all if ConnectionsPerAddress is as high as Connections.
	Rooms int
	// MessageBytes drops a client that sends a larger message body. The default
	// is 16 KiB, and the most is 256 KiB.
	MessageBytes int
	// MessagesPerSecond drops a client that sends more. The default is 1000.
	MessagesPerSecond int
	// BytesPerSecond drops a client that sends more. The default is 64 KiB.
	BytesPerSecond int
	// CastsPerSecond bounds a client's requests to start or stop an ability.
	// Further ones get the verdict gas.QueueFull. The default is 60.
	CastsPerSecond int
	// LevelBytesPerSecond bounds what all clients together are sent of the game's levels. They take turns. The default is 8 MiB.
	LevelBytesPerSecond int
}

// complete checks the limits and fills in their defaults.
func (l *Limits) complete() error {
	for _, field := range []struct {
		name   string
		value  *int
		preset int
	}{
		{"Connections", &l.Connections, 10_000},
		{"ConnectionsPerAddress", &l.ConnectionsPerAddress, 64},
		{"GuessesPerMinute", &l.GuessesPerMinute, limit.DefaultGuesses},
		{"Rooms", &l.Rooms, 1000},
		{"MessageBytes", &l.MessageBytes, 16 << 10},
		{"MessagesPerSecond", &l.MessagesPerSecond, 1000},
		{"BytesPerSecond", &l.BytesPerSecond, 64 << 10},
		{"CastsPerSecond", &l.CastsPerSecond, 60},
		{"LevelBytesPerSecond", &l.LevelBytesPerSecond, 8 << 20},
	} {
		if *field.value < 0 {
			return fmt.Errorf("Config.Limits.%s is negative", field.name)
		}
		*field.value = cmp.Or(*field.value, field.preset)
	}
	if most := session.MaxInboxBytes / 2; l.MessageBytes > most {
		return fmt.Errorf("Config.Limits.MessageBytes is over %d", most)
	}
	return nil
}

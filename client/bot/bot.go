// Package bot plays any game: one [Bot] on a client, or a crowd with [Run].
package bot

import (
	"math"
	"math/rand/v2"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot/internal/tactics"
	"github.com/gasmirror/gasmirror/gas"
)

// MaxRate casts whenever the view allows it.
var MaxRate = math.Inf(1)

// Style says how a bot plays.
type Style struct {
	// Rate is casts a second, at most. 0 never casts.
	Rate float64
	// Move lets it walk.
	Move bool
	// Random casts and walks with no purpose, which makes a steady load and tries what no player would.
	Random bool
	Seed   uint64
}

// player makes a bot's choices, while its client has an entity.
type player interface {
	// Move is called in each frame, with the time since the last.
	Move(seconds float64)
	// FollowUp may make a request about an ability that runs, whatever the rate, and returns its GUID.
	FollowUp() uuid.UUID
	// Cast makes at most one request, and returns its GUID.
	Cast() uuid.UUID
	// Reset forgets the entity and its room.
	Reset()
}

// Bot makes a client's choices. It uses only the client's rules and what its view shows.
type Bot struct {
	client *client.Client
	style  Style
	player player

	lastTick gas.Tick
	credit   float64 // casts that it may make
	// saidReady lasts until the match shows that, or stops waiting.
	saidReady bool
}

// New returns a bot for c.
func New(c *client.Client, style Style) *Bot {
	random := rand.New(rand.NewPCG(style.Seed, 1))
	// Bots that start together must not cast together.
	b := &Bot{client: c, style: style, credit: random.Float64()}
	if style.Random {
		b.player = &randomPlayer{client: c, random: random}
	} else {
		b.player = tactics.New(c, random)
	}
	return b
}

// Play acts for one frame. It returns the GUID of its request, if it made one. It idles while its player is no entity.
// It tells a match that waits that it is ready.
func (b *Bot) Play() uuid.UUID {
	view := b.client.View()
	if !b.client.Self().Exists() {
		b.lastTick = 0 // its next entity may be in another room, whose ticks differ
		b.player.Reset()
		return uuid.Nil
	}
	b.sayReady()
	var seconds float64
	if b.lastTick != 0 {
		seconds = view.Rules().Duration(max(view.Tick()-b.lastTick, 0)).Seconds()
	}
	b.lastTick = view.Tick()
	if b.style.Move {
		b.player.Move(seconds)
	}
	if guid := b.player.FollowUp(); guid != uuid.Nil {
		return guid
	}
	if b.style.Rate == MaxRate {
		return b.player.Cast()
	}
	// A little is carried over, so that waiting for a frame does not lower the rate.
	if b.credit = min(b.credit+seconds*b.style.Rate, 1.5); b.credit < 1 {
		return uuid.Nil
	}
	guid := b.player.Cast()
	if guid != uuid.Nil {
		b.credit--
	}
	return guid
}

func (b *Bot) sayReady() {
	if b.client.View().InPlay() {
		b.saidReady = false
		return
	}
	match, _ := b.client.Match()
	awaited := match.Phase == gas.MatchWaiting && match.NeedsReady && !match.Self.Ready
	if !awaited || b.client.Reconnecting() {
		b.saidReady = false
	} else if !b.saidReady {
		b.saidReady = b.client.SetReady(true) == nil
	}
}

// Package tactics plays a client on purpose. Ten times a second it chooses whom to fight and where to be, and
// whenever it may cast, the request that is worth most. It knows nothing of any one game: see package worth.
package tactics

import (
	"math/rand/v2"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot/internal/worth"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

type (
	value = attributes.Value
	vec   = core.Vec
)

const (
	one = attributes.One
	// thinkEvery is about as fast as a person reacts.
	thinkEvery = 100 * time.Millisecond
)

// Player makes the choices for a client that has an entity.
type Player struct {
	client *client.Client
	random *rand.Rand
	judge  worth.Judge

	// w and self are of this frame.
	w    *core.World
	self *core.Entity

	memory
}

// memory is what holds for one entity in one round.
type memory struct {
	entity  core.EntityID
	thinkAt core.Tick
	castAt  core.Tick
	// standUntil keeps it still for a cast that a step would cancel, until the view shows that.
	standUntil core.Tick
	// resting holds when each ability may next be asked for.
	resting map[rules.AbilityID]core.Tick

	goal goal
	legs legs
	// stuckUntil follows a walk that got nowhere. shunned holds until when it leaves alone each whom it could not get to.
	stuckUntil core.Tick
	shunned    map[core.EntityID]core.Tick
	roaming    bool
	// tried are the things that it has used.
	tried map[core.EntityID]bool
	// foeWas is where its foe stood at the last thought, and foeSpeed how it has moved since, by the second.
	foeWas, foeSpeed vec
}

// New returns a player for c.
func New(c *client.Client, random *rand.Rand) *Player {
	p := &Player{client: c, random: random}
	p.Reset()
	return p
}

// Reset forgets the entity and its room.
func (p *Player) Reset() {
	p.judge.Stance = worth.Stance{Tries: p.tries}
	if p.entity != 0 || p.resting == nil {
		p.memory = memory{resting: map[rules.AbilityID]core.Tick{}, shunned: map[core.EntityID]core.Tick{}, tried: map[core.EntityID]bool{}}
	}
}

// open finds the player in this frame's view, and reports whether the game is being played.
func (p *Player) open() bool {
	p.w = (*core.Sealed)(p.client.View()).Open()
	p.self = p.w.Entity(p.client.Self().ID())
	playing := p.w.InPlay()
	if p.self.ID != p.entity || !playing {
		p.Reset()
	}
	if playing {
		p.entity = p.self.ID
	}
	return playing
}

// look readies the judge for this frame, and plans if that is due.
func (p *Player) look() {
	p.judge.Look(p.w, p.self)
	if p.w.Tick >= p.thinkAt {
		p.thinkAt = p.after(thinkEvery)
		p.plan()
	}
}

// answered returns the tick by which the server's answer to a request made now should show.
func (p *Player) answered() core.Tick { return p.after(p.client.RoundTrip() + thinkEvery) }

// after returns the tick at which a time has passed.
func (p *Player) after(d time.Duration) core.Tick {
	rate := time.Duration(p.w.Rules.TickRate)
	return p.w.Tick + core.Tick((d*rate+time.Second-1)/time.Second)
}

// tries lets it use a switch once, when it has nothing better to do or cannot get on.
func (p *Player) tries(thing *core.Entity) bool { return p.roaming && !p.tried[thing.ID] }

// abilities yields those that the player may ask for.
func (p *Player) abilities(yield func(rules.AbilityID, *rules.Ability) bool) {
	for id := p.w.NextAbility(p.self, rules.None); id != rules.None; id = p.w.NextAbility(p.self, id) {
		if def := &p.w.Rules.Abilities[id]; def.Requestable() && !yield(id, def) {
			return
		}
	}
}

// gap returns how far it is to the edge of e's body.
func (p *Player) gap(e *core.Entity) value {
	gap := p.self.Position.Dist(e.Position) - p.w.Radius(e)
	if edge, isWall := p.w.EdgeOf(e, p.self.Position); isWall {
		return min(gap, p.self.Position.Dist(edge))
	}
	return gap
}

func (p *Player) sees(e *core.Entity) bool {
	return p.w.InSight(p.self, p.self.Position, e, e.Position)
}

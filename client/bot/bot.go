// Package bot plays any game at random: one [Bot] on a client, or a crowd with [Run].
package bot

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
)

// MaxRate casts whenever the view allows it.
var MaxRate = math.Inf(1)

// Style says how a bot plays.
type Style struct {
	// Rate is casts a second, at most. 0 never casts.
	Rate float64
	// Move walks about, near the others.
	Move bool
	Seed uint64
}

// Bot makes a client's choices. It uses only what the client's view shows.
type Bot struct {
	client *client.Client
	style  Style
	random *rand.Rand

	lastTick gas.Tick
	credit   float64 // casts that it may make
	heading  gas.Vec
	turnAt   gas.Tick
	// stood is where its motor was at stoodAt.
	stood   gas.Vec
	stoodAt gas.Tick

	abilities []gas.Ability
	targets   []gas.EntityID
}

// New returns a bot for c.
func New(c *client.Client, style Style) *Bot {
	b := &Bot{client: c, style: style, random: rand.New(rand.NewPCG(style.Seed, 1))}
	// Bots that start together must not cast together.
	b.credit = b.random.Float64()
	return b
}

// Play acts for one frame. It returns the GUID of its request, if it made one. It idles while its player is no entity.
func (b *Bot) Play() uuid.UUID {
	view := b.client.View()
	if !b.client.Self().Exists() {
		b.lastTick, b.turnAt, b.stoodAt = 0, 0, 0 // its next entity may be in another room, whose ticks differ
		return uuid.Nil
	}
	var seconds float64
	if b.lastTick != 0 {
		seconds = view.Rules().Duration(max(view.Tick()-b.lastTick, 0)).Seconds()
	}
	b.lastTick = view.Tick()
	if b.style.Move && b.client.Self().HasMotor() {
		b.steer()
	} else if b.style.Move {
		b.walk(seconds)
	}
	if b.style.Rate == MaxRate {
		return b.cast()
	}
	// A little is carried over, so that waiting for a frame does not lower the rate.
	if b.credit = min(b.credit+seconds*b.style.Rate, 1.5); b.credit < 1 {
		return uuid.Nil
	}
	guid := b.cast()
	if guid != uuid.Nil {
		b.credit--
	}
	return guid
}

// cast tries its abilities in random order until one is sent.
func (b *Bot) cast() uuid.UUID {
	view := b.client.View()
	b.abilities = slices.AppendSeq(b.abilities[:0], b.client.Self().Abilities())
	b.random.Shuffle(len(b.abilities), func(i, j int) { b.abilities[i], b.abilities[j] = b.abilities[j], b.abilities[i] })
	for _, ability := range b.abilities {
		info, _ := view.Rules().Ability(ability.Name)
		var guid uuid.UUID
		switch {
		case !info.Requestable:
		case ability.Running:
			// It lets most casts and channels run their course.
			if b.random.IntN(stopOdds(info.Kind, view.Rules().TickRate())) == 0 {
				guid, _ = b.client.Stop(ability.Name)
			}
		case ability.CooldownEnd > view.Tick()+1, info.MaxCharges > 0 && ability.Charges == 0:
		default:
			if target, ok := b.aim(&info); ok {
				guid, _ = b.client.Activate(ability.Name, target)
			}
			if guid != uuid.Nil && info.CancelOnMove {
				_ = b.client.Halt() // it fails only with no motor, which then has nothing to halt
			}
		}
		if guid != uuid.Nil {
			return guid
		}
	}
	return uuid.Nil
}

func stopOdds(kind gas.AbilityKind, tickRate int) int {
	if kind == gas.Toggle {
		return tickRate
	}
	return 5 * tickRate
}

// aim picks among the entities in reach, and reports whether there is anything to aim at.
func (b *Bot) aim(info *gas.AbilityInfo) (gas.Target, bool) {
	self := b.client.Self()
	relations := info.Relations
	if info.Target == gas.TargetPoint || info.Target == gas.TargetDirection {
		relations = gas.Enemy
	}
	b.findTargets(relations, info)
	switch {
	case info.Target == gas.TargetSelf:
		return gas.Target{}, true
	case len(b.targets) == 0:
		offset := b.randomHeading()
		return gas.Target{Point: self.Position().Add(offset), Direction: offset}, info.Target == gas.TargetPoint || info.Target == gas.TargetDirection
	}
	at := b.client.View().Entity(b.targets[0]).Position()
	direction := at.Sub(self.Position())
	if direction == (gas.Vec{}) {
		direction = self.Facing()
	}
	return gas.Target{Entities: b.targets[:min(len(b.targets), info.MaxTargets)], Point: at, Direction: direction}, true
}

func (b *Bot) findTargets(relations gas.Relation, info *gas.AbilityInfo) {
	view, self := b.client.View(), b.client.Self()
	b.targets = b.targets[:0]
	for e := range view.Entities() {
		switch {
		case e.Dead() || self.RelationTo(e.ID())&relations == 0:
		case info.Range > 0 && e.Position().Sub(self.Position()).Len() > info.Range:
		case info.LineOfSight && !self.HasLineOfSight(e.ID()):
		default:
			b.targets = append(b.targets, e.ID())
		}
	}
	b.random.Shuffle(len(b.targets), func(i, j int) { b.targets[i], b.targets[j] = b.targets[j], b.targets[i] })
}

func (b *Bot) randomHeading() gas.Vec { return gas.Heading(attributes.FromInt(b.random.Int64N(360))) }

package demo

import (
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// The arena's names.
const (
	firebolt   = "Firebolt"
	stun       = "Stun"
	burn       = "Burn"
	stunned    = "Stunned"
	recovery   = "Recovery"
	boltCue    = "Cue.Firebolt"
	burningCue = "Cue.Burning"
	health     = "Health"
	mana       = "Mana"
)

// reading is the part of the hero's view that a Firebolt changes.
type reading struct {
	mana, health attributes.Value // health is the target's
	cooldownEnd  gas.Tick         // 0 if there is no cooldown
}

func (s *stage) read(view *gas.View, target *actor) reading {
	self := view.Entity(s.hero.id)
	ability, _ := self.Ability(firebolt)
	return reading{mana: self.Current(mana), health: view.Entity(target.id).Current(health), cooldownEnd: ability.CooldownEnd}
}

// cast is one Firebolt of the hero's.
type cast struct {
	target            *actor
	guid              uuid.UUID
	at                time.Time // when her view showed it
	tick              gas.Tick
	before, predicted reading
}

// fire casts Firebolt, and checks that the view shows it before anything is sent.
func (s *stage) fire(target *actor) *cast {
	c := &cast{target: target, tick: s.hero.View().Tick(), before: s.read(s.hero.View(), target)}
	guid, err := s.hero.Activate(firebolt, gas.Target{Entity: target.id})
	s.hope(err == nil, "%s could not cast (%v)", s.hero.name, err)
	c.guid, c.at, c.predicted = guid, time.Now(), s.read(s.hero.View(), target)
	shown := c.predicted.mana < c.before.mana && c.predicted.health < c.before.health && c.predicted.cooldownEnd > c.tick
	s.check(shown, "the cast was not predicted: the view went from %v to %v", c.before, c.predicted)
	return c
}

func (s *stage) sayPrediction(c *cast) {
	s.say(c.at, "%s's view, at once: Mana %v -> %v, cooldown %d ms, %s's Health %v -> %v.", s.hero.name,
		c.before.mana, c.predicted.mana, s.millis(c.predicted.cooldownEnd-c.tick), c.target.name, c.before.health, c.predicted.health)
}

// accepted waits for a verdict that has no reason to be a refusal.
func (s *stage) accepted(c *cast) moment {
	verdict := s.verdict(c.guid)
	s.hope(verdict.Kind == gas.Accepted, "the cast was refused (%v)", verdict.Reason.String())
	return verdict
}

// ready waits until the hero can cast, and returns the healthiest target that is not burning.
func (s *stage) ready() *actor {
	target := s.extras[0] // for a stage that has failed
	s.afford(s.hero)
	s.until(s.hero.name+" to be ready", func() bool {
		view := s.hero.Confirmed()
		unburnt := slices.DeleteFunc(slices.Clone(s.extras), func(a *actor) bool { return a.has(view, burn) })
		if len(unburnt) == 0 {
			return false
		}
		target = slices.MaxFunc(unburnt, func(a, b *actor) int {
			return int(view.Entity(a.id).Current(health).Sub(view.Entity(b.id).Current(health)).Int())
		})
		return !s.hero.has(view, stunned) && s.hero.Pending() == 0 && s.read(s.hero.View(), target).cooldownEnd == 0
	})
	return target
}

// afford lets an actor regenerate if it may lack the Mana for its next ability.
func (s *stage) afford(a *actor) {
	enough := func() bool { return a.Confirmed().Entity(a.id).Current(mana) >= attributes.FromInt(30) }
	if !enough() {
		s.regenerate(true)
		s.until(a.name+"'s Mana", enough)
		s.regenerate(false)
	}
}

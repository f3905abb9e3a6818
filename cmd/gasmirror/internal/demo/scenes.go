package demo

import (
	"time"

	"github.com/gasmirror/gasmirror/gas"
)

// maxRolls makes a run of misses at one chance in three rarer than one in ten million.
const maxRolls = 40

func (s *stage) confirmedCast() {
	target := s.ready()
	s.begin()
	s.say(s.began, "%s casts %s at %s.", s.hero.name, firebolt, target.name)
	c := s.fire(target)
	s.sayPrediction(c)
	verdict := s.accepted(c)
	server := s.read(s.hero.Confirmed(), target)
	// A long stall lets a Burn's first pulse arrive with the verdict.
	s.hope(server.mana == c.predicted.mana && server.health == c.predicted.health, "the server's values were not the predicted ones")
	_, confirmed := s.hero.find(gas.CueConfirmed, c.guid, boltCue)
	s.check(confirmed, "the cast's cue was not confirmed")
	_, corrected := s.hero.find(gas.Correction, c.guid, "")
	s.hope(!corrected, "the cast drew a correction")
	s.say(verdict.at, "The server accepts, with Mana %v and Health %v: nothing to correct.", server.mana, server.health)
}

func (s *stage) refusedCast() {
	s.armRival()
	target := s.ready()
	s.begin()
	_, err := s.rival.Activate(stun, gas.Target{Entity: s.hero.id})
	s.hope(err == nil, "%s could not stun (%v)", s.rival.name, err)
	s.say(s.began, "%s, %d ms from the server, stuns %s with an ability that the server just granted.",
		s.rival.name, s.rival.latency.Milliseconds(), s.hero.name)
	s.step()
	c := s.fire(target)
	s.say(c.at, "%s has not heard yet, and casts %s at %s.", s.hero.name, firebolt, target.name)
	s.sayPrediction(c)
	s.followRollback(c)
}

// armRival grants Stun and waits until the rival can use it.
func (s *stage) armRival() {
	s.onServer(func(w *gas.World) error { return w.Grant(s.rival.id, stun, 1) })
	s.afford(s.rival)
	s.until(s.rival.name+"'s Stun", func() bool {
		ability, granted := s.rival.Self().Ability(stun)
		return granted && ability.CooldownEnd == 0
	})
}

// followRollback narrates the undoing of a cast, which comes with the stun and so before the verdict.
func (s *stage) followRollback(c *cast) {
	s.until("the rollback", func() bool {
		return s.hero.Pending() == 0 || s.read(s.hero.View(), c.target).mana != c.predicted.mana
	})
	at, tick, now := time.Now(), s.hero.View().Tick(), s.read(s.hero.View(), c.target)
	isStunned := s.hero.has(s.hero.View(), stunned)
	verdict := s.verdict(c.guid)
	s.hope(verdict.Kind != gas.Accepted, "the cast beat the stun")
	s.hope(isStunned && tick < c.predicted.cooldownEnd, "the stun came after the cooldown had run out")
	restored := now == c.before && s.read(s.hero.View(), c.target) == c.before
	s.check(restored, "the rollback left the view at %v, not %v", now, c.before)
	cancelled, found := s.hero.find(gas.CueCancelled, c.guid, boltCue)
	s.check(found, "the refused cast's cue was not cancelled")
	if at.After(verdict.at) {
		at = verdict.at // both came in one frame
	}
	s.say(at, "The stun reaches her: Mana %v -> %v, cooldown gone, %s's Health %v -> %v.",
		c.predicted.mana, now.mana, c.target.name, c.predicted.health, now.health)
	s.refused = c.guid
	s.say(verdict.at, "The server refuses the cast: %v.", verdict.Reason)
	s.say(cancelled.at, "%s, which had begun to play, is cancelled.", cancelled.Name)
}

// ignite casts until the server rolls a Burn, and returns the last cast with its number. The take's clock starts there.
func (s *stage) ignite() (c *cast, added moment, tries int) {
	for tries = 1; ; tries++ {
		target := s.ready()
		s.begin()
		c = s.fire(target)
		guessed := target.has(s.hero.View(), burn)
		s.accepted(c)
		added, burning := s.hero.find(gas.EffectAdded, c.guid, burn)
		s.check(!guessed && !added.Predicted, "the client predicted a chance effect")
		s.check(burning || tries < maxRolls, "%d casts in a row set nobody burning", maxRolls)
		if burning || s.err != nil {
			return c, added, tries
		}
	}
}

func (s *stage) chanceEffect() {
	c, added, tries := s.ignite()
	effect, burning := s.hero.Confirmed().Entity(c.target.id).Effect(burn)
	s.hope(burning, "the Burn was over when the client heard of it")
	cue, started := s.hero.find(gas.CueStarted, c.guid, burningCue)
	s.check(started, "the Burn's looping cue did not start")
	s.say(c.at, "%s may cause %s. %s's view predicts the hit on %s (%v -> %v), but no %[2]s.",
		firebolt, burn, s.hero.name, c.target.name, c.before.health, c.predicted.health)
	s.say(added.at, "On this, her try number %d, the server rolled one: %s burns for %d ms.",
		tries, c.target.name, s.millis(effect.End-effect.Start))
	s.say(cue.at, "%s starts to loop.", cue.Name)
}

func (s *stage) lateJoin() {
	late := &actor{name: "Lea", latency: 60 * time.Millisecond}
	if last := s.actors[len(s.actors)-1]; last.name == late.name { // from a spoiled take
		s.leave(last)
	}
	target := s.freshBurn()
	var truth gas.Effect
	s.onServer(func(w *gas.World) error {
		truth, _ = w.Entity(target.id).Effect(burn)
		return nil
	})
	if s.err != nil { // the task may still be running
		return
	}
	s.until("the Burn to age", func() bool { return s.hero.Confirmed().Tick() >= truth.Start+(truth.End-truth.Start)/3 })
	s.begin()
	s.say(s.began, "%s connects while %s's %d ms %s is under way.", late.name, target.name, s.millis(truth.End-truth.Start), burn)
	if s.join(late); s.err == nil {
		s.compareBurn(late, target, &truth)
	}
}

// freshBurn returns a target whose Burn has only just begun, and makes one if there is none.
func (s *stage) freshBurn() *actor {
	view := s.hero.Confirmed()
	for _, a := range s.extras {
		if effect, ok := view.Entity(a.id).Effect(burn); ok && view.Tick() < effect.Start+(effect.End-effect.Start)/4 {
			return a
		}
	}
	c, _, _ := s.ignite()
	return c.target
}

// compareBurn checks what a client that has just joined makes of the server's effect.
func (s *stage) compareBurn(late, target *actor, truth *gas.Effect) {
	now := late.View().Tick()
	s.hope(now < truth.End, "the Burn was over before %s had joined", late.name)
	seen, _ := late.View().Entity(target.id).Effect(burn)
	s.check(seen.End == truth.End, "%s sees the Burn end at tick %d, and the server at tick %d", late.name, seen.End, truth.End)
	cue, _ := late.find(gas.CueStarted, truth.GUID, burningCue)
	s.check(cue.Resumed, "the Burn's looping cue was not resumed")
	for _, m := range late.heard {
		s.check(m.Kind != gas.CuePlayed, "%s played %s, which came before she joined", late.name, m.Name)
	}
	s.say(cue.at, "She sees %d ms left, ending at tick %d: the same tick as on the server.", s.millis(truth.End-now), truth.End)
	s.say(cue.at, "%s resumes its loop. The opening bursts of the cast and the hit do not play.", cue.Name)
}

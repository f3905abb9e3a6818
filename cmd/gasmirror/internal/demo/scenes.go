package demo

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/gas"
)

// maxRolls makes a run of misses at one chance in three rarer than one in ten million.
const maxRolls = 40

func (s *stage) confirmedCast() error {
	target, err := s.ready()
	if err != nil {
		return err
	}
	s.begin()
	s.say(s.began, "%s casts %s at %s.", s.hero.name, firebolt, target.name)
	c, err := s.fire(target)
	if err != nil {
		return err
	}
	s.sayPrediction(&c)
	verdict, err := s.accepted(&c)
	if err != nil {
		return err
	}
	server := s.read(s.hero.Confirmed(), target)
	if server.mana != c.predicted.mana || server.health != c.predicted.health {
		// A long stall lets a Burn's first pulse arrive with the verdict.
		return retake("the server's values were not the predicted ones")
	}
	if _, ok := s.hero.find(gas.CueConfirmed, c.guid, boltCue); !ok {
		return errors.New("the cast's cue was not confirmed")
	}
	if _, ok := s.hero.find(gas.Correction, c.guid, ""); ok {
		return retake("the cast drew a correction")
	}
	s.say(verdict.at, "The server accepts, with Mana %v and Health %v: nothing to correct.", server.mana, server.health)
	return nil
}

func (s *stage) refusedCast() error {
	s.armRival()
	target, err := s.ready()
	if err != nil {
		return err
	}
	s.begin()
	if _, err := s.rival.Activate(stun, gas.Target{Entity: s.hero.id}); err != nil {
		return retake(fmt.Sprintf("%s could not stun (%v)", s.rival.name, err))
	}
	s.say(s.began, "%s, %d ms from the server, stuns %s with an ability that the server just granted.",
		s.rival.name, s.rival.latency.Milliseconds(), s.hero.name)
	s.step()
	c, err := s.fire(target)
	if err != nil {
		return err
	}
	s.say(c.at, "%s has not heard yet, and casts %s at %s.", s.hero.name, firebolt, target.name)
	s.sayPrediction(&c)
	return s.followRollback(&c)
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
func (s *stage) followRollback(c *cast) error {
	s.until("the rollback", func() bool {
		return s.hero.Pending() == 0 || s.read(s.hero.View(), c.target).mana != c.predicted.mana
	})
	at, tick, now := time.Now(), s.hero.View().Tick(), s.read(s.hero.View(), c.target)
	_, isStunned := s.hero.Self().Effect(stunned)
	verdict := s.verdict(s.hero, c.guid)
	switch {
	case verdict.Kind == gas.Accepted:
		return retake("the cast beat the stun")
	case !isStunned || tick >= c.predicted.cooldownEnd:
		return retake("the stun came after the cooldown had run out")
	case now != c.before || s.read(s.hero.View(), c.target) != c.before:
		return fmt.Errorf("the rollback left the view at %v, not %v", now, c.before)
	}
	cancelled, ok := s.hero.find(gas.CueCancelled, c.guid, boltCue)
	if !ok {
		return errors.New("the refused cast's cue was not cancelled")
	}
	if at.After(verdict.at) {
		at = verdict.at // both came in one frame
	}
	s.say(at, "The stun reaches her: Mana %v -> %v, cooldown gone, %s's Health %v -> %v.",
		c.predicted.mana, now.mana, c.target.name, c.predicted.health, now.health)
	s.refused = c.guid
	s.say(verdict.at, "The server refuses the cast: %v.", verdict.Reason)
	s.say(cancelled.at, "%s, which had begun to play, is cancelled.", cancelled.Name)
	return nil
}

// ignition is the cast that set a target burning.
type ignition struct {
	cast
	added  moment
	misses int // casts before it
}

// ignite casts until the server rolls a Burn. The take's clock starts at that cast.
func (s *stage) ignite() (ignition, error) {
	for misses := range maxRolls {
		target, err := s.ready()
		if err != nil {
			return ignition{}, err
		}
		s.begin()
		c, err := s.fire(target)
		if err != nil {
			return ignition{}, err
		}
		_, guessed := s.hero.View().Entity(target.id).Effect(burn)
		if _, err := s.accepted(&c); err != nil {
			return ignition{}, err
		}
		added, burning := s.hero.find(gas.EffectAdded, c.guid, burn)
		if guessed || added.Predicted {
			return ignition{}, errors.New("the client predicted a chance effect")
		}
		if burning {
			return ignition{cast: c, added: added, misses: misses}, nil
		}
	}
	return ignition{}, fmt.Errorf("%d casts in a row set nobody burning", maxRolls)
}

func (s *stage) chanceEffect() error {
	lit, err := s.ignite()
	if err != nil {
		return err
	}
	effect, burning := s.hero.Confirmed().Entity(lit.target.id).Effect(burn)
	if !burning {
		return retake("the Burn was over when the client heard of it")
	}
	cue, ok := s.hero.find(gas.CueStarted, lit.guid, burningCue)
	if !ok {
		return errors.New("the Burn's looping cue did not start")
	}
	s.say(lit.at, "%s may cause %s. %s's view predicts the hit on %s (%v -> %v), but no %[2]s.",
		firebolt, burn, s.hero.name, lit.target.name, lit.before.health, lit.predicted.health)
	s.say(lit.added.at, "On this, her try number %d, the server rolled one: %s burns for %d ms.",
		lit.misses+1, lit.target.name, s.millis(effect.End-effect.Start))
	s.say(cue.at, "%s starts to loop.", cue.Name)
	return nil
}

func (s *stage) lateJoin() error {
	target, err := s.freshBurn()
	if err != nil {
		return err
	}
	var truth gas.Effect
	s.onServer(func(w *gas.World) error {
		truth, _ = w.Entity(target.id).Effect(burn)
		return nil
	})
	if s.err != nil { // the task may still be running
		return s.err
	}
	s.until("the Burn to age", func() bool { return s.hero.Confirmed().Tick() >= truth.Start+(truth.End-truth.Start)/3 })
	s.begin()
	late := &actor{name: "Lea", latency: 60 * time.Millisecond}
	s.say(s.began, "%s connects while %s's %d ms %s is under way.", late.name, target.name, s.millis(truth.End-truth.Start), burn)
	if err := s.join(late); err != nil {
		return err
	}
	if err = s.compareBurn(late, target, &truth); errors.Is(err, errRetake) {
		s.leave(late)
	}
	return err
}

// freshBurn returns a target whose Burn has only just begun, and makes one if there is none.
func (s *stage) freshBurn() (*actor, error) {
	view := s.hero.Confirmed()
	for _, a := range s.extras {
		if effect, ok := view.Entity(a.id).Effect(burn); ok && view.Tick() < effect.Start+(effect.End-effect.Start)/4 {
			return a, nil
		}
	}
	lit, err := s.ignite()
	return lit.target, err
}

// compareBurn checks what a client that has just joined makes of the server's effect.
func (s *stage) compareBurn(late, target *actor, truth *gas.Effect) error {
	now := late.View().Tick()
	if now >= truth.End {
		return retake("the Burn was over before " + late.name + " had joined")
	}
	if seen, _ := late.View().Entity(target.id).Effect(burn); seen.End != truth.End {
		return fmt.Errorf("%s sees the Burn end at tick %d, and the server at tick %d", late.name, seen.End, truth.End)
	}
	cue, ok := late.find(gas.CueStarted, truth.GUID, burningCue)
	if !ok || !cue.Resumed {
		return errors.New("the Burn's looping cue was not resumed")
	}
	if i := slices.IndexFunc(late.heard, func(m moment) bool { return m.Kind == gas.CuePlayed }); i >= 0 {
		return fmt.Errorf("%s played %s, which came before she joined", late.name, late.heard[i].Name)
	}
	s.say(cue.at, "She sees %d ms left, ending at tick %d: the same tick as on the server.", s.millis(truth.End-now), truth.End)
	s.say(cue.at, "%s resumes its loop. The opening bursts of the cast and the hit do not play.", cue.Name)
	return nil
}

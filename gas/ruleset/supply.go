package ruleset

import (
	"math/bits"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// supply follows caller values from where they enter to the formulas that read them, to warn of one that
// is read where nothing has set it. Go code can set any, so ways that only it can start are left out.
type supply struct {
	*loader
	// seen holds the sets of values with which each action has been followed.
	seen map[visit]bool
	// origin is the ability or unit that the way in hand starts from.
	origin *node
}

type visit struct {
	action rules.ActionID
	given  uint8
}

func (l *loader) checkSupply(root *node) {
	s := supply{loader: l, seen: map[visit]bool{}}
	for id, n := range root.get("abilities").entries() {
		s.origin = n
		s.ability(&l.rules.Abilities[id])
	}
	for id, n := range root.get("units").entries() {
		s.origin = n
		for _, effect := range l.rules.Units[id].Effects {
			s.action(rules.ActionID(effect), 0)
		}
	}
}

func (s *supply) ability(a *rules.Ability) {
	var given uint8
	switch {
	case a.StartedBy == rules.ByTrigger:
		given = 1 << rules.CallerMagnitude
	case a.ServerOnly && a.StartedBy != rules.ByGrant:
		return
	}
	for _, in := range a.Inputs {
		given |= 1 << in.Index
	}
	s.read(a.Name, given, a.Duration, a.Refill)
	for _, line := range slices.Concat(a.Cost, a.PulseCost) {
		s.read(a.Name, given, line.Amount)
	}
	for _, cooldown := range a.Cooldowns {
		s.read(a.Name, given, cooldown.Duration)
	}
	s.actions(given, a.OnCommit, a.OnPulse, a.OnFinish)
}

func (s *supply) actions(given uint8, lists ...[]rules.ActionID) {
	for _, id := range slices.Concat(lists...) {
		s.action(id, given)
	}
}

func (s *supply) action(id rules.ActionID, given uint8) {
	if s.seen[visit{id, given}] || len(s.seen) == rules.MaxEntries {
		return
	}
	s.seen[visit{id, given}] = true
	action, passed := &s.rules.Actions[id], given
	for _, v := range action.Values {
		s.read("an action", given, v.Value)
		passed |= 1 << v.Index
	}
	switch action.Kind {
	case rules.ApplyEffect:
		s.effect(&s.rules.Effects[action.Effect], passed)
	case rules.CreateObject:
		o := &s.rules.Objects[action.Object]
		s.actions(passed, o.OnHit, o.OnEnd)
	}
}

func (s *supply) effect(e *rules.Effect, given uint8) {
	s.read(e.Name, given, e.Duration, e.Chance, e.Shield.Amount, e.Critical.Chance, e.Critical.Multiplier, e.Lifesteal.Share)
	for _, m := range e.Modifiers {
		s.read(e.Name, given, m.Magnitude)
	}
	for _, change := range e.Cooldowns {
		s.read(e.Name, given, change.Ticks, change.Share)
	}
	s.actions(given, e.OnApply, e.OnOverflow, e.OnExpire)
}

func (s *supply) read(reader string, given uint8, programs ...rules.Program) {
	for _, p := range programs {
		if missing := p.CallerReads() &^ given; missing != 0 {
			name := s.rules.CallerValues[bits.TrailingZeros8(missing)]
			s.warn(s.origin, `%s reads caller.%s, which nothing on the way from %s supplies, so it will be refused; set it in an action's "values" or the ability's "inputs"`,
				reader, name, s.origin.key)
		}
	}
}

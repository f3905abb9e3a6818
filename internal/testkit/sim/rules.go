package sim

import (
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// These say what in a game's rules excuses a client from a check.

func (s *Sim) tables() *rules.Rules { return (*rules.Sealed)(s.rules).Full() }

func (s *Sim) effect(name string) *rules.Effect {
	return &s.tables().Effects[s.tables().EffectByName[name]]
}

func (s *Sim) ability(name string) *rules.Ability {
	return &s.tables().Abilities[s.tables().AbilityByName[name]]
}

func (s *Sim) changesCooldowns(effect string) bool { return len(s.effect(effect).Cooldowns) > 0 }

// leadsOn reports whether an effect's timers do more than change attributes by known amounts, or only the server can say that it holds.
func (s *Sim) leadsOn(fx gas.Effect) bool {
	def := s.effect(fx.Name)
	client := (*rules.Sealed)(s.rules).Client()
	known := &client.Effects[client.EffectByName[fx.Name]]
	executionDoesMore := def.Opaque || len(def.Signals) > 0 || len(def.Cooldowns) > 0
	hangsOnServer := s.isHidden(slices.Concat(known.Ongoing.When, known.Removal.When))
	return hangsOnServer || len(def.OnExpire) > 0 || def.Period > 0 && executionDoesMore
}

func (s *Sim) isDoomed(e gas.AbilitySystemComponent) bool {
	if s.tables().Life == rules.None || e.Dead() {
		return false
	}
	life := s.tables().Attributes[s.tables().Life].Name
	return e.HasAttribute(life) && e.Current(life) <= 0
}

func (s *Sim) runsGoCode(ability string) bool { return s.ability(ability).Custom != rules.None }

// waitsForTag reports whether an ability can be set off by the end of an effect or cooldown.
func (s *Sim) waitsForTag(a gas.Ability) bool {
	def := s.ability(a.Name)
	return def.Kind == rules.KindTriggered && def.Trigger.On != rules.OnSignal
}

// hasHiddenLength reports whether a client may be unable to tell how long an ability runs.
func (s *Sim) hasHiddenLength(ability string) bool {
	known := (*rules.Sealed)(s.rules).Client()
	def := &known.Abilities[known.AbilityByName[ability]]
	return s.isHidden(slices.Concat(def.Hold.Max, def.Duration))
}

// hasHiddenSize reports whether it may be unable to tell how far an ability reaches, how many charges it can hold,
// or whether its conditions are met.
func (s *Sim) hasHiddenSize(ability string) bool {
	known := (*rules.Sealed)(s.rules).Client()
	def := &known.Abilities[known.AbilityByName[ability]]
	return s.isHidden(slices.Concat(def.Hold.Max, def.Target.RangeFormula, def.ChargesFormula, def.Require.When, def.Target.Filter.Require.When))
}

// HasHiddenCost reports whether a client may be unable to tell if it can pay for an ability or its pulses.
func (s *Sim) HasHiddenCost(ability string) bool {
	known := (*rules.Sealed)(s.rules).Client()
	def := &known.Abilities[known.AbilityByName[ability]]
	return slices.ContainsFunc(slices.Concat(def.Cost, def.PulseCost), func(line rules.Cost) bool {
		return s.isHidden(line.Amount) || !s.ownerKnows(line.Attr)
	})
}

// isHidden takes a formula of an ability, from the client's rules.
func (s *Sim) isHidden(formula rules.Program) bool {
	return slices.ContainsFunc(formula, func(step rules.Instr) bool {
		switch attribute := rules.AttrID(step.Arg); {
		case step.Op == rules.OpAttr && step.Of == rules.Source:
			return !s.ownerKnows(attribute)
		case step.Op == rules.OpAttr:
			return s.tables().Attributes[attribute].Visibility != rules.Everyone
		case step.Op == rules.OpAbilityLevel:
			return step.Of != rules.Source
		}
		return step.Op == rules.OpHidden
	})
}

func (s *Sim) ownerKnows(attribute rules.AttrID) bool {
	visibility := s.tables().Attributes[attribute].Visibility
	return visibility == rules.Everyone || visibility == rules.OwnerOnly
}

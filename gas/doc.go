// Package gas is a deterministic Gameplay Ability System: attributes, tags,
// effects, abilities, projectiles and areas, with no clock or network in it.
//
// Load [Rules] with package ruleset and make a [World]. Its methods queue
// inputs, [World.Step] runs one tick, and [AbilitySystemComponent] reads an
// entity. The same rules, seed and inputs give the same state on any machine.
// docs/rules.md states the rules.
package gas

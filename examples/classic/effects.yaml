effects:
  Damage:
    modifiers: [{attribute: Health, add: -10}]
    grants: Damage
    cue: GameplayCue.Ability.Damage
  HealthRegenInstant:
    modifiers: [{attribute: Health, add: 15}]
  FireDamageInstant:
    modifiers: [{attribute: Health, add: -10}]
  FireDamageOvertime:
    duration: 10s
    period: 1s
    modifiers: [{attribute: Health, add: -1}]
    grants: Effects.Debuff.OnFire
    dispels: Effects.Debuff.Frozen
    loopCue: Effects.Debuff.OnFire
  IceDamageInstant:
    modifiers: [{attribute: Health, add: -5}]
  IceMovementSlow:
    duration: 3s
    modifiers: [{attribute: MovementSpeed, add: -2}]
    grants: Effects.Debuff.Frozen
    dispels: Effects.Debuff.OnFire
    loopCue: Effects.Debuff.Frozen
  # The client answers this event with 10 units a second upward.
  Jump:
    grants: State.Movement.Jumping
  Dash:
    duration: 300ms
    modifiers: [{attribute: MovementSpeed, add: 20}]
    loopCue: GameplayCue.Effect.Dash
  PoisonOverTime:
    duration: 5s
    period: 500ms
    modifiers: [{attribute: Health, add: -1}]
    grants: Effects.Debuff.Poisoned
    loopCue: GameplayCue.Ability.Poison
  AntiPoison:
    dispels: Effects.Debuff.Poisoned
    cue: GameplayCue.Ability.AntiPoison
  ManaRegenConstant:
    duration: infinite
    period: 500ms
    modifiers: [{attribute: Mana, add: 5}]
  # The original says 2, and its multipliers count from 0.
  ToggleableEffect:
    duration: infinite
    modifiers: [{attribute: HealthMax, multiply: 3}]
    grants: Toggle.Passive.Aura1
    loopCue: GameplayCue.Ability.PassiveAura1
  ToggleableEffectPeriodic:
    duration: infinite
    period: 1s
    modifiers: [{attribute: Mana, add: -1}]
  # No ability uses this one.
  HealthRegenOverTime:
    duration: 5s
    period: 500ms
    modifiers: [{attribute: Health, add: 1}]
    loopCue: GameplayCue.Effect.Potion

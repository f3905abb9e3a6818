# As in the original, the client picks the targets and nothing limits range or team: a potion can heal an enemy.
abilities:
  ProjectileAbility:
    target: direction
    effects: [{projectile: Straight}]
  TargetedProjectileAbility:
    target: entities # one shot at each
    effects: [{projectile: Homing}]
  Potion:
    target: entity
    cost: {HealthPotion: 1}
    cooldown: 1s
    effects: [HealthRegenInstant]
  Damage:
    target: entity
    effects: [Damage]
    cue: GameplayCue.Ability.Melee
  Fire:
    target: entity
    effects: [FireDamageInstant, FireDamageOvertime]
  Ice:
    target: entity
    effects: [IceDamageInstant, IceMovementSlow]
  Jump:
    cooldown: {duration: 2s, tag: Ability.Cooldown.Jump}
    effects: [Jump]
    cue: GameplayCue.Ability.Dash
  Dash:
    cooldown: {duration: 2s, tag: Ability.Cooldown.Dash}
    effects: [Dash]
  Poison:
    target: entity
    effects: [PoisonOverTime]
  AntiPoison:
    target: entity
    effects: [AntiPoison]
  PassiveManaRegenAbility:
    kind: passive
    effects: [ManaRegenConstant]
  ToggleableAbility:
    kind: toggle
    effects: [ToggleableEffect, ToggleableEffectPeriodic]
    cue: GameplayCue.Ability.PassiveAura1

projectiles:
  Straight: {speed: 10, offset: 1, lifetime: 30s, onHit: [Damage]}
  # With a body's radius of 0.5, it hits within 0.6 of the centre.
  Homing: {speed: 15, offset: 1, lifetime: 30s, radius: 0.1, homing: {turnGain: 80}, onHit: [Damage]}

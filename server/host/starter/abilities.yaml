# yaml-language-server: $schema=game.schema.json

# An ability says what it costs, what it aims at and which effects follow.
# The caster's client shows all that at once, and the server has the last word.
abilities:
  # Hits one enemy at once. With no teams, everyone else is an enemy.
  Zap:
    cost: {Mana: 5}
    cooldown: 500ms
    target: {kind: entity, team: enemy, range: 20}
    effects: [Shock]
    cue: Cue.Zap # a name for your client to hang a sound or particles on

  # Takes time to cast, and then launches a projectile that can miss.
  Fireball:
    castTime: 600ms
    cost: {Mana: 25}
    cooldown: 3s
    target: direction
    effects: [{projectile: Fireball}]

  # With no target given, an ability aims at its caster.
  Heal:
    cost: {Mana: 20}
    cooldown: 4s
    effects: [Mend]
    cue: Cue.Heal

projectiles:
  Fireball: {speed: 18, radius: 0.3, range: 30, onHit: [Scorch, Burn]}

# An effect changes attributes and grants tags. With no duration it is instant.
effects:
  Shock:
    modifiers:
      - {attribute: Health, add: -source.Power} # a formula may read the source and the target

  Scorch:
    modifiers:
      - {attribute: Health, add: -(source.Power * 2 + 10)}
    cue: Cue.Explosion

  # Only the server rolls dice, so clients show this one when they hear of it.
  Burn:
    chanceToApply: 50%
    duration: 3s
    period: 1s # the modifiers run once each period
    modifiers:
      - {attribute: Health, add: -4}
    grants: [State.Burning] # a tag that abilities and effects can require or forbid
    loopCue: Cue.Burning # plays while the effect lasts, for late joiners too

  Mend:
    modifiers:
      - {attribute: Health, add: 40}
    dispels: [State.Burning] # removes the effects that grant this tag

  ManaRegen:
    duration: infinite
    period: 1s
    modifiers:
      - {attribute: Mana, add: 12}

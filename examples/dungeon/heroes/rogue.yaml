# yaml-language-server: $schema=../../../docs/game.schema.json
# The Rogue vanishes, and comes out behind.

units:
  Rogue:
    movement: server
    tags: [Hero.Rogue]
    attributes: {Health: 140, HealthMax: 140, Mana: 100, Power: 14, Armor: 15, MoveSpeed: 6.5, Level: 1, XP: 0, Gold: 0}
    abilities: [Stab, Vanish, Finish, Use, HelpUp, LevelUp]
    effects: [Rest]

abilities:
  # Twice as hard from behind.
  Stab:
    require: {none: [Debuff.Stunned]}
    ownedTags: [State.Attacking]
    cooldown: 700ms
    target: {kind: entity, team: enemy, range: 2}
    effects:
      - {effect: Damage, magnitude: '(source.Power + 3 * level) * (behind ? 2 : 1)'}
    cue: Cue.Rogue.Stab

  Vanish:
    cost: {Mana: 30}
    cooldown: 12s
    effects: [Vanished]

  # Only on one who is below 30%. It heals him by a share of what that one had left.
  Finish:
    require: {none: [Debuff.Stunned]}
    ownedTags: [State.Attacking]
    cost: {Mana: 25}
    cooldown: 5s
    target: {kind: entity, team: enemy, range: 2, require: target.Health < 0.3 * target.HealthMax}
    effects:
      - {effect: Heal, to: self, magnitude: 'min(aim.Health, 30)'}
      - {effect: Damage, magnitude: 4 * source.Power}
    cue: Cue.Rogue.Finish

effects:
  Vanished:
    duration: 5s
    stealth: true
    removeWhen: {all: [State.Attacking]}
    modifiers:
      - {attribute: MoveSpeed, multiply: 1.3}
    loopCue: Cue.Rogue.Smoke

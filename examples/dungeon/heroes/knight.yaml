# yaml-language-server: $schema=../../../docs/game.schema.json
# The Knight gets there first, and keeps the monsters on himself.

units:
  Knight:
    movement: server
    tags: [Hero.Knight]
    attributes: {Health: 220, HealthMax: 220, Mana: 100, Power: 14, Armor: 50, MoveSpeed: 6, Level: 1, XP: 0, Gold: 0}
    abilities: [Slash, Charge, Challenge, Use, HelpUp, LevelUp]
    effects: [Rest]

abilities:
  Slash:
    require: {none: [Debuff.Stunned]}
    cooldown: 800ms
    recovery: 250ms
    moveSpeed: 0.5
    target: direction
    effects:
      - {effect: Damage, shape: {cone: {radius: 2.5, angle: 120}}, magnitude: source.Power + 4 * level}
    cue: Cue.Knight.Slash

  # He stops at the first monster in his way, and stuns it.
  Charge:
    require: {none: [Debuff.Stunned]}
    cost: {Mana: 25}
    cooldown: 6s
    target: direction
    effects:
      - dash:
          distance: 8
          duration: 400ms
          stopOnContact: true
          onContact: [Stun, {effect: Damage, magnitude: source.Power}]
    cue: Cue.Knight.Charge

  Challenge:
    require: {none: [Debuff.Stunned]}
    cost: {Mana: 30}
    cooldown: 10s
    effects:
      - {effect: Taunted, shape: {sphere: 6}}
      - {effect: Braced, to: self}
    cue: Cue.Knight.Challenge

effects:
  Taunted: {duration: 4s, taunt: true, stacking: {by: target, limit: 1}, loopCue: Cue.Taunted}

  Braced:
    duration: 4s
    modifiers:
      - {attribute: Armor, add: 50}

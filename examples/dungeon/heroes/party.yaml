# yaml-language-server: $schema=../../../docs/game.schema.json
# What every class can do: use things, help the fallen up, and grow.

abilities:
  # A thing's own `use` says what happens.
  Use:
    target: {kind: entity, range: 1.5, usable: true, require: {all: [Thing]}}
    cooldown: 200ms

  HelpUp:
    castTime: 2s
    cancelOnMove: true
    interruptedBy: [Debuff.Stunned]
    target: {kind: entity, range: 1.5, team: ally, require: {all: [Hero, State.Dead]}}
    effects: [Revived]
    loopCue: Cue.HelpUp

  LevelUp:
    trigger: {when: source.XP >= 100 * source.Level}
    whileDead: true
    effects:
      - Grown
      - {grant: Slash, raise: 1, require: {all: [Hero.Knight]}}
      - {grant: Shoot, raise: 1, require: {all: [Hero.Ranger]}}
      - {grant: Smite, raise: 1, require: {all: [Hero.Cleric]}}
      - {grant: Stab, raise: 1, require: {all: [Hero.Rogue]}}
    cue: Cue.LevelUp

effects:
  Rest:
    duration: infinite
    period: 1s
    modifiers:
      - {attribute: Health, add: 1}
      - {attribute: Mana, add: 6}

  Revived:
    require: {all: [State.Dead]}
    modifiers:
      - {attribute: Health, override: target.HealthMax * 0.4}
    cue: Cue.Revived

  Experience:
    modifiers:
      - {attribute: XP, add: caller.Magnitude}

  Grown:
    modifiers:
      - {attribute: Level, add: 1}
      - {attribute: HealthMax, add: 15}
      - {attribute: Health, add: 15}

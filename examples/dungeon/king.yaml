# yaml-language-server: $schema=../../docs/game.schema.json
# The Hollow King cleaves and stamps. At half his Health he rages: he is faster, calls imps and sets the floor alight.

units:
  HollowKing:
    movement: server
    radius: 1.2
    brain: King
    tags: [Monster.King]
    attributes: {Health: 2500, HealthMax: 2500, Power: 58, Armor: 20, MoveSpeed: 4.5, Bounty: 150}
    abilities: [Cleave, Stamp, Ignite, CallImps, Enrage, Spoils]
    effects: [Steadfast]

brains:
  King:
    notice: {range: 10}
    leash: 25
    rules:
      - when: source.has("Phase.Rage")
        rules:
          - cast: CallImps
          - cast: Ignite
      - {cast: Stamp, when: 'enemies(4) >= 2'}
      - cast: Cleave
      - chase: 1.5

abilities:
  Cleave:
    castTime: 600ms
    moveSpeed: 0
    cooldown: 1.5s
    target: direction
    effects:
      - {effect: Damage, shape: {cone: {radius: 4, angle: 100}}, magnitude: source.Power}
    cue: Cue.King.Cleave

  Stamp:
    castTime: 1s
    moveSpeed: 0
    cooldown: 8s
    effects:
      - shape: {sphere: 4.5}
        do:
          - {effect: Damage, magnitude: source.Power}
          - knockback: {distance: 4, duration: 300ms}
    cue: Cue.King.Stamp

  Enrage:
    trigger: {when: source.Health < source.HealthMax / 2}
    require: {none: [Phase.Rage]}
    effects: [Rage]

  CallImps:
    castTime: 800ms
    moveSpeed: 0
    cooldown: 12s
    effects:
      - spawn: {unit: Imp, count: 3, spread: 3, cap: 4}
    cue: Cue.King.Roar

  Ignite:
    cooldown: 5s
    target: {kind: point, range: 14, lineOfSight: true}
    effects: [{area: Flames}]

areas:
  Flames:
    shape: {sphere: 2.5}
    duration: 5s
    period: 1s
    onPulse:
      - {effect: Damage, magnitude: source.Power / 3}
    loopCue: Cue.King.Flames

effects:
  Rage:
    duration: infinite
    grants: [Phase.Rage]
    modifiers:
      - {attribute: Power, multiply: 1.25}
      - {attribute: MoveSpeed, multiply: 1.25}
    loopCue: Cue.King.Rage

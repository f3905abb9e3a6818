# yaml-language-server: $schema=../../../docs/game.schema.json
# The Ranger keeps her distance behind a wolf and her snares.

units:
  Ranger:
    movement: server
    tags: [Hero.Ranger]
    attributes: {Health: 130, HealthMax: 130, Mana: 100, Power: 16, Armor: 10, MoveSpeed: 6, Level: 1, XP: 0, Gold: 0}
    abilities: [Shoot, Snare, CallWolf, Use, HelpUp, LevelUp]
    effects: [Rest]

  Wolf:
    movement: server
    brain: Companion
    tags: [Beast]
    attributes: {Health: 70, HealthMax: 70, Power: 8, MoveSpeed: 7}
    abilities: [Claw]
    corpse: 2s

brains:
  Companion:
    notice: {range: 8}
    leash: 14
    rules:
      - cast: Claw
      - chase: 1
      - follow: 2.5

abilities:
  # The longer she draws, the faster, further and harder it flies.
  Shoot:
    hold: {max: 1s}
    moveSpeed: 0.6
    interruptedBy: [Debuff.Stunned]
    cooldown: 400ms
    target: direction
    effects:
      - {projectile: Arrow, magnitude: (source.Power + 3 * level) * (0.5 + 1.5 * held)}
    loopCue: Cue.Ranger.Draw

  Snare:
    require: {none: [Debuff.Stunned]}
    cost: {Mana: 20}
    charges: {max: 2, refill: 8s}
    target: {kind: point, range: 8, lineOfSight: true}
    effects: [{area: Snare}]

  # A second wolf takes the place of the first.
  CallWolf:
    castTime: 600ms
    interruptedBy: [Debuff.Stunned]
    cost: {Mana: 40}
    cooldown: 20s
    effects:
      - spawn: {unit: Wolf, cap: 1, atCap: replace, lifetime: 30s, attributes: {Power: source.Power / 2}}
    cue: Cue.Ranger.Whistle

projectiles:
  Arrow:
    speed: 18 + 12 * held
    range: 10 + 6 * held
    radius: 0.2
    onHit: [Damage]
    loopCue: Cue.Ranger.Arrow

areas:
  # It springs once.
  Snare:
    shape: {sphere: 1}
    duration: 15s
    maxHits: 1
    onEnter: [Stun, {effect: Damage, magnitude: source.Power}]
    loopCue: Cue.Ranger.Snare

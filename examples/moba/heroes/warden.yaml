# yaml-language-server: $schema=../../../docs/game.schema.json
# The Warden rolls no dice and reads no hidden value, so his own client can
# predict all that he does. Keep it so.

units:
  Warden:
    movement: server
    tags: [Unit.Hero]
    attributes: {Health: 240, HealthMax: 240, Mana: 100, Power: 20, Armor: 20, MoveSpeed: 5, Haste: 25}
    abilities: [Javelin, Rush, Sanctum, Bulwark]
    effects: [Regeneration]
    respawn: 3s

abilities:
  # A short wind-up at half speed, then a spear that goes through three enemies.
  Javelin:
    tags: [Ability.Throw]
    castTime: 400ms
    moveSpeed: 0.5
    interruptedBy: [Debuff.Stunned]
    cost: {Mana: 15}
    # 1.2 s with his 25 Haste.
    cooldown: 1.5 * 100 / (100 + source.Haste)
    target: direction
    effects:
      - {projectile: Spear}
    loopCue: Cue.Warden.WindUp

  # A dash that he can make twice in a row. It breaks off a Javelin, at no cost.
  Rush:
    cancels: [Ability.Throw]
    require: {none: [Debuff.Stunned]}
    cost: {Mana: 10}
    charges: {max: 2, refill: 3s}
    target: direction
    effects:
      - {dash: {distance: 4, duration: 300ms}}
      - {event: Event.Rushed, to: self, magnitude: source.Armor}
    cue: Cue.Warden.Rush

  # Ground that hurts and slows the enemies who stand on it.
  Sanctum:
    require: {none: [Debuff.Stunned]}
    cost: {Mana: 25}
    cooldown: 4s
    # A request may come a tenth of the cooldown early. The next one is not due any sooner.
    tolerance: 10%
    target: {kind: point, range: 14}
    effects:
      - {area: HallowedGround}

  # The follow-up to Rush: a shield that grows with the Armor that the event carries.
  Bulwark:
    trigger: {event: Event.Rushed}
    cooldown: 2s
    effects:
      - {effect: Guard, magnitude: 10 + event.magnitude}

projectiles:
  Spear:
    speed: 22
    radius: 0.5
    offset: 0.5
    range: 18
    maxHits: 3
    onHit:
      - {effect: PhysicalDamage, magnitude: 20 + source.Power * 1.5}
    loopCue: Cue.Warden.Spear

areas:
  HallowedGround:
    shape: {sphere: 3.5}
    duration: 2s
    period: 500ms
    onStart: true
    onPulse:
      - {effect: MagicDamage, magnitude: source.Power / 2}
      - Slow
    loopCue: Cue.Warden.Sanctum

effects:
  Guard:
    duration: 2s
    shield: {attribute: Health, amount: caller.Magnitude}
    loopCue: Cue.Shield

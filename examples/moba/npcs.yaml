# yaml-language-server: $schema=../../docs/game.schema.json
# The server owns these. Passives and triggers are all the mind that they need.

units:
  # It has no `respawn`, so a fallen turret stays down, and its team has lost.
  Turret:
    radius: 1
    tags: [Unit.Structure]
    attributes: {Health: 1500, HealthMax: 1500, Power: 20, Armor: 50}
    abilities: [TurretFire, SendWave]
    effects: [Fortified]

  Dummy:
    tags: [Unit.Dummy]
    attributes: {Health: 500, HealthMax: 500}
    abilities: [Wobble]
    respawn: 2s

abilities:
  # Once a second, a shell for the nearest enemy hero or minion.
  TurretFire:
    kind: passive
    pulse:
      period: 1s
      effects:
        - {projectile: Shell, shape: {sphere: 8}, limit: 1, require: {none: [Unit.Dummy, Unit.Structure]}}

  # The event carries the size of the cut, and the dummy mends half of it.
  Wobble:
    trigger: {event: Event.Wounded}
    effects:
      - {effect: Restuff, magnitude: event.magnitude / 2}
    cue: Cue.Dummy.Wobble

projectiles:
  Shell:
    speed: 14
    radius: 0.2
    lifetime: 2s
    homing: true
    throughWalls: true
    onHit:
      - {effect: PhysicalDamage, magnitude: source.Power}
    loopCue: Cue.Turret.Shell

effects:
  Fortified:
    duration: infinite
    immunity: {effects: [Debuff]}

  Restuff:
    modifiers:
      - {attribute: Health, add: caller.Magnitude}

# yaml-language-server: $schema=../../docs/game.schema.json
# Each turret sends waves down the lane. They meet in the middle, and the side that its heroes help pushes on.

units:
  Minion:
    movement: server
    radius: 0.4
    tags: [Unit.Minion]
    attributes: {Health: 60, HealthMax: 60, Power: 10, MoveSpeed: 3}
    abilities: [Strike]
    brain: Laner
    corpse: 2s

brains:
  Laner:
    notice: {range: 4, when: '!target.has("Unit.Dummy")'}
    forget: 2s
    rules:
      - {cast: Strike}
      - {chase: 1}
      - {goTo: Unit.Structure}

abilities:
  # What a passive spawns is no summon: it outlasts its maker, and its kills are its own.
  SendWave:
    kind: passive
    pulse:
      period: 15s
      effects:
        - spawn: {unit: Minion, count: 3, spread: 2, cap: 9}

  Strike:
    cooldown: 1s
    target: {kind: entity, range: 1.2, team: enemy}
    effects:
      - {effect: PhysicalDamage, magnitude: source.Power}

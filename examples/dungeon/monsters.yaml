# yaml-language-server: $schema=../../docs/game.schema.json

units:
  Imp:
    movement: server
    brain: Brawler
    tags: [Monster.Imp]
    attributes: {Health: 60, HealthMax: 60, Power: 10, MoveSpeed: 5, Bounty: 15}
    abilities: [Claw, Spoils]
    corpse: 3s

  Spitter:
    movement: server
    brain: Skirmisher
    tags: [Monster.Spitter]
    attributes: {Health: 70, HealthMax: 70, Power: 14, MoveSpeed: 4, Bounty: 20}
    abilities: [Spit, Spoils]
    corpse: 3s

  Shaman:
    movement: server
    brain: Healer
    tags: [Monster.Shaman]
    attributes: {Health: 110, HealthMax: 110, Power: 12, MoveSpeed: 4, Bounty: 30}
    abilities: [Spit, Knit, Spoils]
    corpse: 3s

  Rift:
    radius: 1
    tags: [Monster.Rift]
    attributes: {Health: 400, HealthMax: 400, Bounty: 40}
    abilities: [Breed, Spoils]
    effects: [Steadfast]
    corpse: 1s

# A brain follows the first of its rules that can act.
brains:
  Brawler:
    notice: {range: 10}
    callAllies: 7
    leash: 25
    rules:
      - cast: Claw
      - chase: 1
      - patrol: []

  Skirmisher:
    notice: {range: 12}
    callAllies: 7
    leash: 20
    rules:
      - cast: Spit
      - keepAway: 4
      - chase: 9

  Healer:
    notice: {range: 12}
    callAllies: 9
    leash: 20
    rules:
      - {cast: Knit, on: ally, when: target.Health < target.HealthMax / 2}
      - {flee: 8, when: source.Health < source.HealthMax / 4}
      - cast: Spit
      - chase: 9

abilities:
  Claw:
    castTime: 300ms
    interruptedBy: [Debuff.Stunned]
    cooldown: 1s
    target: {kind: entity, team: enemy, range: 1.5}
    effects:
      - {effect: Damage, magnitude: source.Power}
    cue: Cue.Claw

  Spit:
    castTime: 500ms
    moveSpeed: 0
    interruptedBy: [Debuff.Stunned]
    cooldown: 2s
    target: {kind: point, range: 11, lineOfSight: true}
    effects: [{projectile: Bile}]

  Knit:
    castTime: 1s
    moveSpeed: 0
    interruptedBy: [Debuff.Stunned]
    cooldown: 5s
    target: {kind: entity, team: ally, range: 10, lineOfSight: true}
    effects:
      - {effect: Heal, magnitude: 3 * source.Power}

  # Once the door is open, an imp every 4 s, while fewer than three of its own live.
  Breed:
    kind: passive
    pulse:
      period: 4s
      effects:
        - {spawn: {unit: Imp, spread: 2, cap: 3, summoner: none}, require: 'count("State.Pulled") > 0'}

  # The whole party gets the XP. One in five leaves a potion, and half of the rest coins.
  Spoils:
    trigger: {event: Event.Death}
    whileDead: true
    effects:
      - {effect: Experience, to: everyone, require: {all: [Hero]}, magnitude: source.Bounty}
      - spawn: {unit: Potion, team: Heroes, summoner: none, lifetime: 30s}
        chance: 20%
        else:
          - spawn: {unit: Coins, team: Heroes, summoner: none, lifetime: 30s, attributes: {Gold: 'random(5, 15)'}}
            chance: 50%

projectiles:
  Bile:
    speed: 12
    range: 13
    radius: 0.3
    onHit:
      - {effect: Damage, magnitude: source.Power}
    loopCue: Cue.Bile

effects:
  Steadfast:
    duration: infinite
    immunity: {effects: [Debuff]}

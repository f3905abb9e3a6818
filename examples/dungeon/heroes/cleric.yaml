# yaml-language-server: $schema=../../../docs/game.schema.json
# The Cleric keeps the others standing.

units:
  Cleric:
    movement: server
    tags: [Hero.Cleric]
    attributes: {Health: 140, HealthMax: 140, Mana: 100, Power: 12, Armor: 20, MoveSpeed: 6, Level: 1, XP: 0, Gold: 0}
    abilities: [Smite, Mend, Sanctuary, Use, HelpUp, LevelUp]
    effects: [Rest]

abilities:
  # It hops on to two more monsters, a quarter weaker each time.
  Smite:
    require: {none: [Debuff.Stunned]}
    cooldown: 1.2s
    target: {kind: entity, team: enemy, range: 9, lineOfSight: true}
    effects:
      - {effect: Damage, chain: {hops: 2, range: 5}, magnitude: (source.Power + 3 * level) * (1 - hop / 4)}
    cue: Cue.Cleric.Smite

  # Half as much again for one who is below 30%.
  Mend:
    castTime: 600ms
    interruptedBy: [Debuff.Stunned]
    cost: {Mana: 25}
    cooldown: 2s
    target: {kind: entity, team: [self, ally], range: 10, lineOfSight: true}
    effects:
      - effect: Heal
        require: target.Health < 0.3 * target.HealthMax
        magnitude: 4.5 * source.Power
        else: [{effect: Heal, magnitude: 3 * source.Power}]

  Sanctuary:
    require: {none: [Debuff.Stunned]}
    cost: {Mana: 30}
    cooldown: 15s
    target: {kind: point, range: 8, lineOfSight: true}
    effects: [{area: Sanctuary}]

areas:
  Sanctuary:
    shape: {sphere: 3.5}
    duration: 6s
    team: [self, ally]
    onEnter: [{effect: Sheltered, tied: true}]
    loopCue: Cue.Cleric.Sanctuary

effects:
  Sheltered:
    duration: infinite
    modifiers:
      - {attribute: Armor, add: 60}

# yaml-language-server: $schema=../../docs/game.schema.json
version: 1
name: Moba
tickRate: 30
seats: 10
teams: [Blue, Red]
players: [Warden, Pyromancer, Reaver, Oracle]
speedAttribute: MoveSpeed
death: {attribute: Health, restore: [Health, Mana]}

# Play starts with the first player, and others enter at once. A new match follows each end.
match:
  countdown: 0
  time: 20m
  lose: allies("Unit.Structure") == 0
  objectives:
    Turret: {text: Destroy their turret, target: Unit.Structure}

attributes:
  Health: {min: 0, max: HealthMax}
  HealthMax: {min: 1}
  Mana: {min: 0, max: 100, visible: owner}
  Power: {min: 0}
  Armor: {min: 0}
  MoveSpeed: {min: 0, max: 12}
  # 100 Haste halves the cooldowns whose formulas read it.
  Haste: {min: 0, visible: owner}
  # The chance of a critical hit. No client is ever sent it.
  Luck: {min: 0, max: 1, visible: server}

# The effects that several heroes share.
effects:
  # Whoever applies it says how much, with `magnitude`. 100 Armor halves it.
  PhysicalDamage:
    tags: [Damage.Physical]
    modifiers:
      - {attribute: Health, add: -caller.Magnitude * 100 / (100 + target.Armor)}
    cue: Cue.Hit.Physical

  MagicDamage:
    tags: [Damage.Magic]
    modifiers:
      - {attribute: Health, add: -caller.Magnitude}
    cue: Cue.Hit.Magic

  Regeneration:
    duration: infinite
    period: 500ms
    modifiers:
      - {attribute: Health, add: 1}
      - {attribute: Mana, add: 10}

  # A stunned hero cannot be stunned again, so stuns never chain.
  Stun:
    duration: 700ms
    grants: [Debuff.Stunned]
    stacking: {by: target, limit: 1, atLimit: refuse}
    modifiers:
      - {attribute: MoveSpeed, override: 0}
    loopCue: Cue.Stars

  # Slows compound, so that two of them never add up to a standstill.
  Slow:
    duration: 1s
    grants: [Debuff.Slowed]
    stacking: {by: source, limit: 1}
    modifiers:
      - {attribute: MoveSpeed, compound: 0.7}

# yaml-language-server: $schema=../../docs/game.schema.json
version: 1
name: Dungeon
seats: 4
teams: [Heroes, Monsters]
players: [Knight, Ranger, Cleric, Rogue]
speedAttribute: MoveSpeed
death: {attribute: Health, restore: [Health, Mana]}

# The party picks its classes in the lobby and says that it is ready. Nobody respawns: the fallen must be helped up.
match:
  ready: true
  countdown: 3s
  time: 5m
  timeUp: lose
  lose: allies("Hero") == 0
  # The last one wins the match. With no `done`, all that have the target's tag must die.
  objectives:
    Lever: {text: Pull the lever on the ledge, target: Thing.Lever, done: 'count("State.Pulled") > 0'}
    Rifts: {text: Close the rifts, target: Monster.Rift}
    King: {text: Slay the Hollow King, target: Monster.King}

attributes:
  Health: {min: 0, max: HealthMax}
  HealthMax: {min: 1}
  Mana: {min: 0, max: 100, visible: owner}
  Power: {min: 0}
  Armor: {min: 0}
  MoveSpeed: {min: 0, max: 12}
  Level: {min: 1, max: 10}
  XP: {min: 0, visible: owner}
  Gold: {min: 0, visible: owner}
  # The XP that a monster is worth.
  Bounty: {visible: server}

# The effects that heroes and monsters share. Whoever applies one says how much, with `magnitude`.
effects:
  # 100 Armor halves it.
  Damage:
    tags: [Harm]
    modifiers:
      - {attribute: Health, add: -caller.Magnitude * 100 / (100 + target.Armor)}
    cue: Cue.Hit

  Heal:
    modifiers:
      - {attribute: Health, add: caller.Magnitude}
    cue: Cue.Heal

  Stun:
    duration: 1.5s
    grants: [Debuff.Stunned]
    stacking: {by: target, limit: 1}
    modifiers:
      - {attribute: MoveSpeed, override: 0}
    loopCue: Cue.Stars

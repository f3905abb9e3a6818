# yaml-language-server: $schema=game.schema.json
#
# Every .yaml file in this folder is part of the game, and any key may stand in
# any file. The first line gives editors completion and help for each key.
# After a change, run "gasmirror check" on the folder.

version: 1
name: My Game
tickRate: 30 # steps a second; durations round up to whole ticks
seats: 8 # players in a room; the server opens more rooms as they fill

# The units that a player may be. The first is the default.
players: [Wizard, Cleric]

# The server holds each player's movement to this attribute.
speedAttribute: MoveSpeed

# An entity dies when its Health reaches 0. Respawning resets those listed.
death: {attribute: Health, restore: [Health, Mana]}

# The numbers that entities have. A bound is a number or another attribute.
attributes:
  Health: {min: 0, max: HealthMax}
  HealthMax: {min: 1}
  Mana: {min: 0, max: 100, visible: owner} # other players are never sent it
  Power: {min: 0}
  MoveSpeed: {min: 0}

units:
  Wizard:
    prefab: Player # see manifest.yaml
    attributes: {Health: 200, HealthMax: 200, Mana: 100, Power: 12, MoveSpeed: 5}
    abilities: [Zap, Fireball]
    effects: [ManaRegen] # applied when it spawns
    respawn: 3s
  Cleric:
    prefab: Player
    attributes: {Health: 260, HealthMax: 260, Mana: 100, Power: 8, MoveSpeed: 5}
    abilities: [Zap, Heal]
    effects: [ManaRegen]
    respawn: 3s

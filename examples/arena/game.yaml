# yaml-language-server: $schema=../../docs/game.schema.json
version: 1
name: Arena
tickRate: 30
seats: 10
players: [Mage]
speedAttribute: MoveSpeed
death: {attribute: Health, restore: [Health, Mana]}

attributes:
  Health: {min: 0, max: HealthMax}
  HealthMax: {min: 1}
  Mana: {min: 0, max: 100, visible: owner}
  Power: {min: 0}
  MoveSpeed: {min: 0}

units:
  Mage:
    attributes: {Health: 1000, HealthMax: 1000, Mana: 100, Power: 8, MoveSpeed: 5}
    abilities: [Firebolt]
    effects: [Recovery]
    respawn: 3s

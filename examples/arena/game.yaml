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
    assetId: 1001
    attributes: {Health: 1000, HealthMax: 1000, Mana: 100, Power: 8, MoveSpeed: 5}
    abilities: [Firebolt]
    effects: [Recovery]
    respawn: 3s

starts:
  - {at: [0, 0, -8], yaw: 0}
  - {at: [0, 0, 8], yaw: 180}
  - {at: [-7.6, 0, -2.5], yaw: 72}
  - {at: [7.6, 0, 2.5], yaw: 252}
  - {at: [-4.7, 0, 6.5], yaw: 144}
  - {at: [4.7, 0, -6.5], yaw: 324}
  - {at: [4.7, 0, 6.5], yaw: 216}
  - {at: [-4.7, 0, -6.5], yaw: 36}
  - {at: [7.6, 0, -2.5], yaw: 288}
  - {at: [-7.6, 0, 2.5], yaw: 108}

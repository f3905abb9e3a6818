# yaml-language-server: $schema=../../docs/game.schema.json
# This game names Go code, so only the program beside it can serve it.
version: 1
name: Ogre Hunt
teams: [Hunters]
players: [Hunter]
speedAttribute: MoveSpeed
death: {attribute: Health}

matchPrefab: Match
playerStatePrefab: PlayerState
prefabs:
  Hunter:
    assetId: 3001
    components: [Mirror.NetworkTransformReliable, GasMirror.AbilitySystemComponentMirror]
  Ogre:
    assetId: 3002
    components:
      - {type: Mirror.NetworkTransformReliable, syncDirection: serverToClient}
      - GasMirror.AbilitySystemComponentMirror
  Match: {assetId: 3003, components: [Hunt.Match]}
  PlayerState: {assetId: 3004, components: [Hunt.PlayerState]}

attributes:
  Health: {min: 0}
  Power:
  MoveSpeed: {min: 0}

units:
  Hunter:
    attributes: {Health: 100, Power: 10, MoveSpeed: 5}
    abilities: [Shoot]
    respawn: 3s
  Ogre:
    radius: 1
    attributes: {Health: 200, Power: 25, MoveSpeed: 4}
    abilities: [Smash]
    respawn: 2s

abilities:
  Shoot:
    cooldown: 500ms
    target: {kind: entity, team: enemy, range: 20}
    effects: [Arrow]
    custom: ThirdShot
  Smash:
    serverOnly: true
    castTime: 500ms
    cooldown: 1s
    target: {kind: entity, team: enemy, range: 2}
    effects: [Crushed]

effects:
  Arrow:
    modifiers: [{attribute: Health, add: -calculation("LongShot")}]
  Crushed:
    modifiers: [{attribute: Health, add: -source.Power}]
  # Go code applies these two.
  Hobbled:
    duration: 1s
    modifiers: [{attribute: MoveSpeed, compound: 0.5}]
  Welcome:
    duration: 5s
    shield: {attribute: Health, amount: 25}

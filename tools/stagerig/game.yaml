# The game that the Unity package's tests of players, scenes and rooms play.
version: 1
players: [Hero, Troll]
unitChange: always
spectators: true
speedAttribute: Speed

attributes:
  Health: {min: 0, max: 100}
  Mana: {min: 0, visible: owner}
  Speed: {min: 0}

units:
  Hero:
    attributes: {Health: 100, Mana: 100, Speed: 5}
    abilities: [Zap, Chant, Hum, Throw]
  Troll:
    attributes: {Health: 80, Mana: 30, Speed: 3}
    abilities: [Zap]
  Post:
    attributes: {Health: 100}

abilities:
  Zap: {cost: {Mana: 10}, cue: Cue.Zap}
  Chant: {kind: toggle, loopCue: Cue.Chant}
  Hum: {kind: toggle, loopCue: Cue.Hum}
  Throw: {target: direction, effects: [{projectile: Dart}]}

effects:
  Hurt: {modifiers: [{attribute: Health, add: -30}]}

projectiles:
  Dart: {speed: 0.1, radius: 0.1, lifetime: 60s, onHit: [Hurt]}

prefabs:
  Hero: {assetId: 1, components: [Mirror.NetworkTransformReliable, GasMirror.AbilitySystemComponentMirror]}
  Troll: {assetId: 2, components: [Mirror.NetworkTransformReliable, GasMirror.AbilitySystemComponentMirror]}
  Ghost: {assetId: 3}

firstScene: Lobby
scenes:
  Lobby:
    path: Lobby.unity
    starts: [{at: [0, 0, 0]}]
    sceneObjects:
      Gatepost: {sceneId: 77, unit: Post, at: [5, 0, 0], components: [GasMirror.AbilitySystemComponentMirror]}
  Cave:
    path: Cave.unity
    starts: [{at: [20, 0, 20]}]
    sceneObjects:
      Statue: {sceneId: 78, unit: Post, at: [25, 0, 20], components: [GasMirror.AbilitySystemComponentMirror]}
  Annex:
    path: Annex.unity
    sceneObjects:
      Chest: {sceneId: 79, unit: Post, at: [-5, 0, 0], components: [GasMirror.AbilitySystemComponentMirror]}

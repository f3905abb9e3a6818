# The game of the Unity package's WalkTests, whose players the server moves.
version: 1
teams: [Blue, Red]
players: [Runner]
speedAttribute: Speed

attributes:
  Speed: {min: 0}

units:
  Runner:
    movement: server
    attributes: {Speed: 6}
    abilities: [Dash, Blink, Throw, Snipe]

abilities:
  Dash: {target: direction, effects: [{dash: {distance: 4, duration: 400ms}}]}
  Blink: {target: direction, effects: [{dash: {distance: 2}}]}
  Throw: {target: direction, effects: [{projectile: Dart}], cue: Cue.Throw}
  Snipe: {target: direction, effects: [{effect: Marked, shape: {ray: {length: 30, radius: 0.05}}}]}

effects:
  Slow: {duration: 10s, modifiers: [{attribute: Speed, multiply: 0.5}]}
  Marked: {duration: 10s, grants: [State.Marked]}

projectiles:
  Dart: {speed: 10, radius: 0.1, offset: 0.5, lifetime: 2s, onHit: [Marked]}

prefabs:
  Runner:
    assetId: 1
    components: [{type: Mirror.NetworkTransformReliable, syncDirection: serverToClient}, GasMirror.AbilitySystemComponentMirror]
starts:
  - {team: Blue, at: [0, 0, 0], yaw: 0}
  - {team: Red, at: [0, 0, 5], yaw: 180}

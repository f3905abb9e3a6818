# The rules of the walk runs that are not the moba. walk.go adds each one's level, starts and gate.
version: 1
teams: [Blue, Red]
players: [Runner]
speedAttribute: Speed
death: {attribute: Health, restore: [Health]}
attributes: {Health: {min: 0, max: 100}, Speed: {min: 0}}

prefabs:
  Runner: {assetId: 1, components: [{type: Mirror.NetworkTransformReliable, syncDirection: serverToClient}]}

units:
  Runner:
    movement: server
    attributes: {Health: 100, Speed: 9}
    abilities: [Sprint, Dash, Blink, Shove, Snare, Aim, Meditate, Throw, Raise]
    respawn: 500ms
  Gate:
    attributes: {Health: 100}
    abilities: [Swing]
    wall: {box: [0.5, 3, 6], at: [0, 1.5, 0], require: {none: [State.Open]}}

abilities:
  Sprint: {kind: toggle, effects: [Fast]}
  Dash: {cooldown: 600ms, target: direction, effects: [{dash: {distance: 5, duration: 200ms}}]}
  Blink: {cooldown: 1s, target: {kind: point, range: 30}, effects: [{dash: {distance: 4}}]}
  Shove: {cooldown: 1s, effects: [{knockback: {distance: 3, duration: 200ms}, shape: {sphere: 6}, team: enemy}]}
  Snare: {cooldown: 1s, target: {kind: entity, range: 30, lineOfSight: true, team: enemy}, effects: [Rooted]}
  Aim: {castTime: 300ms, moveSpeed: 0.5, target: direction, effects: [{effect: Hit, shape: {ray: {length: 20, radius: 0.5}}}]}
  Meditate: {castTime: 500ms, cooldown: 1s, cancelOnMove: true}
  Throw: {castTime: 100ms, moveSpeed: 0, target: direction, effects: [{projectile: Dart}]}
  Raise: {cooldown: 1s, target: {kind: point, range: 8}, effects: [{area: IceWall}]}
  Swing: {kind: passive, pulse: {period: 1s, effects: [{effect: Opened, to: self}]}}

effects:
  Fast: {duration: infinite, modifiers: [{attribute: Speed, multiply: 1.5}]}
  Rooted: {duration: 300ms, modifiers: [{attribute: Speed, override: 0}]}
  Hit: {modifiers: [{attribute: Health, add: -50}]}
  Opened: {duration: 500ms, grants: [State.Open]}

projectiles:
  Dart: {speed: 20, radius: 0.3, range: 15, onHit: [Hit]}

areas:
  IceWall: {duration: 800ms, wall: {box: [4, 2, 0.5], at: [0, 1, 0]}}

# The rules of the level runs, whose players move themselves. level.go adds each one's level, starts and NPCs.
version: 1
teams: [Blue, Red]
players: [Climber]
speedAttribute: Speed
death: {attribute: Health, restore: [Health]}
attributes: {Health: {min: 0, max: 100}, Speed: {min: 0}}

prefabs:
  Climber: {assetId: 1, components: [{type: Mirror.NetworkTransformReliable, syncDirection: clientToServer}]}

units:
  Climber:
    attributes: {Health: 100, Speed: 6}
    abilities: [Dash, Blink, Charge, Shove, Shoot, Snipe, Lob, Seek, Beam, Cleave, Rain]
    respawn: 500ms
  Dummy:
    attributes: {Health: 100}
    respawn: 500ms

abilities:
  Dash: {cooldown: 800ms, target: direction, effects: [{dash: {distance: 6, duration: 300ms}}]}
  Blink: {cooldown: 1s, target: {kind: point, range: 30}, effects: [{dash: {distance: 4}}, {projectile: Bolt}]}
  Charge: {cooldown: 1s, target: {kind: entity, range: 20, team: enemy}, effects: [{dash: {distance: 5, duration: 200ms}}]}
  Shove: {cooldown: 1s, effects: [{knockback: {distance: 3, duration: 200ms}, shape: {sphere: 6}, team: enemy}]}
  Shoot: {target: direction, effects: [{projectile: Bolt}]}
  Snipe: {target: {kind: entity, range: 30, lineOfSight: true, team: enemy}, effects: [{projectile: Bullet}]}
  Lob: {target: {kind: point, range: 30}, effects: [{projectile: Bomb}]}
  Seek: {target: {kind: entity, range: 30, team: enemy}, effects: [{projectile: Seeker}]}
  Beam: {target: direction, effects: [{effect: Hit, shape: {ray: {length: 20, radius: 0.5}}, team: enemy}]}
  Cleave: {target: {kind: entity, range: 12, team: enemy}, effects: [{effect: Hit, shape: {cone: {radius: 9, angle: 40}}, team: enemy}]}
  Rain: {target: {kind: point, range: 15, lineOfSight: true}, effects: [{area: Puddle}]}

effects:
  Hit: {modifiers: [{attribute: Health, add: -5}]}

projectiles:
  Bolt: {speed: 20, radius: 0.3, range: 15, offset: 1, onHit: [Hit]}
  Bullet: {speed: 200, radius: 0.1, range: 30, onHit: [Hit]}
  Bomb: {speed: 15, radius: 0.2, range: 12, onEnd: [{effect: Hit, shape: {sphere: 3}, team: enemy}]}
  Seeker: {speed: 12, radius: 0.2, range: 20, homing: true, onHit: [Hit]}

areas:
  Puddle: {duration: 400ms, period: 200ms, shape: {sphere: 3}, team: enemy, onPulse: [Hit]}

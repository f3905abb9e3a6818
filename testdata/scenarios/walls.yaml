# What the scenarios of walls that change share.
version: 1
players: [Hero]
speedAttribute: Speed
death: {attribute: Health}
attributes: {Health: {min: 0, max: 100}, Speed: {min: 0}}

units:
  Dummy: {attributes: {Health: 100}}
  Hero: {assetId: 1, attributes: {Health: 100, Speed: 5}, abilities: [Ice, Open, Pick, Zap, Shoot, Leap]}
  Door: {wall: {box: [4, 3, 0.5], at: [0, 1.5, 0], require: {none: Open}}}
  Crate: {attributes: {Health: 10}, wall: {box: [4, 2, 1], at: [0, 1, 0]}}
areas:
  IceWall: {duration: 2s, wall: {box: [6, 3, 1], at: [0, 1.5, 0]}}
projectiles:
  Arrow: {speed: 60, range: 20, onHit: [Hit]}
effects:
  Stun: {duration: infinite, grants: Stunned}
  Hit: {modifiers: [{attribute: Health, add: -10}]}
  Opened: {duration: 2s, grants: Open}
  Picked: {duration: 2s, grants: Open, chanceToApply: 0.9999}
abilities:
  Ice: {target: point, require: {none: Stunned}, effects: [{area: IceWall}]}
  Open: {target: {kind: entity, range: 3, lineOfSight: true}, require: {none: Stunned}, effects: [Opened]}
  Pick: {target: entity, effects: [Picked]}
  Zap: {target: {kind: entity, lineOfSight: true}, effects: [Hit]}
  Shoot: {target: direction, effects: [{projectile: Arrow}]}
  Leap: {target: direction, effects: [{dash: {distance: 6, duration: 6 ticks}}]}

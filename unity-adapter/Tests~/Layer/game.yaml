# The game that the Mirror layer's tests play.
version: 1
content: "00000000000000aa"
teams: [Blue, Red]
players: [Hero]
speedAttribute: Speed
death: {attribute: Health, restore: [Health]}

attributes:
  Health: {min: 0, max: 100}
  Mana: {min: 0, max: ManaMax, visible: owner}
  ManaMax: {visible: owner}
  Speed: {min: 0}

units:
  Hero:
    attributes: {Health: 100, Mana: 100, ManaMax: 150, Speed: 5}
    abilities: [Zap, Drain, Guard, Chant, Vow, Dash, Blink, Shove, Throw, Mark, Slay, Spark, Fence]
    wall: {sphere: 1, require: {all: State.Fenced}}
    respawn: 300ms
  Post:
    attributes: {Health: 100}

abilities:
  Zap: {cost: {Mana: 10}, cooldown: 60s, target: entity, effects: [Hurt], cue: Cue.Zap}
  Drain: {target: entity, effects: [Drained]}
  Guard:
    charges: {max: 2, refill: 60s}
    effects: [Guarded, {event: Event.Braced, to: self, magnitude: 7}]
  Chant: {kind: toggle, cost: {Mana: 1}, loopCue: Cue.Chant}
  Vow: {kind: channel, duration: 60s, interruptedBy: [State.Drained]}
  Dash: {target: direction, effects: [{dash: {distance: 4, duration: 500ms}}]}
  Blink: {cost: {Mana: 5}, target: direction, effects: [{dash: {distance: 3}}]}
  Shove: {target: {kind: entities, max: 2, range: 40.5}, effects: [{knockback: {distance: 2, duration: 100ms}}]}
  Throw: {target: direction, effects: [{projectile: Dart}]}
  Mark:
    inputs: {Heat: {min: 1, max: 9}}
    cost: {Mana: caller.Heat}
    target: point
    effects: [{area: Circle}]
  Fence: {target: point, effects: [{area: Fence}, {effect: Fenced, to: self}]}
  Slay: {target: entity, effects: [Slain]}
  Spark: {cooldown: 100ms, target: direction, effects: [{effect: Glow, to: self}, {projectile: Mote}], cue: Cue.Zap}

effects:
  Hurt: {modifiers: [{attribute: Health, add: -30}]}
  Slain: {modifiers: [{attribute: Health, add: -100}]}
  Drained: {duration: infinite, grants: [State.Drained], modifiers: [{attribute: Speed, override: 0}], onApply: [Emptied]}
  Emptied: {modifiers: [{attribute: Mana, add: -100}]}
  Guarded: {duration: 60s, grants: [State.Guarded], stacking: {by: target, limit: 3}, loopCue: Cue.Guard}
  Fenced: {duration: 500ms, grants: [State.Fenced]}
  Glow: {duration: 66ms, grants: [State.Glowing], modifiers: [{attribute: Speed, add: 1}], loopCue: Cue.Guard}

projectiles:
  Dart: {speed: 5, radius: 0.1, lifetime: 1s, onHit: [Hurt], loopCue: Cue.Whistle, endCue: Cue.Splash}
  Mote: {speed: 5, radius: 0.1, lifetime: 66ms, onHit: [Hurt]}
areas:
  Circle: {shape: {sphere: 1}, duration: 60s, period: 30s, onPulse: [Hurt]}
  Fence: {duration: 500ms, wall: {box: [4, 4, 0.5]}}

prefabs:
  Hero:
    assetId: 1
    components: [Mirror.NetworkTransformReliable, GasMirror.AbilitySystemComponentMirror]
sceneObjects:
  Gatepost: {sceneId: 77, unit: Post, at: [5, 0, 0], components: [GasMirror.AbilitySystemComponentMirror]}
starts:
  - {team: Blue, at: [0, 0, 0], yaw: 0}
  - {team: Red, at: [0, 0, 5], yaw: 180}

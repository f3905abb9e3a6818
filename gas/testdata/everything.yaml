# A game that uses every feature, for random play. Changing it changes the pinned checksum.
version: 1
teams: [red, blue]
speedAttribute: Speed
death: {attribute: Health, restore: [Health, Mana]}
walls:
  - {box: [4, 4, 0.5], at: [0, 0, 3], rotation: [0, 30, 0]}
  - {sphere: 1, at: [-4, 0, -4]}
  - {capsule: {radius: 0.5, height: 4}, at: [4, 0, -3]}

attributes:
  Health: {min: 0, max: HealthMax}
  HealthMax: {min: 1}
  Mana: {min: 0, max: 100, visible: owner}
  Speed: {min: 0}
  Power: {min: 0, max: 50}
  Luck: {visible: server}

units:
  Hero:
    attributes: {Health: 100, HealthMax: 100, Mana: 100, Speed: 5, Power: 10, Luck: 0.3}
    abilities: [Strike, Cleave, Bolt, Seek, Pool, Dash, Shove, Drain, Aura, Guard, Raise, Rite, Vigour, Thorns, Burst, Gloat]
    effects: [Regen]
    respawn: 2s
  Crate:
    attributes: {Health: 30}
    tags: Thing
    radius: 1

abilities:
  Strike:
    target: {kind: entities, max: 2, range: 8, lineOfSight: true, team: enemy}
    cooldown: [{duration: 500ms}, {duration: 200ms, tag: Cooldown.Global}]
    tolerance: 20%
    inputs: {Hold: {min: 1, max: 2}}
    effects: [Stab, Poison]
  Cleave:
    target: direction
    cooldown: {duration: 200ms, tag: Cooldown.Global}
    effects:
      - {effect: Blast, shape: {cone: {radius: 5, angle: 100}}, magnitude: [8, 12]}
      - {effect: Chill, shape: {box: {length: 5, width: 2}}}
      - {effect: Stun, shape: {ray: {length: 8, radius: 0.5}}, limit: 1}
  Bolt:
    castTime: 300ms
    tags: Spell
    ownedTags: State.Casting
    interruptedBy: State.Stunned
    cost: {Mana: 10}
    target: direction
    effects: [{projectile: Bolt}, {projectile: Bolt, yaw: 15}]
  Seek: {target: entity, charges: {max: 2, refill: 1s}, effects: [{projectile: Seeker}]}
  Pool: {target: {kind: point, range: 10}, cooldown: 3 - source.Power / 50, effects: [{area: Pool}]}
  Dash: {target: direction, tags: Move, cancels: Spell, cooldown: 1s, effects: [{dash: {distance: 4, duration: 200ms}}]}
  Shove: {cooldown: 1s, effects: [{knockback: {distance: 3, duration: 100ms}, shape: {sphere: 4}}]}
  Drain:
    kind: channel
    tags: Spell
    blocks: Move
    duration: 2s
    target: {kind: entity, range: 10}
    effects: [{effect: Link, tied: true}]
    pulse: {period: 300ms, cost: {Mana: 4}, effects: [Bite]}
    onFinish: [Bomb]
  Aura: {kind: toggle, effects: [Giant], pulse: {period: 500ms, cost: {Mana: 5}}}
  Guard: {cooldown: 3s, require: {none: State.Stunned}, effects: [Ward, Wand, Hurry]}
  Raise: {target: {kind: entity, require: {all: State.Dead}}, effects: [Raise]}
  Rite: {kind: channel, duration: 500ms, pulse: {period: 200ms}, target: entity, custom: Rite}
  Vigour: {kind: passive, effects: [Haste]}
  Glow: {kind: passive, pulse: {period: 300ms, effects: [{effect: Burn, shape: {sphere: 3}}]}}
  Thorns: {trigger: {event: Hurt}, target: entity, cooldown: 300ms, effects: [{effect: Blast, magnitude: event.magnitude / 4}]}
  Burst: {trigger: {tagGained: State.Dead}, whileDead: true, effects: [{effect: Bomb, shape: {sphere: 4}}]}
  Gloat: {trigger: {event: Event.Kill}, effects: [Hurry, {event: Cheer}]}

projectiles:
  Bolt: {speed: 20, radius: 0.3, range: 15, maxHits: 2, onHit: [Stab, Burn], onEnd: [{area: Pool}]}
  Seeker: {speed: 12, lifetime: 2s, homing: {turn: 90, turnGain: 180}, onHit: [Link, Chill]}

areas:
  Pool: {shape: {sphere: 2}, duration: 1s, period: 400ms, onStart: true, onPulse: [Poison]}

effects:
  Stab:
    critical: {chance: source.Luck, multiplier: 2}
    events: Hurt
    modifiers: [{attribute: Health, add: "-random(4, source.Power)"}]
  Blast: {events: Hurt, modifiers: [{attribute: Health, add: -caller.Magnitude}]}
  Bite: {lifesteal: {attribute: Health, share: 50%}, modifiers: [{attribute: Health, add: {calculation: Bite}}]}
  Poison:
    duration: 1s
    period: 400ms
    chanceToApply: 60%
    grants: Debuff.Poison
    stacking: {by: source, limit: 3, expiry: dropOne, period: keep}
    onOverflow: [Stun]
    modifiers: [{attribute: Health, add: -1}]
  Burn:
    duration: 1s
    period: 300ms
    executeOnApply: true
    removeWhen: {all: Debuff.Chill}
    modifiers: [{attribute: Health, add: "-random(1, source.Power / 4)", capture: live}]
  Chill:
    duration: 500ms
    grants: Debuff.Chill
    stacking: {by: target, limit: 3, duration: extend, atLimit: refuse}
    modifiers: [{attribute: Speed, compound: 0.8}]
  Stun: {duration: 300ms, grants: State.Stunned, modifiers: [{attribute: Speed, override: 0}]}
  Link: {duration: 2s, modifiers: [{attribute: Power, addFinal: -source.Speed / 2, capture: live}]}
  Bomb: {duration: 500ms, keepOnDeath: true, onExpire: [{effect: Blast, magnitude: 15}]}
  Giant: {duration: infinite, modifiers: [{attribute: HealthMax, multiply: 1.5}, {attribute: Speed, divide: 1.2}]}
  Ward: {duration: 2s, dispels: Debuff, immunity: {effects: Debuff.Poison}, shield: {attribute: Health, amount: 15}}
  Wand: {duration: 1s, ongoing: {none: State.Stunned}, abilities: [Glow]}
  Hurry: {grants: Hurried, cooldowns: [{tag: Cooldown, reduce: 200ms, reduceShare: 10%}]}
  Raise: {require: {all: State.Dead}, modifiers: [{attribute: Health, add: 40}]}
  Haste: {duration: infinite, ongoing: {none: Debuff}, modifiers: [{attribute: Speed, add: level}]}
  Regen:
    duration: infinite
    period: 500ms
    ongoing: {none: State.Casting}
    afterInhibition: executeAndReset
    modifiers: [{attribute: Mana, add: 6}]

# This game gives every key of the format a value other than its default.
version: 1
name: Café Arena
tickRate: 20
inputBuffer: 110ms
maxRewind: 1s
cooldownTolerance: 10%
seats: 4
players: [Mage, Dummy]
teams: [Red, Blue, Green]
speedAttribute: Speed
death: {attribute: Health, restore: [Health, Mana]}
starts:
  - {at: [1, 0, -2.5], yaw: 90, team: Red}
npcs:
  - {unit: Dummy, at: [0, 0, 5], yaw: 180, team: Blue}
walls:
  - {box: [2, 3, 4], at: [5, 1.5, 0], rotation: [0, 45, 0]}
  - {sphere: 2}
  - {capsule: {radius: 1, height: 3}}
tags: [State.Wet, Event.Scripted]

attributes:
  Health: {min: 0, max: [1000, HealthMax]}
  HealthMax:
  Mana: {min: 0, visible: owner}
  Speed:
  Énergie:
  Luck: {visible: server}

units:
  Mage:
    attributes: {Health: 80, HealthMax: 100, Mana: 50, Speed: 5.5, Luck: 7}
    tags: [Class.Mage]
    abilities: [Fireball, {ability: Beam, level: 2}]
    effects: [Ward]
    radius: 0.4
    respawn: 5s
    assetId: 4000000000
  Dummy: {prefab: Puppet}

content: "00c0ffee00c0ffee"
sendRate: 60
onlineScene: Assets/Scenes/Main Hall.unity
matchPrefab: Match
playerStatePrefab: Seat
prefabs:
  Match: {assetId: 5}
  Seat:
    assetId: 6
    components: [Demo.Score, {type: Demo.Profile, syncMode: owner, syncMethod: hybrid}]
  Puppet:
    assetId: 7
    components:
      - {type: Mirror.NetworkTransformUnreliable, child: true}
      - type: Demo.Mover
        transform: reliable
        syncDirection: serverToClient
        syncPosition: false
        syncRotation: false
        syncScale: true
        compressRotation: false
        positionPrecision: 0.001
        scalePrecision: 0.5
        syncInterval: 125ms
        allowTeleport: true
sceneObjects:
  Door:
    sceneId: 11651590501261382196
    at: [1, 2, 3]
    rotation: [30, 90, 60]
    scale: [2, 1, -0.5]
    unit: Dummy
    team: Green
    components: [Demo.Door]
bandwidth: 8000
replication:
  Door:
    relevance: withOwner
    team: only
    distance: 40
    hysteresis: 1
    lineOfSight: true
    linger: 5s
    updateEvery: 110ms
    priority: 0.5
    movement: false
    properties: false

effects:
  Hit:
    chanceToApply: 1/3
    tags: [Damage.Fire]
    modifiers:
      - {attribute: Health, add: -source.Énergie * 0.1 - caller.Charge}
    critical: {chance: 25%, multiplier: 1.5, cue: Crit}
    lifesteal: {attribute: Mana, share: 0.2}
    cooldowns: [{tag: Cooldown.Fireball, reduce: 1s, reduceShare: 50%}]
    events: [Event.Burned, {event: Event.Hit, to: source}]
  Burn:
    duration: [3s, 4s]
    period: 500ms
    executeOnApply: true
    afterInhibition: executeAndReset
    keepOnDeath: true
    modifiers:
      - {attribute: Health, add: {min: -3, max: -1}, capture: live}
    grants: [State.Burning]
    require: {all: [Class], none: [State.Dead]}
    ongoing: {none: State.Warded}
    removeWhen: {all: State.Wet}
    dispels: [State.Warded]
    stacking: {by: target, limit: 3, duration: extend, period: keep, expiry: dropOne, atLimit: refuse}
    onApply: [Hit]
    onExpire: [Burn]
    onOverflow: [{event: Event.Overheated, magnitude: 2}]
    cue: Ignite
    periodCue: Crackle
    loopCue: Flames
  Ward:
    duration: infinite
    grants: State.Warded
    abilities: [Retort]
    immunity: {effects: [State.Burning], sources: [Class.Mage]}
    shield: {attribute: Health, amount: [10, 20, 30], against: [Damage]}
    modifiers:
      - {attribute: Speed, multiply: 1.5}
      - {attribute: Speed, divide: 2}
      - {attribute: Speed, compound: {calculation: Drag}}
      - {attribute: Speed, addFinal: {value: 3, predict: false}}
      - {attribute: Énergie, override: target.Luck}

abilities:
  Fireball:
    castTime: 1.5s
    tags: [Ability.Spell]
    ownedTags: [State.Casting]
    cancels: [Ability.Channel]
    blocks: [Ability]
    interruptedBy: [State.Wet]
    require: {none: [State.Burning]}
    whileDead: true
    serverOnly: true
    predict: false
    cancellable: false
    cost: [{Mana: 10}, {Mana: 2 * level}]
    cooldown: [{duration: 2s}, {duration: 0.5s, tag: Cooldown.Global}]
    tolerance: 2 ticks
    target: {kind: entities, range: 20, lineOfSight: true, team: [ally, enemy], require: {none: State.Wet}, max: 3}
    inputs:
      Charge: {min: 0, max: 2}
    effects:
      - {projectile: Bolt, yaw: -15, level: 3, values: {Charge: caller.Charge * 2}}
      - {knockback: {distance: -2, duration: 200ms}, team: enemy, require: {all: Class}}
    custom: Ricochet
    cue: Cast
    loopCue: Glow
  Beam:
    kind: channel
    tags: Ability.Channel
    duration: source.Speed / 2
    charges: {max: 2, refill: 1m}
    target: point
    pulse:
      period: 9 ticks
      onStart: true
      cost: {Mana: 1}
      effects:
        - {effect: Hit, shape: {ray: {length: 10, radius: 0.5}}, at: aim, limit: 2, throughWalls: true}
    effects:
      - {effect: Ward, to: self, tied: true}
      - {dash: {distance: 4}}
    onFinish:
      - {area: Storm}
      - {effect: Hit, shape: {cone: {radius: 5, angle: 60}}}
      - {effect: Hit, shape: {box: {length: 6, width: 2, height: 1}}}
  Aura:
    kind: toggle
    cooldown: [2s, 1s]
    effects: [Ward, Hit]
  Retort:
    trigger: {event: Event.Hit}
  Steam:
    trigger: {tagGained: State.Wet}
  Dry:
    trigger: {tagLost: State.Wet}

projectiles:
  Bolt:
    speed: 30
    radius: 0.25
    offset: 1
    range: 20
    maxHits: 2
    team: any
    require: {none: State.Warded}
    throughWalls: true
    onHit: [Burn]
    onEnd: [{area: Storm}]
    loopCue: Trail
    hitCue: Spark
    endCue: Fizzle
  Seeker: {speed: 15, lifetime: 30s, homing: {turn: 10, turnGain: 80}}

areas:
  Storm:
    shape: {sphere: 3}
    duration: 4s
    period: 1s
    onStart: true
    team: [self, enemy]
    require: {none: State.Warded}
    throughWalls: true
    onPulse: [Hit]
    onEnd: [{event: Event.Calm, to: self}]
    loopCue: Clouds
    hitCue: Zap
    endCue: Clear

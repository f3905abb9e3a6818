package ruleset

// Samples for TestEveryKeyIsCompiled.

const matchKeys = `
version: 1
teams: [Red, Blue]
players: [Hero]
death: {attribute: Health}
attributes: {Health: , Gold: }
units:
  Hero: {assetId: 1, tags: Hero, attributes: {Health: 1, Gold: 0}}
  Flag: {tags: Flag}
abilities:
  Idle: {kind: passive}
  Cheer: {kind: passive}
match:
  players: 2
  ready: true
  readyTime: 9s
  countdown: 1s
  time: 1m
  timeUp: lose
  rounds: 2
  pause: 3s
  attributes: {Wave: 1}
  abilities: [Idle]
  team: {attributes: {Points: 0}, abilities: [Cheer]}
  score: Points
  win: team.Points > 3
  lose: allies("Hero") == 0
  objectives:
    Reach: {text: Go there, target: Flag, reach: 2}
    Earn: {done: team.Points > 1}
  respawn: 2s
  keep: [Gold]
  lateJoin: refuse
  after: close
`

const brainKeys = `
version: 1
speedAttribute: Speed
death: {attribute: Health}
attributes: {Health: , Speed: }
units:
  Imp: {brain: Busy, movement: server, tags: Imp, attributes: {Health: 1, Speed: 1}, abilities: [Shoot]}
abilities:
  Shoot: {hold: 1s, target: entity}
npcs: [{unit: Imp, patrol: [[1, 0, 1], [2, 0, 2]]}]
brains:
  Busy:
    notice: {range: 5, sight: false, when: target.Health > 0}
    callAllies: 4
    leash: 9
    forget: 2s
    rules:
      - {cast: Shoot, on: ally, within: 3, hold: 500ms, when: source.Health > 1}
      - {rules: [{flee: 3}], when: source.Health < 1}
      - {stand: true, when: source.Health > 5}
      - keepAway: 2
      - chase: 4
      - follow: 2
      - goTo: Imp
      - {patrol: [[0, 0, 0], [5, 0, 0]], wait: 1s, once: true}
      - wander: 3
`

const objectKeys = `
version: 1
units:
  Lever: {tags: Stuck, use: {team: ally, require: {none: Stuck}, effects: [Taunted]}}
effects:
  Taunted: {duration: 1s, taunt: true, absorbs: Shot}
  Vanished: {duration: 1s, stealth: true, reflects: Shot}
  Seen: {duration: 1s, reveal: true}
abilities:
  Use: {target: {kind: entity, usable: true}}
  Zap: {target: entity, effects: [{effect: Seen, chain: {hops: 2, range: 3}}]}
  Charge:
    effects:
      - dash: {distance: 3, onContact: [Seen], stopOnContact: true, radius: 2, team: ally, require: {none: Stuck}, onEnd: [Seen]}
  Tidy: {effects: [{remove: Trap, keep: 1}, {detonate: Trap}, {reflect: Shot}, {remember: Here}, {returnTo: Here}]}
projectiles:
  Bolt: {speed: 9, range: 9, tags: Shot, chain: {hops: 1, range: 2}}
areas:
  Snare: {shape: {sphere: 1}, duration: 1s, tags: Trap, onEnter: [Seen], onLeave: [Seen], maxHits: 1, absorbs: Shot}
  Mirror: {shape: {sphere: 1}, duration: 1s, reflects: Shot}
`

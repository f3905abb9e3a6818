# A bow whose damage, range and speed grow with the time held.
version: 1
players: [Hero]
attributes: {Health: {min: 0}, Mana: {min: 0, visible: owner}}
units:
  Dummy: {attributes: {Health: 100}}
  Hero: {assetId: 1, attributes: {Health: 100, Mana: 50}, abilities: [Bow, Roll]}
abilities:
  Bow:
    hold: {max: 1s, min: 200ms}
    recovery: 300ms
    blocks: Move
    target: direction
    cost: {Mana: 10}
    effects: [{projectile: Arrow}]
  Roll: {tags: Move, cue: Tumble}
projectiles:
  Arrow: {speed: 20 + 40 * held, range: 4 + 16 * held, onHit: [Pierce]}
effects:
  Pierce: {modifiers: [{attribute: Health, add: -10 - 40 * held}]}

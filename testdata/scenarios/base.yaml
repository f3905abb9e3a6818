# What the scenarios share. Each adds its own Hero, abilities and effects.
version: 1
players: [Hero]
speedAttribute: Speed
death: {attribute: Health}

attributes:
  Health: {min: 0, max: 100}
  Mana: {min: 0, max: 100, visible: owner}
  Stamina: {min: 0, max: 100}
  Speed: {min: 0, max: 1000}
  Luck: {visible: server}

units:
  Dummy: {attributes: {Health: 100}}

effects:
  Stun: {duration: infinite, grants: Stunned}
  Hit: {modifiers: [{attribute: Health, add: -10}]}
  Gift: {modifiers: [{attribute: Mana, add: 5}]}

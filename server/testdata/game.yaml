version: 1
tickRate: 20
seats: 3
players: [Mage, Knight]
teams: [Red, Blue]
starts:
  - {team: Red, at: [1, 0, -5], yaw: 90}
  - {team: Red, at: [2, 0, -5]}
  - {team: Blue, at: [1, 0, 5], yaw: 180}
npcs:
  - {unit: Dummy}
  - {unit: Spirit}

attributes:
  Health: {}
  Mana: {visible: owner}

units:
  Mage: {assetId: 11, attributes: {Health: 1000, Mana: 1000}, abilities: [Zap, Rite]}
  Knight: {assetId: 12, attributes: {Health: 2000}}
  Dummy: {assetId: 13, attributes: {Health: 1000}}
  # With no prefab, only our own messages tell of it.
  Spirit: {attributes: {Health: 1}}

abilities:
  Zap: {target: entity, cost: {Mana: 1}, effects: [Hurt]}
  Rite: {custom: Rite, effects: [Omen]}

effects:
  Hurt: {modifiers: [{attribute: Health, add: -10}]}
  Omen: {modifiers: [{attribute: Health, add: {calculation: Omen}}]}

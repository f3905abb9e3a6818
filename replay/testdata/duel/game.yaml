# Numbers that are easy to add up. A tick is a tenth of a second.
version: 1
name: Duel
tickRate: 10
players: [Mage]
death: {attribute: Health}
prefabs:
  Mage: {assetId: 1, components: [GasMirror.AbilitySystemComponentMirror]}

attributes:
  Health: {min: 0, max: 100}
  Mana: {min: 0}

units:
  Mage:
    attributes: {Health: 100, Mana: 50}
    abilities: [Bolt, Curse, Drain, Ward, Trance]

abilities:
  Bolt:
    cost: {Mana: 10}
    cooldown: 1s
    target: {kind: entity, range: 20}
    effects: [{projectile: Spark}]
  Curse:
    target: {kind: entity, range: 20}
    effects: [Rot]
  Drain:
    target: {kind: entity, range: 2}
    effects: [Sap]
  Ward:
    effects: [Warded]
  Trance:
    kind: toggle

projectiles:
  Spark: {speed: 10, radius: 0.1, lifetime: 2s, onHit: [Shock]}

effects:
  Shock:
    modifiers: [{attribute: Health, add: -20}]
  Rot:
    duration: 30s
    period: 10s
    modifiers: [{attribute: Health, add: -2.5}]
  # Events report only the first modifier, and lifesteal takes its share of that.
  Sap:
    modifiers: [{attribute: Mana, add: -1}, {attribute: Health, add: -8}]
    lifesteal: {attribute: Health, share: 0.5}
  Warded:
    duration: 2s
    shield: {attribute: Health, amount: 5}

version: 1
attributes:
  Health: {max: 1000}
  Mana: {visible: owner}
  Luck: {visible: server}

units:
  Hero:
    attributes: {Health: 100, Mana: 0, Luck: 0}
    abilities: [Meditate, Gamble, Zap]
    effects: [Regen]

abilities:
  # All that these two do hangs on the seed, and is hidden from others or from all.
  Meditate:
    cooldown: 1 + source.Mana / 1000
    effects: [Sip, Flow, {effect: Focus, magnitude: "random(1, 1000)"}]
  Gamble:
    effects: [Draw, Streak, {effect: Charm, magnitude: source.Luck}]
  Zap: {target: entity, cost: {Mana: 1}, effects: [Hurt]}

effects:
  Regen: {duration: infinite, period: 200ms, modifiers: [{attribute: Health, add: 1}, {attribute: Mana, add: 1}]}
  Hurt: {modifiers: [{attribute: Health, add: -10}]}

  Sip: {events: Sipped, modifiers: [{attribute: Mana, add: "random(1, 1000)"}]}
  Flow: {duration: 1s, period: 200ms, modifiers: [{attribute: Mana, add: "random(1, 1000)", capture: live}]}
  Focus: {duration: 1s, shield: {attribute: Mana, amount: caller.Magnitude}, modifiers: [{attribute: Mana, add: caller.Magnitude, capture: live}]}

  Draw: {events: Drew, modifiers: [{attribute: Luck, add: "random(1, 1000)"}]}
  Streak: {duration: 1s, period: 200ms, modifiers: [{attribute: Luck, add: "random(1, 1000)", capture: live}]}
  Charm: {duration: 1s, modifiers: [{attribute: Luck, add: caller.Magnitude}]}

# yaml-language-server: $schema=../../docs/game.schema.json
# The gate, the lever and its door, and loot.

units:
  # It keeps the party in the lobby until the match starts.
  Gate:
    wall: &door {box: [4, 5, 0.5], at: [0, 2.5, 0], require: {none: [State.Open]}}
    abilities: [OpenAtStart]

  Door:
    tags: [Door]
    wall: *door

  Lever:
    tags: [Thing.Lever]
    use:
      require: {none: [State.Pulled]}
      effects:
        - Pulled
        - {effect: Opened, to: everyone, require: {all: [Door]}}

  Potion:
    radius: 0.3
    tags: [Thing.Loot]
    use:
      effects:
        - {effect: Heal, to: self, magnitude: 60}
        - despawn: true

  Coins:
    radius: 0.3
    tags: [Thing.Loot]
    attributes: {Gold: 10}
    use:
      effects:
        - {effect: Riches, to: self, magnitude: aim.Gold}
        - despawn: true

abilities:
  OpenAtStart:
    trigger: {event: Event.Match.Started}
    effects: [Opened]

effects:
  Pulled: {duration: infinite, grants: [State.Pulled], cue: Cue.Lever}
  Opened: {duration: infinite, grants: [State.Open], cue: Cue.Door}
  Riches:
    modifiers:
      - {attribute: Gold, add: caller.Magnitude}
    cue: Cue.Coins

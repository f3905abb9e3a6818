# yaml-language-server: $schema=../../../docs/game.schema.json
# The Reaver drags enemies close and feeds on them: stacks, lifesteal and triggers.

units:
  Reaver:
    movement: server
    radius: 0.7
    tags: [Unit.Hero]
    attributes: {Health: 220, HealthMax: 220, Mana: 100, Power: 20, Armor: 10, MoveSpeed: 6}
    abilities: [Cleave, Hook, Frenzy, Bloodlust]
    effects: [Regeneration]
    respawn: 3s

abilities:
  # A long swing at all that stands in front of him.
  Cleave:
    require: {none: [Debuff.Stunned]}
    cooldown: 700ms
    target: direction
    effects:
      - {effect: Gash, shape: {box: {length: 7, width: 4, height: 3}}}
    cue: Cue.Reaver.Cleave

  # Pulls in and stuns the first hero on a line. Once begun, he can neither move nor call it off.
  Hook:
    castTime: 200ms
    moveSpeed: 0
    cancellable: false
    interruptedBy: [Debuff.Stunned]
    cost: {Mana: 20}
    cooldown: 4s
    target: direction
    effects:
      # The stun comes first, while its victim is still where the line found it.
      - {effect: Stun, shape: &line {ray: {length: 14, radius: 0.6}}, limit: 1, require: {all: [Unit.Hero]}}
      - {knockback: {distance: -7, duration: 300ms}, shape: *line, limit: 1, require: {all: [Unit.Hero]}}
    cue: Cue.Reaver.Hook

  # Stronger while it is on. It goes off by itself when the Mana runs out.
  Frenzy:
    kind: toggle
    ownedTags: [State.Frenzied]
    cooldown: 2s
    effects: [Fury]
    pulse:
      period: 500ms
      cost: {Mana: 14}
    loopCue: Cue.Reaver.Frenzy

  # A passive whose effect lends him the three triggered abilities below.
  Bloodlust:
    kind: passive
    effects: [Thirst]

  # A kill heals him and takes time off Hook.
  Feast:
    trigger: {event: Event.Kill}
    effects: [Gorged]

  # Gash tells him of each cut that he makes.
  TasteBlood:
    trigger: {event: Event.DrewBlood}
    effects: [Momentum]

  # When Frenzy ends, for whatever reason, he staggers back.
  Exhaustion:
    trigger: {tagLost: State.Frenzied}
    effects:
      - Slow
      - {dash: {distance: 1, duration: 200ms}, yaw: 180}

effects:
  Gash:
    tags: [Damage.Physical]
    modifiers:
      - {attribute: Health, add: -(10 + source.Power) * 100 / (100 + target.Armor)}
    lifesteal: {attribute: Health, share: 'source.has("State.Frenzied") ? 0.4 : 0.2'}
    # Both events carry the damage as their magnitude.
    events:
      - {event: Event.Wounded, to: target}
      - {event: Event.DrewBlood, to: source}
    onApply: [Bleed]
    cue: Cue.Hit.Physical

  # All Reavers add to one stack. A cut that would be the third ruptures it.
  Bleed:
    tags: [Damage.Physical]
    duration: 3s
    period: 1s
    executeOnApply: true
    grants: [Debuff.Bleeding]
    require: {all: [Unit.Hero]}
    stacking: {by: target, limit: 2, duration: refresh, period: reset, expiry: clear, atLimit: accept}
    modifiers:
      # Live: a wound that is already open bleeds faster when he turns Frenzy on.
      - {attribute: Health, add: -source.Power / 10, capture: live}
    onOverflow: [Rupture]
    loopCue: Cue.Bleeding

  Rupture:
    tags: [Damage.Physical]
    dispels: [Debuff.Bleeding]
    modifiers:
      - {attribute: Health, add: -target.HealthMax / 10}
    cue: Cue.Reaver.Rupture

  # Power is 20 * 1.5 + 5: `addFinal` comes after the scaling. While he is
  # silenced he still pays for Frenzy, but gains nothing.
  Fury:
    duration: infinite
    ongoing: {none: [Debuff.Silenced]}
    modifiers:
      - {attribute: Power, multiply: 1.5}
      - {attribute: Power, addFinal: 5}

  Thirst:
    duration: infinite
    abilities: [{ability: Feast, level: 2}, TasteBlood, Exhaustion]

  Gorged:
    modifiers:
      - {attribute: Health, add: [30, 45, 60]}
    cooldowns:
      - {tag: Cooldown.Hook, reduce: 2s}
    # A trophy for each kill.
    onApply: [Trophy]

  # With `restart` the stacks outlast their time, and `keepOnDeath` their owner.
  Trophy:
    duration: 10s
    keepOnDeath: true
    stacking: {by: target, limit: 5, expiry: restart}
    modifiers:
      - {attribute: Power, add: 1}

  # More cuts make him faster, but not for longer.
  Momentum:
    duration: 3s
    stacking: {by: target, limit: 4, duration: keep}
    modifiers:
      - {attribute: MoveSpeed, multiply: 1.05}

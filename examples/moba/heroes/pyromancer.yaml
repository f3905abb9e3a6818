# yaml-language-server: $schema=../../../docs/game.schema.json
# The Pyromancer lives by chance. Her client predicts costs, cooldowns and
# flights, and learns each roll from the server.

units:
  Pyromancer:
    movement: server
    tags: [Unit.Hero]
    attributes: {Health: 180, HealthMax: 180, Mana: 100, Power: 24, Armor: 0, MoveSpeed: 5, Luck: 0.25}
    # A list such as [20, 28, 36] has one entry for each level.
    abilities: [{ability: Fireball, level: 2}, Meteor, DragonBreath, Blink]
    effects: [Regeneration]
    respawn: 3s

abilities:
  # Fireball and Meteor share Cooldown.Fire, so neither can follow at once on the other.
  Fireball:
    tags: [Ability.Spell]
    require: {none: [Debuff.Stunned, Debuff.Silenced]}
    cost: {Mana: [10, 12, 14]}
    cooldown:
      - {duration: [1.4s, 1.2s, 1s]}
      - {duration: 500ms, tag: Cooldown.Fire}
    target: direction
    effects:
      - {projectile: Flame}
    cue: Cue.Pyromancer.Throw

  # The client says how much Heat to put in. More costs more and hits harder. She must stand still.
  Meteor:
    tags: [Ability.Spell]
    castTime: 700ms
    cancelOnMove: true
    interruptedBy: [Debuff.Stunned, Debuff.Silenced]
    inputs:
      Heat: {min: 1, max: 3}
    cost: {Mana: 10 + 10 * caller.Heat}
    cooldown:
      - {duration: 4s}
      - {duration: 500ms, tag: Cooldown.Fire}
    target: {kind: point, range: 16, lineOfSight: true}
    effects:
      - {effect: MagicDamage, shape: {sphere: 3}, at: aim, magnitude: 25 + 15 * caller.Heat}
      - {knockback: {distance: 2.5, duration: 200ms}, shape: {sphere: 3}, at: aim}
      - {area: Embers}
    loopCue: Cue.Pyromancer.Summon

  # A cone of fire that leaves room for no other spell. Held to the end, it stuns.
  DragonBreath:
    kind: channel
    duration: 1.2s
    tags: [Ability.Channel]
    blocks: [Ability.Spell]
    interruptedBy: [Debuff.Stunned, Debuff.Silenced]
    cooldown: 5s
    target: direction
    effects:
      # Tied: she is slow for just as long as she breathes.
      - {effect: Braced, to: self, tied: true}
    pulse:
      period: 300ms
      onStart: true
      cost: {Mana: 4}
      effects:
        - {effect: MagicDamage, shape: &breath {cone: {radius: 9, angle: 60}}, magnitude: 8}
        - {effect: Burn, shape: *breath}
    onFinish:
      - {effect: Stun, shape: *breath}
    loopCue: Cue.Pyromancer.Breath

  # A dash that takes no time. It ends DragonBreath and brings Meteor back sooner.
  Blink:
    cancels: [Ability.Channel]
    require: {none: [Debuff.Stunned]}
    cost: {Mana: 10}
    cooldown: 5s
    target: {kind: point, range: 20}
    effects:
      - {dash: {distance: 5}}
      - {effect: Rekindle, to: self}
    cue: Cue.Pyromancer.Blink

projectiles:
  Flame:
    speed: 18
    radius: 0.5
    range: 18
    onHit: [Scorch, Burn]
    # Wherever it ends, the splash slows.
    onEnd:
      - {effect: Slow, shape: {sphere: 2}}
    loopCue: Cue.Pyromancer.Flame
    hitCue: Cue.Pyromancer.Sear
    endCue: Cue.Pyromancer.Splash

areas:
  # The crater sets heroes alight, even behind cover, and then bursts.
  Embers:
    shape: {sphere: 3}
    duration: 2s
    period: 1s
    team: enemy
    require: {none: [Unit.Structure]}
    throughWalls: true
    onPulse:
      - {effect: Burn, level: 3}
    onEnd:
      - {effect: MagicDamage, shape: {sphere: 3}, throughWalls: true, magnitude: 15}
    loopCue: Cue.Pyromancer.Embers
    hitCue: Cue.Pyromancer.Sear
    endCue: Cue.Pyromancer.Burst

effects:
  Scorch:
    tags: [Damage.Magic]
    modifiers:
      - {attribute: Health, add: {min: -40, max: -25}}
    critical: {chance: source.Luck, multiplier: 2, cue: Cue.Critical}
    cue: Cue.Hit.Magic

  # Each Pyromancer has her own stack. New fuel does not put off the next tick
  # of damage, and the fire dies down one stack at a time.
  Burn:
    tags: [Damage.Magic]
    chanceToApply: 50%
    duration: 2s
    period: 500ms
    grants: [Debuff.Burning]
    # The Oracle's Blessing puts it out.
    removeWhen: {all: [Buff.Blessed]}
    stacking: {by: source, limit: 3, period: keep, expiry: dropOne}
    modifiers:
      - {attribute: Health, add: [-2, -3, -4]}
    periodCue: Cue.Sizzle
    loopCue: Cue.Burning

  Braced:
    duration: infinite
    modifiers:
      - {attribute: MoveSpeed, divide: 2}

  Rekindle:
    cooldowns:
      - {tag: Cooldown.Meteor, reduceShare: 50%}

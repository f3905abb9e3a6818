# yaml-language-server: $schema=../../../docs/game.schema.json
# The Oracle protects her team and curses the other: filters, dispels,
# immunities and effects that wait on tags.

units:
  Oracle:
    movement: server
    tags: [Unit.Hero]
    attributes: {Health: 180, HealthMax: 180, Mana: 100, Power: 18, Armor: 0, MoveSpeed: 5}
    abilities: [Wisps, Blessing, Doom, Miracle]
    effects: [Regeneration, Foresight]
    respawn: 3s

abilities:
  # One homing wisp for each of up to three enemies.
  Wisps:
    require: {none: [Debuff.Stunned, Debuff.Silenced]}
    cost: {Mana: 15}
    cooldown: 1.5s
    target: {kind: entities, max: 3, range: 16, team: enemy}
    effects:
      - {projectile: Wisp}
    cue: Cue.Oracle.Wisps

  # Cleanses, shields and heals a hero of her team. She may use it while stunned.
  Blessing:
    cost: {Mana: 20}
    cooldown: 4s
    target: {kind: entity, range: 14, team: [self, ally], require: {all: [Unit.Hero]}}
    effects:
      - Blessed
      - Ward
      - {effect: Renewal, values: {Healing: source.Power / 4}}

  # Silences an enemy in sight, and hurts it when the time runs out.
  Doom:
    require: {none: [Debuff.Stunned, Debuff.Silenced]}
    cost: {Mana: 20}
    cooldown: 4s
    target: {kind: entity, range: 14, lineOfSight: true, team: enemy, require: {none: [Unit.Structure]}}
    effects: [Doomed, Wither]

  # Raises the nearest fallen ally where it lies, even from her own grave. A
  # wrong guess would look bad, so her client waits for the server.
  Miracle:
    whileDead: true
    predict: false
    cost: {Mana: 30}
    cooldown: 10s
    target: self
    effects:
      - {effect: Revive, shape: {sphere: 12}, limit: 1, team: ally, require: {all: [Unit.Hero, State.Dead]}}
    cue: Cue.Oracle.Miracle

  # Foresight lends her this: a stun throws back everyone around her, friend or foe.
  Rebuke:
    trigger: {tagGained: Debuff.Stunned}
    cooldown: 5s
    effects:
      - {knockback: {distance: 3, duration: 200ms}, shape: {sphere: 4}, team: [ally, enemy], require: {all: [Unit.Hero]}}
    cue: Cue.Oracle.Rebuke

projectiles:
  # It turns ever more sharply, so it cannot circle its target for long.
  Wisp:
    speed: 12
    radius: 0.3
    lifetime: 3s
    homing: {turn: 180, turnGain: 360}
    team: enemy
    require: {none: [Buff.Blessed]}
    onHit:
      - {effect: MagicDamage, magnitude: 6 + source.Power}
    loopCue: Cue.Oracle.Wisp

effects:
  Foresight:
    duration: infinite
    abilities: [Rebuke]

  # Removes every debuff, and keeps off new ones and all that turrets do.
  Blessed:
    duration: 1.5s
    grants: [Buff.Blessed]
    dispels: [Debuff]
    immunity: {effects: [Debuff], sources: [Unit.Structure]}
    cue: Cue.Oracle.Blessing

  Ward:
    duration: 3s
    shield: {attribute: Health, amount: 25, against: [Damage.Magic]}
    loopCue: Cue.Shield

  # It pauses while its carrier bleeds, and heals at once when that stops. A
  # second Blessing adds its time to what is left.
  Renewal:
    duration: 5s
    period: 1s
    ongoing: {none: [Debuff.Bleeding]}
    afterInhibition: executeAndReset
    stacking: {by: target, limit: 1, duration: extend}
    modifiers:
      - {attribute: Health, add: caller.Healing}
    periodCue: Cue.Heal

  # `onExpire` does not run on a dispel, so a Blessing in time saves the victim.
  Doomed:
    duration: 1.5s
    grants: [Debuff.Silenced]
    onExpire: [Reckoning]
    loopCue: Cue.Oracle.Doom

  # Clients are not sent this formula, so nobody can read it from their files.
  Reckoning:
    tags: [Damage.Magic]
    modifiers:
      - attribute: Health
        add: {value: -(20 + (target.HealthMax - target.Health) / 10), predict: false}
    cue: Cue.Hit.Magic

  # It drains Mana, but not from the stunned: their second starts over when they wake.
  Wither:
    tags: [Debuff.Curse]
    duration: 3s
    period: 1s
    ongoing: {none: [Debuff.Stunned]}
    afterInhibition: reset
    modifiers:
      - {attribute: Mana, add: -5}

  Revive:
    require: {all: [State.Dead]}
    modifiers:
      - {attribute: Health, override: target.HealthMax / 2}
    cue: Cue.Oracle.Revive

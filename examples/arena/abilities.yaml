# yaml-language-server: $schema=../../docs/game.schema.json
abilities:
  Firebolt:
    cost: {Mana: 10}
    cooldown: 400ms
    require: {none: [State.Stunned]}
    target: {kind: entity, team: enemy}
    effects: [FireDamage, Burn]
    cue: Cue.Firebolt

  # Nobody starts with this one: the server grants it.
  Stun:
    cost: {Mana: 30}
    cooldown: 8s
    require: {none: [State.Stunned]}
    target: {kind: entity, team: enemy}
    effects: [Stunned]

effects:
  FireDamage:
    modifiers:
      - {attribute: Health, add: -(source.Power * 1.5 + 10)}
    cue: Cue.Impact

  Burn:
    chanceToApply: 1/3
    duration: 3s
    period: 1s
    modifiers:
      - {attribute: Health, add: -5}
    grants: [State.Burning]
    loopCue: Cue.Burning

  Stunned:
    duration: 1.5s
    modifiers:
      - {attribute: MoveSpeed, override: 0}
    grants: [State.Stunned]
    loopCue: Cue.Stars

  # About what two Firebolts a second take, so that a fight goes on.
  Recovery:
    duration: infinite
    period: 1s
    modifiers:
      - {attribute: Health, add: 54}
      - {attribute: Mana, add: 22}

# The numbers of GASify's example game, restated in gasmirror's format.
#
# Left out, because they do not work in the original:
#   - the ability MyAbility1, whose one effect is a broken reference;
#   - the effect AttackSpeed, whose calculation is not in the free edition.
version: 1
name: Classic
tickRate: 30
players: [Player]
speedAttribute: MovementSpeed

# These places are ours. The original has no rule for death, so neither has this game.
starts:
  - {at: [0, 0, 0]}
npcs:
  - {unit: NPC, at: [0, 0, 5], yaw: 180}

attributes:
  Health: {min: 0, max: [1000, HealthMax]}
  Mana: {min: 0, max: [1000, ManaMax]}
  HealthPotion:
  HealthMax:
  ManaMax:
  MovementSpeed:
  CriticalChance:
  CriticalBonus:
  DamageMin:
  DamageMax:
  # No unit has these two.
  Armor:
  AttackSpeed:

units:
  Player:
    assetId: 1001
    attributes: &starting
      Health: 80
      Mana: 20
      HealthPotion: 5
      HealthMax: 100
      ManaMax: 100
      MovementSpeed: 5
      CriticalChance: 10
      CriticalBonus: 1.5
      # The original has these two the wrong way round. Nothing reads them.
      DamageMin: 20
      DamageMax: 10
    # In the order of the original's slots. The other abilities have to be granted.
    abilities: [ProjectileAbility, TargetedProjectileAbility, Potion, Damage, Fire, Ice, Jump]
  NPC:
    assetId: 1002
    attributes: *starting

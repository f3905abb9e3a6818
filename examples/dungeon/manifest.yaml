# yaml-language-server: $schema=../../docs/game.schema.json
# What a Unity project would hold. Each unit uses the prefab of its own name.

prefabs:
  Knight:
    assetId: 3001
    components: &entity
      - {type: Mirror.NetworkTransformReliable, syncDirection: serverToClient}
      - GasMirror.AbilitySystemComponentMirror
  Ranger: {assetId: 3002, components: *entity}
  Cleric: {assetId: 3003, components: *entity}
  Rogue: {assetId: 3004, components: *entity}
  Wolf: {assetId: 3005, components: *entity}
  Imp: {assetId: 3006, components: *entity}
  Spitter: {assetId: 3007, components: *entity}
  Shaman: {assetId: 3008, components: *entity}
  Rift: {assetId: 3009, components: *entity}
  HollowKing: {assetId: 3010, components: *entity}
  Gate: {assetId: 3011, components: *entity}
  Door: {assetId: 3012, components: *entity}
  Lever: {assetId: 3013, components: *entity}
  Potion: {assetId: 3014, components: *entity}
  Coins: {assetId: 3015, components: *entity}

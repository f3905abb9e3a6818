# yaml-language-server: $schema=../../docs/game.schema.json
# What the Unity project holds. Each unit uses the prefab of its own name.
# Only plain Mirror clients follow a hero by its transform.

prefabs:
  Warden:
    assetId: 2001
    components: &hero
      - {type: Mirror.NetworkTransformReliable, syncDirection: serverToClient}
      - GasMirror.AbilitySystemComponentMirror
  Pyromancer: {assetId: 2002, components: *hero}
  Reaver: {assetId: 2003, components: *hero}
  Oracle:
    assetId: 2004
    components:
      - {type: Mirror.NetworkTransformUnreliable, syncDirection: serverToClient}
      - GasMirror.AbilitySystemComponentMirror

  Turret:
    assetId: 2005
    components: &npc
      - {type: Mirror.NetworkTransformReliable, syncDirection: serverToClient}
      - GasMirror.AbilitySystemComponentMirror
  Dummy: {assetId: 2006, components: *npc}
  Minion: {assetId: 2007, components: *npc}

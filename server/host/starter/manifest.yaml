# yaml-language-server: $schema=game.schema.json
#
# What the Unity project looks like to the server. The Unity package's exporter
# replaces this file: name your player's prefab Player, and export.

prefabs:
  Player:
    assetId: 1001
    components:
      - Mirror.NetworkTransformReliable
      - GasMirror.AbilitySystemComponentMirror

# Where players enter, in turn. The axes are Unity's; yaw is degrees clockwise from +z.
starts:
  - {at: [0, 0, -6], yaw: 0}
  - {at: [0, 0, 6], yaw: 180}
  - {at: [-6, 0, 0], yaw: 90}
  - {at: [6, 0, 0], yaw: 270}

# yaml-language-server: $schema=../../docs/game.schema.json
# What the Unity project looks like to the server.
prefabs:
  Mage:
    assetId: 1001
    components:
      - Mirror.NetworkTransformReliable
      - GasMirror.AbilitySystemComponentMirror

starts:
  - {at: [0, 0, -8], yaw: 0}
  - {at: [0, 0, 8], yaw: 180}
  - {at: [-7.6, 0, -2.5], yaw: 72}
  - {at: [7.6, 0, 2.5], yaw: 252}
  - {at: [-4.7, 0, 6.5], yaw: 144}
  - {at: [4.7, 0, -6.5], yaw: 324}
  - {at: [4.7, 0, 6.5], yaw: 216}
  - {at: [-4.7, 0, -6.5], yaw: 36}
  - {at: [7.6, 0, -2.5], yaw: 288}
  - {at: [-7.6, 0, 2.5], yaw: 108}

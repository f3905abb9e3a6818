# The game in which the files beside this one were recorded. server/recorded_test.go describes them.
version: 1
tickRate: 20
players: [Mage, Knight, Keeper, Scout]
speedAttribute: Speed
attributes: {Speed: {}}
units:
  Mage: {attributes: {Speed: 5}}
  Knight: {attributes: {Speed: 5}}
  Keeper: {attributes: {Speed: 5}}
  Scout: {attributes: {Speed: 5}}
  Dummy: {}

prefabs:
  Mage: {assetId: 11, components: [&walks {type: Mirror.NetworkTransformReliable, syncInterval: 50ms, allowTeleport: true}, &animated {
    type: Mirror.NetworkAnimator,
    syncDirection: clientToServer,
    parameters: [{name: Speed, type: float}, {name: Mood, type: int}, {name: Waving, type: bool}, {name: Attack, type: trigger}, {name: Die, type: trigger}],
    layers: [{name: Base Layer, states: [Idle, Run, Swing, Dead, Sit]}, {name: Arms, weight: 0, states: [Down, Wave]}]}]}
  Knight: {assetId: 12, components: [{type: Mirror.NetworkTransformUnreliable, syncInterval: 50ms}, *animated]}
  Keeper: {assetId: 13, components: [*walks, *animated]}
  Scout: {assetId: 14, components: [*walks]}

onlineScene: Assets/Town.unity
scenes:
  Town:
    path: Assets/Town.unity
    starts: [{at: [10, 0, 10]}, {at: [15, 0, 10]}, {at: [20, 0, 10]}]
    sceneObjects: {Post: {sceneId: 101, unit: Dummy}}
  Cave:
    path: Assets/Cave.unity
    starts: [{at: [40, 0, 10]}, {at: [45, 0, 10]}, {at: [50, 0, 10]}]
    sceneObjects: {Troll: {sceneId: 201, unit: Dummy}}
  Annex:
    path: Assets/Annex.unity
    sceneObjects: {Guard: {sceneId: 301, unit: Dummy}}

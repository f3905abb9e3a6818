version: 1
tickRate: 20
players: [Player]
attributes: {Health: {}}
units: {Player: {attributes: {Health: 1}}}
prefabs:
  Player:
    assetId: 3237998081
    components:
      - Demo.Stats
      - {type: Demo.Secret, syncMode: owner}
      - Demo.Bag
      - Demo.Blob
      - Demo.Plain
      - {type: Demo.Aim, syncDirection: clientToServer}
      - Demo.Dog
      - Demo.Counter
  Counter: {assetId: 77, components: [Demo.Counter]}
  Empty: {assetId: 78}
  RoomPlayer: {assetId: 4001, components: [Mirror.NetworkRoomPlayer]}
  Odd:
    assetId: 5
    components:
      - {type: Demo.Odd.Everything, syncDirection: clientToServer}
      - {type: Demo.Odd.Hand, syncDirection: clientToServer}
      - Demo.Odd.Kitten
      - Demo.Odd.Ghost
      - Demo.Odd.Wallet
      - Demo.Odd.Safe
      - Demo.Counter
      - Demo.Counter

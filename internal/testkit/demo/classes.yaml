behaviours:
  Demo.Aim:
    syncVars:
      yaw: float
      pitch: short
  Demo.Animal:
    syncVars:
      legs: int
    calls:
      - {command: CmdFeed}
  Demo.Bag:
    syncVars:
      slots: byte
    collections:
      list: {list: int}
      dict: {dictionary: int, key: string}
      set: {set: string}
  Demo.Blob:
    ownState: true
  Demo.Counter:
    syncVars:
      count: int
  Demo.Dog:
    base: Demo.Animal
    syncVars:
      nick: string
  Demo.Odd.Cat:
    base: Demo.Animal
    calls:
      - {command: CmdFeed}
      - {command: CmdFeed, parameters: {item: Demo.Odd.Item, m_grams: float}}
      - {targetRpc: TargetPurr, parameters: {target: Mirror.NetworkConnection, loudness: double}, channel: unreliable}
  Demo.Odd.Everything:
    syncVars:
      text: string
      far: float
      tiny: float
      turn: UnityEngine.Quaternion
      maybe: "long?"
      wide: Demo.Odd.Wide
      price: decimal
      born: System.DateTime
      id: System.Guid
      pet: Demo.Odd.Pet
      tree: Demo.Odd.Tree
      "名前": "string[]"
      teams: "HashSet<Demo.Team>"
      segment: "ArraySegment<short>"
      friend: "Ref<Demo.Stats>"
      type: Demo.Odd.Item
      Auto: bool
    collections:
      scores: {list: Demo.Item}
      places: {dictionary: UnityEngine.Vector3, key: Demo.Note}
      owned: {set: Demo.Item}
  Demo.Odd.Ghost:
    base: Demo.Animal
    ownState: true
  Demo.Odd.Hand:
    base: "Demo.Odd.Holder`1"
    firstBit: 32
    syncVars:
      held_2: int
  "Demo.Odd.Holder`1":
    syncVars:
      held: int
    calls:
      - {command: CmdDrop, parameters: {sender: Mirror.NetworkConnectionToClient, count: int}}
  Demo.Odd.Kitten:
    base: Demo.Odd.Cat
  Demo.Odd.Safe:
    syncVars:
      contents: Demo.Odd.Sealed
    calls:
      - {command: CmdOpen, parameters: {code: int}}
      - {command: CmdFill, parameters: {contents: "System.Collections.Generic.Dictionary`2<System.String,System.Int32>"}}
  Demo.Odd.Wallet:
    syncVars:
      purse: Demo.Odd.Purse
      coins: int
  Demo.Plain: {}
  Demo.Secret:
    syncVars:
      pin: int
  Demo.Stats:
    syncVars:
      health: int
      title: string
      speed: float
      gold: uint
      home: UnityEngine.Vector3
      alive: bool
      team: Demo.Team
      target: Mirror.NetworkIdentity
      xp: ulong
    calls:
      - {command: CmdSay, parameters: {text: string}}
      - {command: CmdMove, parameters: {steps: int, to: UnityEngine.Vector3}}
      - {command: CmdNothing}
      - {command: CmdPoke, parameters: {force: uint, sender: Mirror.NetworkConnectionToClient}, requiresAuthority: false}
      - {command: CmdLook, parameters: {yaw: float}, channel: unreliable}
      - {command: CmdMany, parameters: {list: "List<int>", array: "int[]", bytes: "byte[]", item: Demo.Item, maybe: "int?", team: Demo.Team, thing: UnityEngine.GameObject, join: Demo.Lobby+JoinMessage}}
      - {clientRpc: RpcSaid, parameters: {text: string, by: uint}}
      - {clientRpc: RpcOthers, parameters: {value: long}, includeOwner: false}
      - {clientRpc: RpcRef, parameters: {identity: Mirror.NetworkIdentity, stats: "Ref<Demo.Stats>"}}
      - {targetRpc: TargetNotify, parameters: {target: Mirror.NetworkConnectionToClient, text: string}}
      - {targetRpc: TargetScore, parameters: {score: int}}
  Mirror.NetworkRoomPlayer:
    syncVars:
      readyToBegin: bool
      index: int
    calls:
      - {command: CmdChangeReadyState, parameters: {readyState: bool}}

types:
  Demo.BlobMessage:
    message: true
    struct:
      data: "byte[]"
  Demo.ChatMessage:
    message: true
    struct:
      text: string
      room: uint
      stamp: long
  Demo.Hello:
    message: true
    struct:
      text: string
  Demo.Item:
    struct:
      id: int
      name: string
      count: ushort
  Demo.Lobby+JoinMessage:
    message: true
    struct:
      match: System.Guid
      team: Demo.Team
      size: Demo.Small
      item: Demo.Item
      note: Demo.Note
      seat: "int?"
      scores: "List<int>"
      tags: "string[]"
  Demo.Note:
    class:
      level: int
      text: string
  Demo.Odd.Item:
    struct:
      type: sbyte
      Type: sbyte
  Demo.Odd.Leaf:
    class:
      owner: Demo.Odd.Tree
  Demo.Odd.Letter:
    message: true
    struct:
      seal: Demo.Odd.Sealed
  Demo.Odd.Money:
    custom: true
  Demo.Odd.Nothing:
    message: true
    struct: {}
  Demo.Odd.Pet:
    class:
      name: string
      grade: char
      name_2: string
      age: int
  Demo.Odd.Purse:
    struct:
      money: Demo.Odd.Money
  Demo.Odd.Sealed:
    custom: true
  Demo.Odd.Tree:
    class:
      children: "List<Demo.Odd.Tree>"
      leaf: Demo.Odd.Leaf
  Demo.Odd.Wide:
    enum: ulong
    constants:
      Most: 18446744073709551615
  Demo.Small:
    enum: byte
    constants:
      A: 0
      B: 250
  Demo.Team:
    enum: int
    constants:
      None: 0
      Red: 1
      Blue: 300
  "System.Collections.Generic.Dictionary`2<System.String,System.Int32>":
    custom: true

initialValues:
  Odd:
    - {type: Demo.Odd.Everything, values: {text: " \u00e9\u0301 \u0022\u00231\u0022 \u005c :( \u00a0\u000a\ud83d\ude00", far: Infinity, tiny: 1E-20, turn: [0, 0.6, 0, 0.8], maybe: 0, wide: 18446744073709551615, price: [-2147418112, 0, 15, 0], born: 36925.25, id: "00112233-4455-6677-8899-aabbccddeeff", pet: {name: "own", grade: 65, name_2: "base"}, tree: {children: [{}, null]}, "名前": ["(", "", null], type: {Type: -1}, Auto: true, scores: [{id: 7}, null], places: [[{level: 1}, [1, 2, 3]]]}}
    - {type: Demo.Odd.Hand, values: {held: 1, held_2: 2}}
    - {type: Demo.Odd.Kitten, values: {legs: 4}}
    - {type: Demo.Odd.Wallet, values: {coins: 3}}
    - {type: Demo.Counter, values: {}}
    - {type: Demo.Counter, values: {count: 5}}
  Player:
    - {type: Demo.Stats, values: {health: 100, title: "new", speed: 1.5, alive: true}}
    - {type: Demo.Secret, values: {pin: 1234}}
    - {type: Demo.Bag, values: {slots: 8}}
    - {type: Demo.Dog, values: {legs: 4, nick: "rex"}}

# yaml-language-server: $schema=../../docs/game.schema.json
# What the exporter would write for the small Unity project that docs/porting.md speaks of.
prefabs:
  Hero:
    assetId: 1
    components:
      - {type: Mirror.NetworkTransformReliable, syncDirection: clientToServer}
      - Coins.Purse
  Coin: {assetId: 2}

starts:
  - {at: [0, 0, 0]}

behaviours:
  Coins.Purse:
    syncVars:
      coins: int
    calls:
      - {command: CmdDrop}
      - {clientRpc: RpcClink}

initialValues:
  Hero:
    - {type: Coins.Purse, values: {coins: 3}}

uses:
  serverMethods: {where: [Purse.OnTriggerEnter]}

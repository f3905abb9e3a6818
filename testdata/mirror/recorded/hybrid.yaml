# A part of the game that the oldest releases cannot have.
units:
  Ghost: {attributes: {Speed: 5}}
prefabs:
  Ghost: {assetId: 15, components: [{type: Mirror.NetworkTransformHybrid, syncInterval: 50ms, allowTeleport: true}]}

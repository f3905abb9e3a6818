# Allocates one room: on a server in use if there is a place, or else on a fresh one.
# Keep agones.dev/sdk-accepting in every selector. It is how a server that drains, or goes back to Ready, refuses.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  priorities:
    - {type: Counter, key: rooms, order: Ascending} # the fullest first, so that the others empty
  selectors:
    - gameServerState: Allocated
      matchLabels:
        agones.dev/fleet: gasmirror
        agones.dev/sdk-accepting: "true"
      matchExpressions:
        - {key: gasmirror-surplus, operator: DoesNotExist}
      counters:
        rooms: {minAvailable: 1}
    - gameServerState: Ready
      matchLabels:
        agones.dev/fleet: gasmirror
        agones.dev/sdk-accepting: "true"
      counters:
        rooms: {minAvailable: 1}
  counters:
    rooms: {action: Increment, amount: 1}

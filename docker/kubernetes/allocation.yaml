# A request for a room's server, and not a lasting object. allocate.sh fills in the name and sends it.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  # The first that matches any server counts.
  selectors:
    # The server that has the room,
    - matchLabels: {agones.dev/fleet: kirkwood}
      gameServerState: Allocated
      lists:
        rooms: {containsValue: &room main}
    # or one in use that has space,
    - matchLabels: {agones.dev/fleet: kirkwood}
      gameServerState: Allocated
      lists:
        rooms: {minAvailable: 1}
      counters:
        rooms: {minAvailable: 1}
    # or a fresh one.
    - matchLabels: {agones.dev/fleet: kirkwood}
      gameServerState: Ready
  # The fullest comes first. Under Packed, the fullest node would count for more.
  scheduling: Distributed
  priorities:
    - {type: List, key: rooms, order: Ascending}
  # So the next request for this name finds the same server, even before a player has come.
  lists:
    rooms:
      addValues: [*room]

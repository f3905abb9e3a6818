# yaml-language-server: $schema=../../docs/game.schema.json
# From south (-z) to north: the lobby, the hall with its ledge, the crypt and the throne room.

ground: level/ground.obj
solids: level/solids.obj

starts:
  - {team: Heroes, at: [-3, 0, -15]}
  - {team: Heroes, at: [-1, 0, -15]}
  - {team: Heroes, at: [1, 0, -15]}
  - {team: Heroes, at: [3, 0, -15]}

npcs:
  - {unit: Gate, team: Heroes, at: [0, 0, -10.5]}

  - {unit: Imp, team: Monsters, at: [-3, 0, 1], yaw: 180}
  - {unit: Imp, team: Monsters, at: [2, 0, 2], yaw: 180}
  - {unit: Imp, team: Monsters, at: [-7, 0, 5], patrol: [[-7, 0, 5], [-7, 0, -5]]}
  - {unit: Spitter, team: Monsters, at: [8, 2, 4], yaw: 180}
  - {unit: Lever, team: Heroes, at: [8, 2, 7], yaw: 180}
  - {unit: Door, team: Heroes, at: [0, 0, 8.5]}

  - {unit: Rift, team: Monsters, at: [-7, 0, 19]}
  - {unit: Rift, team: Monsters, at: [7, 0, 19]}
  - {unit: Shaman, team: Monsters, at: [0, 0, 22], yaw: 180}

  - {unit: HollowKing, team: Monsters, at: [0, 0, 39], yaw: 180}

walls:
  # The lobby.
  - {box: [12, 5, 1], at: [0, 2.5, -19.5]}
  - {box: [1, 5, 8], at: [-5.5, 2.5, -15]}
  - {box: [1, 5, 8], at: [5.5, 2.5, -15]}
  # Round the three rooms.
  - {box: [1, 5, 54], at: [-10.5, 2.5, 16]}
  - {box: [1, 5, 54], at: [10.5, 2.5, 16]}
  - {box: [20, 5, 1], at: [0, 2.5, 42.5]}
  # Between the rooms, each pair with a doorway 4 wide.
  - {box: [8, 5, 1], at: [-6, 2.5, -10.5]}
  - {box: [8, 5, 1], at: [6, 2.5, -10.5]}
  - {box: [8, 5, 1], at: [-6, 2.5, 8.5]}
  - {box: [8, 5, 1], at: [6, 2.5, 8.5]}
  - {box: [8, 5, 1], at: [-6, 2.5, 27.5]}
  - {box: [8, 5, 1], at: [6, 2.5, 27.5]}
  # Pillars to hide behind.
  - {capsule: {radius: 0.7, height: 7}, at: [-5, 2.5, 34]}
  - {capsule: {radius: 0.7, height: 7}, at: [5, 2.5, 34]}

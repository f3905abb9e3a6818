# yaml-language-server: $schema=../../docs/game.schema.json
# A field 30 units square. Blue holds the south (-z) and Red the north.

starts:
  - {team: Blue, at: [0, 0, -6], yaw: 0}
  - {team: Blue, at: [-2, 0, -6], yaw: 0}
  - {team: Blue, at: [2, 0, -6], yaw: 0}
  - {team: Blue, at: [-4, 0, -6], yaw: 0}
  - {team: Blue, at: [4, 0, -6], yaw: 0}
  - {team: Red, at: [0, 0, 6], yaw: 180}
  - {team: Red, at: [2, 0, 6], yaw: 180}
  - {team: Red, at: [-2, 0, 6], yaw: 180}
  - {team: Red, at: [4, 0, 6], yaw: 180}
  - {team: Red, at: [-4, 0, 6], yaw: 180}

npcs:
  - {unit: Turret, team: Blue, at: [0, 0, -12], yaw: 0}
  - {unit: Turret, team: Red, at: [0, 0, 12], yaw: 180}
  # With no team, anyone may hit it.
  - {unit: Dummy, at: [-10, 0, 0], yaw: 90}

# The ground needs no wall: it is flat, at the height of the lowest start.
walls:
  # The fence, too high to reach by a jump from the pillar.
  - {box: [32, 12, 1], at: [0, 0, -15.5]}
  - {box: [32, 12, 1], at: [0, 0, 15.5]}
  - {box: [1, 12, 32], at: [-15.5, 0, 0]}
  - {box: [1, 12, 32], at: [15.5, 0, 0]}
  # A ruined wall, a boulder and a pillar to hide behind.
  - {box: [4, 4, 0.5], at: [7, 0, 0], rotation: [0, 30, 0]}
  - {sphere: 1.5, at: [-8, 0, 7]}
  - {capsule: {radius: 0.7, height: 5}, at: [-3, 0, 0]}

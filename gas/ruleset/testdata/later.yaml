# The keys that came after everything.yaml, which never changes.
version: 1
teams: [Red, Blue]
playerTeams: [Red]
ground: -3
units:
  Frog: {jump: 5}
  Bird: {fly: true}

package ruleset

const sceneKeys = `
version: 1
units: {Bat: }
firstScene: Lobby
scenes:
  Cave:
    path: Assets/Cave.unity
    customHandling: true
    starts: [{at: [0, 2, 0]}]
    npcs: [{unit: Bat, at: [3, 0, 0]}]
    walls: [{sphere: 1, at: [9, 0, 0]}]
    ground: -1
    sceneObjects: {Door: {sceneId: 1}}
  Lobby: {path: Assets/Lobby.unity}
`

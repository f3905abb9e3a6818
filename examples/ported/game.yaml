# yaml-language-server: $schema=../../docs/game.schema.json
version: 1
name: Coins

players: [Hero]
speedAttribute: Speed
attributes:
  Speed: {}
units:
  Hero:
    attributes: {Speed: 6}

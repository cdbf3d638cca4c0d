# yaml-language-server: $schema=world.schema.json
name: Courtyard
description: >-
  Two fire teams meet in a level in Tiled's format, among slanted walls, pillars, low parapets and crates.
  The map says what is solid, how high it is and what breaks.
time_limit: 180

arena:
  map:
    file: levels/courtyard.tmx
    solid: [Stone, Parapet, Crate]            # classes of tiles and objects
    shapes: true                              # the sloping tiles in the corners
    height: height                            # the names of the map's custom properties
    protection: protection
    durability: durability

teams:
  west:
    spawn:
      - {creature: rifleman, count: 3, at: west_gate, scatter: 3, facing: 0}
      - {creature: breacher, at: west_gate, scatter: 3, facing: 0}
  east:
    spawn:
      - {creature: rifleman, count: 3, at: east_gate, scatter: 3, facing: 180}
      - {creature: breacher, at: east_gate, scatter: 3, facing: 180}

tests:
  - name: the fight ends by itself, either side can win, and nobody snags on a wall
    runs: 60
    expect:
      timeout_rate: {max: 10%}
      win_rate: {west: {min: 25%, max: 75%}}
      stuck_share: {max: 1%}
    events:
      - always: {type: cover_hit}

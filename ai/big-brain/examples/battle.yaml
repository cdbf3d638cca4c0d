name: Bevy brawl
arena: {size: [30, 20]}

weapons:
  club:
    attacks:
      swing: {shape: {sector: {radius: 1.6, angle: 90}}, damage: 14, knockback: 1}

# The game has to supply only the inputs that this brain names: health, danger, distance and target_health.
brains:
  brawler:
    targets:
      distance: {range: [1, 30], output: [1, 0.1]}
    options:
      wait: {weight: 0.05}
      approach:
        weight: 0.5
        considerations:
          distance: {range: [1, 30], output: [1, 0.4]}
      strike:
        gates:
          distance: {max: 1.7}
        considerations:
          target_health: {output: [1, 0.8]}
      disengage:
        weight: 1.5
        gates:
          danger: {min: 1}
        considerations:
          health: {curve: logistic, midpoint: 25%, output: [1, 0]}

creatures:
  brawler: {brain: brawler, weapons: [club]}

# yaml-language-server: $schema=../world.schema.json
# Statuses that any world can name: `effects: [{status: poison}]`.
statuses:
  bleed: {duration: 4, stacking: stack, max_stacks: 5, damage: 2, type: bleeding, color: "#c8323c"}
  poison: {duration: 6, stacking: extend, max_stacks: 3, damage: 3, type: poison, interval: 1, color: "#6fbf3c"}
  burn: {duration: 3, damage: 6, type: fire, color: "#ff8c1a"}
  slow: {duration: 2, speed: 0.5, color: "#66b8f0"}
  exposed: {duration: 3, damage_taken: 1.5, color: "#d98ae6"}

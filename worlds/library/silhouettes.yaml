# yaml-language-server: $schema=../world.schema.json
# What bodies look like to a shot, facing the shooter: a creature's left is on the shooter's right (+x).
# The first region that holds a point is hit, so the eyes come before the head.
silhouettes:
  humanoid:
    height: 1.8
    aim: upper_torso
    eyes:
      at: [0, 1.715]
      size: [0.12, 0.04]
      multiplier: 3
      structures: {eye: {vision: 0.5, spread: 1.5}}
    head:
      at: [0, 1.685]
      size: [0.18, 0.23]
      multiplier: 2
      structures: {skull: {spread: 1.5, vision: 0.8}, jaw: {bleed: 0.5}}
    neck:
      at: [0, 1.53]
      size: [0.12, 0.08]
      multiplier: 1.75
      structures: {carotid: {bleed: 4}, windpipe: {speed: 0.8, bleed: 0.5}}
    upper_torso:
      at: [0, 1.32]
      size: [0.36, 0.34]
      structures: {heart: {bleed: 5}, lung: {bleed: 1, speed: 0.8}, ribs: {spread: 1.2}}
    abdomen:
      at: [0, 1.05]
      size: [0.36, 0.2]
      multiplier: 0.9
      structures: {liver: {bleed: 2}, gut: {bleed: 1}}
    groin:
      at: [0, 0.885]
      size: [0.36, 0.13]
      multiplier: 0.9
      structures: {pelvis: {speed: 0.6}}
    left_shoulder: {at: [0.23, 1.42], size: [0.1, 0.14], multiplier: 0.7, structures: {collarbone: {spread: 1.3}}}
    right_shoulder: {at: [-0.23, 1.42], size: [0.1, 0.14], multiplier: 0.7, structures: {collarbone: {spread: 1.5}}}
    left_arm:
      at: [0.23, 1.235]
      size: [0.1, 0.23]
      multiplier: 0.6
      structures: {humerus: {spread: 1.3}, artery: {bleed: 1.5}}
    right_arm:
      at: [-0.23, 1.235]
      size: [0.1, 0.23]
      multiplier: 0.6
      structures: {humerus: {spread: 1.5}, artery: {bleed: 1.5}}
    left_forearm: {at: [0.23, 1.0], size: [0.1, 0.24], multiplier: 0.5, structures: {ulna: {spread: 1.3}}}
    right_forearm:
      at: [-0.23, 1.0]
      size: [0.1, 0.24]
      multiplier: 0.5
      structures: {ulna: {spread: 1.5}, tendons: {disarm: true}}
    left_hand: {at: [0.23, 0.8], size: [0.1, 0.16], multiplier: 0.4, structures: {fingers: {spread: 1.3}}}
    right_hand: {at: [-0.23, 0.8], size: [0.1, 0.16], multiplier: 0.4, structures: {fingers: {disarm: true}}}
    left_thigh:
      at: [0.09, 0.65]
      size: [0.18, 0.34]
      multiplier: 0.7
      structures: {femur: {speed: 0.6}, artery: {bleed: 3}}
    right_thigh:
      at: [-0.09, 0.65]
      size: [0.18, 0.34]
      multiplier: 0.7
      structures: {femur: {speed: 0.6}, artery: {bleed: 3}}
    left_shin: {at: [0.1, 0.29], size: [0.12, 0.38], multiplier: 0.5, structures: {tibia: {speed: 0.7}}}
    right_shin: {at: [-0.1, 0.29], size: [0.12, 0.38], multiplier: 0.5, structures: {tibia: {speed: 0.7}}}
    left_foot: {at: [0.1, 0.05], size: [0.12, 0.1], multiplier: 0.4, structures: {ankle: {speed: 0.8}}}
    right_foot: {at: [-0.1, 0.05], size: [0.12, 0.1], multiplier: 0.4, structures: {ankle: {speed: 0.8}}}

  # A four-legged animal, such as a wolf.
  beast:
    height: 0.9
    aim: body
    eyes:
      at: [0, 0.83]
      size: [0.14, 0.04]
      multiplier: 3
      structures: {eye: {vision: 0.5}}
    head:
      at: [0, 0.79]
      size: [0.24, 0.22]
      multiplier: 2
      structures: {skull: {vision: 0.8}, throat: {bleed: 3}}
    body:
      at: [0, 0.52]
      size: [0.6, 0.36]
      structures: {heart: {bleed: 4}, lung: {bleed: 1, speed: 0.8}}
    left_legs: {at: [0.19, 0.17], size: [0.16, 0.34], multiplier: 0.6, structures: {bone: {speed: 0.7}}}
    right_legs: {at: [-0.19, 0.17], size: [0.16, 0.34], multiplier: 0.6, structures: {bone: {speed: 0.7}}}

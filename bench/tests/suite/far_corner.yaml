# Made by the soak. On seed 78996, unit0_1 slides slowly round the corner of a wall, 10 km from the origin.
name: "Soak 78996"
time_limit: 5.625
rules:
  tick_rate: 16
  knockback_time: 0.001
  crit_knockback: 0.93
  rebound: 0.86
  body_protection: 39.19
  spread_distribution: "uniform"
  posture_time: 0.001
  pickup_time: 0.0
  spare_plate_slowdown: 0.13
  memory: 3.33
arena:
  size: [10000.0,10000.0]
  obstacles: [{"at":[10000.0,9991.83],"size":[0.62,1.72],"durability":10000.0},{"at":[10000.0,9990.99],"size":[0.86,0.001],"height":100000.0},{"at":[9989.5,9991.96],"size":[2.47,1.7],"protection":55.21,"durability":0.98},{"at":[9992.7,9988.01],"size":[1.47,1.88],"height":0.7,"protection":0.001,"durability":2.01}]
  pits: [{"at":[9993.74,9997.73],"size":[2.01,30.0]},{"at":[9990.02,9991.03],"size":[2.77,0.001]}]
  concealment: []
  loot: []
statuses:
  curse0: {"duration":0.71,"stacking":"extend","max_stacks":5,"interval":0.48}
  curse1: {"duration":0.74,"stacking":"stack","max_stacks":2,"damage":12.59,"type":"poison","interval":0.001,"speed":0.0,"damage_taken":0.0}
silhouettes:
  odd: {"upper_torso":{"at":[-0.23,0.66],"size":[0.41,10000.0],"multiplier":1.55,"structures":{"organ":{"bleed":3.67,"speed":0.67,"spread":10.0,"vision":0.59,"disarm":false}}},"head":{"at":[0.28,1.65],"size":[0.001,0.001],"multiplier":1.23,"structures":{"organ":{"bleed":5.35,"speed":0.9,"spread":1.82,"vision":0.86,"disarm":false}}},"eyes":{"at":[-0.21,1.39],"size":[0.42,0.001],"multiplier":0.77,"structures":{"organ":{"bleed":2.54,"speed":0.54,"spread":2.14,"vision":0.0,"disarm":false}}}}
weapons:
  weapon0: {"droppable":true,"attacks":{"sweep0":{"shape":{"hitbox":{"vertices":[{"at":[1000.02,0.0],"damage":0.0,"magnitude":4.32,"radial":0.35},{"at":[0.25,0.72],"damage":22.47,"direction":124.06,"radial":0.22},{"at":[-809.0,587.79],"damage":23.05},{"at":[-0.35,-0.27],"damage":11.25,"magnitude":0.43,"direction":7.59},{"at":[0.21,-0.58],"magnitude":1000.0,"direction":-21.45}],"centre":[-0.4,0.14]}},"active":0.11,"windup":0.06,"recovery":0.2,"damage":0.0,"cooldown":10000.0,"type":"poison","tumble":0.59,"region":"right_hand","mobility":0.0,"noise":100.0},"shot0":{"shot":{"spread":179.0,"range":23.92,"spread_factor":0.48,"rounds":2,"interval":0.1,"suppression":1.0},"windup":0.15,"recovery":0.25,"damage":19.74,"type":"poison","knockback":0.0,"tumble":0.14,"crit":{"chance":0.79,"multiplier":0.0,"flank_angle":147.68,"chain":1},"wound_chance":0.0,"mobility":0.1,"noise":0.75},"extra0":{"affects":"self","effects":[{"heal":28.15,"on":"self","below_health":0.88},{"leech":1.08,"on":"self"}]}},"draw_time":0.07,"parry":{"window":0.56,"angle":285.68,"perfect":0.001,"riposte":0.65,"recovery":0.13}}
  weapon1: {"droppable":false,"attacks":{"sweep1":{"shape":{"circle":{"radius":2.83}},"active":0.08,"max_targets":1,"windup":0.34,"recovery":0.0,"damage":41.87,"knockback":100000.0,"penetration":0.0,"crit":{"flank_angle":100.415,"chain":3},"region":"right_hand","effects":[{"heal":1.23,"on":"opponent"}]},"shot1":{"shot":{"spread":179.0,"range":7.49,"spread_factor":100.0,"rounds":3,"interval":0.18,"speed":41.53},"windup":0.14,"recovery":0.13,"damage":1.25,"cooldown":0.0,"knockback":0.14,"crit":{"chance":0.51,"chain":1,"inner_radius":0.13},"region":"head","wound_chance":0.69,"mobility":0.35,"noise":1.87,"parryable":false},"extra1":{"affects":"self","effects":[{"pull":7.28,"on":"self"}]}},"guard":{"angle":156.72,"stamina":1.75,"speed":1.0}}
creatures:
  creature0: {"weapons":["weapon0"],"radius":0.4,"speed":1000.0,"turn_rate":893.6,"silhouette":"humanoid","guard":{"angle":287.4,"stamina":0.91,"speed":0.0},"health":25.81,"energy":{"start":0.66,"switch_cost":23.92},"forms":{"first":{},"second":{"weapons":["weapon0"],"speed":2.2,"parry":{"window":0.001,"radius":2.29,"angle":0.01,"recovery":0.13}}},"kind":"folk","stamina":83.14,"regen":{"health":8.11,"stamina":13.69},"reaction":0.0,"vision":[{"radius":1000.0,"angle":0.0,"offset":-60.94},{"radius":0.001,"angle":180.0,"offset":0.0}],"spare_plates":2,"resistances":{"physical":-100.0}}
  creature1: {"weapons":["weapon1"],"radius":3.0,"height":1.97,"turn_rate":0.0,"health":12.77,"energy":{"start":51.95,"switch_cost":7.9},"forms":{"first":{},"second":{"weapons":["weapon1"],"radius":100.0,"speed":0.0,"turn_rate":331.21,"silhouette":"humanoid","guard":{"angle":60.42,"stamina":1.06,"speed":1.0}}},"kind":"folk","skill":1.77,"perception":2.56,"vision":[{"radius":5.68,"angle":137.65,"offset":146.52}],"rotation":["sweep1","shot1","sweep1","extra1"]}
teams:
  team0: {"spawn":[{"creature":"pack_hunter","name":"unit0_0","at":[9995.38,9999.73]},{"creature":"creature1","name":"unit0_1","at":[9988.0,9993.41],"count":1,"script":[{"overwatch":"shot1","at":[9992.85,9994.59],"time":1.64},{"overwatch":"shot1","at":[10000.0,9992.29],"time":1.28},{"move_to":[9989.55,10000.0],"time":0.47},{"walk":-69.11,"time":1.53},{"form":"first","time":2.28},{"posture":"prone","time":0.63},{"swap_plate":true,"time":0.34},{"face":[9994.09,9988.0],"time":1.31},{"pick_up":true,"time":2.85}],"scatter":1.7,"facing":-180.0,"health_share":0.37}]}
  team1: {"spawn":[{"creature":"creature0","name":"unit1_0","at":[9992.06,9996.69],"facing":146.53},{"creature":"creature0","name":"unit1_1","at":[9996.58,10000.0],"count":14}]}

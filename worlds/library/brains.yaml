brains:
  fighter: {options: {wait: {}}}
  charger: {options: {wait: {}}}
  idle: {}

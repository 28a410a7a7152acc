- id: sokoban-check
  name: sokoban-check
  description: Judges Sokoban move logs.
  entry: sokoban-check
  language: node
  files: (^|/)game\.txt$|\.(lurd|sol)$
  require_serial: true
- id: ricochet
  name: ricochet replay
  description: Judges Ricochet Robots move logs, on the board that args names.
  entry: ricochet replay
  args: [board.txt]
  language: node
  files: (^|/)moves\.txt$
  require_serial: true

title: Sample lab in its own glyphs
rules: { pulls: false }
notation:
  board: { wall: "1", floor: "0", player: "2", crate: "3", storage: "4" }
  moves: { up: hoch, down: runter, left: links, right: rechts }
levels:
  - { name: level1, board: board1.txt, points: 10, par: auto, efficiency: 0.5 }

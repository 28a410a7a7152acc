title: Sample search lab
rules: { pulls: false }
program:
  build: node solver.mjs
  run: node driver.mjs {level}
  files: [driver.mjs]
  timeout: 20
  answer: "^Solution: (.*)$"
  unsolvable: Impossible
  reference: reference
notation:
  board: { wall: W, floor: ".", player: K, crate: B, storage: G, storedCrate: "*", storedPlayer: "+" }
  moves: { up: W, down: S, left: A, right: D }
levels:
  - { name: easy, board: levels/easy.txt, range: [1, 2], points: 1 }
  - { name: short, board: levels/short.txt, points: 3, par: auto, efficiency: 1, strictPar: true }
  - { name: secret, board: levels/secret.txt, points: 3, hidden: true }
  - { name: trap, board: levels/trap.txt, points: 2, unsolvable: true }

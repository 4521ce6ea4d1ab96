# What commit c1abd5e offered, as make_record.py read it there.
# Edit it only to take a step that CHANGELOG.md gives.
options:
  wheel: [--names, --diameter, --title, --step, --machine, --bed, --material, --thickness, --kerf,
    --format, --font, --out]
  plates: [--sum, --min-face, --max-face, --students, --core, --style, --marks, --machine, --bed,
    --material, --thickness, --kerf, --format, --font, --out]
  dice: [--sum, --min-face, --max-face, --find, --faces, --no-ties, --out]
  board: [--squares, --chance, --machine, --bed, --material, --thickness, --kerf, --format,
    --font, --out]
  fairdie: [--sides, --rolls, --mesh, --seed, --search, --scattered, --tune, --calibrate, --labels,
    --font, --numeral-size, --numeral-depth, --variations, --step, --out]
  roll: [--mesh, --count, --seed, --jobs, --surface, --bounce, --friction, --step, --out]
  check: [--sides, --labels, --wheel, --out]
  coupon: [--machine, --bed, --material, --thickness, --kerf, --format, --font, --bearing, --peg,
    --out]
  init: [--out]
config keys:
  board: [material, material.name, material.thickness, material.kerf, material.press-fit, material.slip-fit,
    material.bearing-fit, material.plate-fit, machine, machine.like, machine.name, machine.bed,
    machine.cut, machine.score, machine.engrave, machine.line-width, machine.watts, bed, format,
    font, squares, chance, dice]
  coupon: [material, material.name, material.thickness, material.kerf, material.press-fit, material.slip-fit,
    material.bearing-fit, material.plate-fit, machine, machine.like, machine.name, machine.bed,
    machine.cut, machine.score, machine.engrave, machine.line-width, machine.watts, bed, format,
    font, bearing, bearing.name, bearing.bore, bearing.outside, bearing.width, pegs, pegs.diameter]
  dice: [dice, sum, min-face, max-face, puzzle, find, faces, ties]
  fairdie: [sides, labels, mesh, random-shape, random-shape.seed, random-shape.size, rolls,
    seed, search, scattered, tune, calibrate, step, font, numerals, numerals.size, numerals.depth,
    genetic, genetic.population, genetic.generations, genetic.mutation, genetic.penalty, exact,
    exact.steps, simulation, simulation.surface, simulation.rolls, simulation.fresh-rolls, simulation.variations]
  plates: [dice, sum, min-face, max-face, puzzle, material, material.name, material.thickness,
    material.kerf, material.press-fit, material.slip-fit, material.bearing-fit, material.plate-fit,
    machine, machine.like, machine.name, machine.bed, machine.cut, machine.score, machine.engrave,
    machine.line-width, machine.watts, bed, format, font, squares, students, core, style, marks,
    plate-size]
  roll: [surface, bounce, friction, step, mesh, count, seed, jobs]
  wheel: [material, material.name, material.thickness, material.kerf, material.press-fit, material.slip-fit,
    material.bearing-fit, material.plate-fit, machine, machine.like, machine.name, machine.bed,
    machine.cut, machine.score, machine.engrave, machine.line-width, machine.watts, bed, format,
    font, sectors, sectors.label, sectors.count, sectors.weight, sectors.effect, sectors.colour,
    sectors.price, names, order, game, game.turns, game.players, game.prize-ends-game, game.ticket,
    game.seed, diameter, title, bearing, bearing.name, bearing.bore, bearing.outside, bearing.width,
    pegs, pegs.diameter, pegs.per-sector, stand, stand.cut, stand.thickness, stand.mill, stand.bed,
    step]
machines:
  glowforge:
    bed: [495, 279]
    cut: '#ff0000'
    formats: [svg]
  k40:
    bed: [300, 200]
    cut: '#ff0000'
    formats: [svg]
  xtool-s1:
    bed: [498, 319]
    cut: '#ff0000'
    formats: [svg]
  epilog-mini:
    bed: [600, 300]
    cut: '#ff0000'
    formats: [svg, pdf]
  epilog-helix:
    bed: [610, 457]
    cut: '#ff0000'
    formats: [svg, pdf]
  lightburn:
    bed: null
    cut: '#ff0000'
    formats: [svg]
  ponoko:
    bed: null
    cut: '#0000ff'
    formats: [svg]
  xtool:
    bed: [498, 319]
    cut: '#ff0000'
    formats: [svg]
  epilog-mini-24:
    bed: [600, 300]
    cut: '#ff0000'
    formats: [svg, pdf]
  helix:
    bed: [610, 457]
    cut: '#ff0000'
    formats: [svg, pdf]
runs:
  wheel:
    folder: wheel
    files: [report.html, report.json, sheet-*.svg]
    keys: [bring.*.expected, bring.*.stock, checksums.*, cutting.cut_length, cutting.kerf, cutting.minutes,
      files, format, odds.mean_spins, odds.none, odds.outcomes, odds.paths.*.chance, odds.paths.*.path,
      odds.prizes.*, odds.spins.*, profit, sectors.*.degrees, sectors.*.label, sheets.*.cut_length,
      sheets.*.files, sheets.*.fill, sheets.*.material, sheets.*.minutes, sheets.*.parts.*,
      sheets.*.size, sheets.*.thickness, sheets.*.used, shopping.*.count, shopping.*.name, shopping.*.size,
      warnings, wheel.diameter, wheel.grams, wheel.imbalance, wheel.pegs, wheel.pieces, wheel.size,
      wheel.tipping.down, wheel.tipping.outward, wheel.tipping.outward_at_top, wheel.tipping.sideways]
    values:
      odds.prizes: {Small: 423/1000, Large: 141/500, Tiny: 141/1000}
      wheel.diameter: 457.2
  wheel configs/wheel.yaml:
    folder: wheel
    values:
      sectors:
      - {label: Small, degrees: 36.0}
      - {label: Lose a Spin, degrees: 36.0}
      - {label: Large, degrees: 36.0}
      - {label: Tiny, degrees: 36.0}
      - {label: Small, degrees: 36.0}
      - {label: Lose a Spin, degrees: 36.0}
      - {label: Spin Again, degrees: 36.0}
      - {label: Large, degrees: 36.0}
      - {label: Small, degrees: 36.0}
      - {label: Lose a Spin, degrees: 36.0}
      odds.prizes: {Small: 423/1000, Large: 141/500, Tiny: 141/1000}
      odds.none: 77/500
      odds.spins: {'1': 3/5, '2': 39/100, '3': 1/100}
      odds.outcomes: 17
      bring:
        Small: {expected: 423/50, stock: 12}
        Large: {expected: 141/25, stock: 9}
        Tiny: {expected: 141/50, stock: 6}
      profit: null
      wheel.diameter: 457.2
      cutting.kerf: 0.2
      sheets.0.thickness: 6.35
      sheets.0.size: [609.5999999999999, 609.5999999999999]
  wheel configs/chores.yaml:
    folder: chores
    values:
      sectors:
      - {label: Mum, degrees: 40.0}
      - {label: Ada, degrees: 80.0}
      - {label: Dad, degrees: 40.0}
      - {label: Leo, degrees: 80.0}
      - {label: Grandpa, degrees: 40.0}
      - {label: Mia, degrees: 80.0}
      odds.prizes: {Mum: 1/9, Ada: 2/9, Dad: 1/9, Leo: 2/9, Grandpa: 1/9, Mia: 2/9}
      odds.none: '0'
      odds.spins: {'1': '1'}
      odds.outcomes: 6
      bring:
        Mum: {expected: 20/9, stock: 5}
        Ada: {expected: 40/9, stock: 8}
        Dad: {expected: 20/9, stock: 5}
        Leo: {expected: 40/9, stock: 8}
        Grandpa: {expected: 20/9, stock: 5}
        Mia: {expected: 40/9, stock: 8}
      profit: null
      wheel.diameter: 304.8
  wheel configs/class-picker.yaml:
    folder: class-picker
    values:
      odds.prizes: {Amara: 1/24, Ben: 1/24, Chloé: 1/24, Dev: 1/24, Elif: 1/24, Finn: 1/24,
        Grace: 1/24, Hiro: 1/24, Imani: 1/24, Jonas: 1/24, Kai: 1/24, Lucía: 1/24, Mateo: 1/24,
        Nia: 1/24, Omar: 1/24, Priya: 1/24, Quinn: 1/24, Rosa: 1/24, Sam: 1/24, Tomáš: 1/24,
        Uma: 1/24, Viktor: 1/24, Wen: 1/24, Zoë: 1/24}
      wheel.diameter: 457.2
  wheel own/wheel.yaml:
    folder: own-wheel
    files: [routed-*.dxf, routed-*.svg, sheet-*.dxf]
    values:
      sectors:
      - {label: Cake, degrees: 120.0}
      - {label: 'No', degrees: 60.0}
      - {label: 'No', degrees: 60.0}
      - {label: Free, degrees: 60.0}
      - {label: '010', degrees: 60.0}
      odds.prizes: {Cake: 16/25, '010': 9/25}
      odds.none: 4/25
      odds.spins: {'2': 25/36, '3': 25/108, '4': 25/432, '5': 25/1944, '6': 125/46656, '7': 25/46656,
        '8': 175/1679616, '9': 25/1259712, '10': 25/6718464, 11+: 17/20155392}
      odds.outcomes: null
      bring:
        Cake: {expected: '40', stock: 48}
        '010': {expected: '20', stock: 27}
      profit: '90'
      wheel.diameter: 300.0
  wheel configs/chores.yaml --step --format svg,dxf,pdf:
    folder: chores
    files: [sheet-*.pdf, wheel.step]
  plates:
    folder: plates-14
    files: [report.html, report.json, sheet-*.svg, student-sheet.html, teacher-key.html]
    keys: [checksums.*, cutting.cut_length, cutting.kerf, cutting.minutes, cycles, dice, dice_count,
      files, format, kit.boards, kit.core, kit.cores, kit.die_size, kit.plate_size, kit.plates,
      kit.students, plates.*, sheets.*.cut_length, sheets.*.files, sheets.*.fill, sheets.*.material,
      sheets.*.minutes, sheets.*.parts.*, sheets.*.size, sheets.*.thickness, sheets.*.used,
      slimmest_loser, strongest.*.dice, strongest.*.rerolled, unbeaten, warnings]
    values:
      dice_count: 20
      cycles: 6
      unbeaten:
      - [1, 1, 2, 3, 3, 4]
      plates: {'1': 5, '2': 5, '3': 4, '4': 2, '5': 2, '6': 1, '7': 1, '8': 1, '9': 1}
      kit.students: 1
      kit.plate_size: 32.0
  plates configs/plates-14.yaml:
    folder: plates-14
    values:
      dice_count: 20
      cycles: 6
      unbeaten:
      - [1, 1, 2, 3, 3, 4]
      plates: {'1': 5, '2': 5, '3': 4, '4': 2, '5': 2, '6': 1, '7': 1, '8': 1, '9': 1}
      kit.students: 1
      kit.plate_size: 32.0
      cutting.kerf: 0.2
      sheets.0.thickness: 3.0
      sheets.0.size: [609.5999999999999, 609.5999999999999]
  plates configs/plates-15.yaml:
    folder: plates-15
    values:
      dice_count: 26
      cycles: 20
      unbeaten: []
      plates: {'1': 5, '2': 5, '3': 4, '4': 3, '5': 2, '6': 1, '7': 1, '8': 1, '9': 1, '10': 1}
      kit.students: 2
      kit.plate_size: 32.0
  plates configs/plates-30-to-9.yaml:
    folder: plates-30-to-9
    values:
      dice_count: 151
      cycles: 66068
      unbeaten: []
      plates: {'1': 3, '2': 3, '3': 4, '4': 4, '5': 6, '6': 4, '7': 4, '8': 3, '9': 3}
      kit.students: 1
      kit.plate_size: 32.0
  plates configs/plates-9-from-zero.yaml:
    folder: plates-9-from-zero
    values:
      dice_count: 26
      cycles: 20
      unbeaten: []
      plates: {'0': 5, '1': 5, '2': 4, '3': 3, '4': 2, '5': 1, '6': 1, '7': 1, '8': 1, '9': 1}
      kit.students: 1
      kit.plate_size: 32.0
  plates configs/efron.yaml:
    folder: efron-plates
    keys: [names]
    values:
      names: [A, B, C, D]
      dice:
      - [0, 0, 4, 4, 4, 4]
      - [3, 3, 3, 3, 3, 3]
      - [2, 2, 2, 2, 6, 6]
      - [1, 1, 1, 5, 5, 5]
      plates: {'0': 2, '1': 3, '2': 4, '3': 6, '4': 4, '5': 3, '6': 2}
  plates written/found.yaml:
    folder: found-plates
    values:
      names: [A, B, C]
      dice:
      - [3, 3, 3, 3, 3, 6]
      - [2, 2, 2, 5, 5, 5]
      - [1, 1, 4, 4, 4, 7]
      plates: {'1': 2, '2': 3, '3': 5, '4': 3, '5': 3, '6': 1, '7': 1}
  plates --core printed:
    folder: plates-14
    files: [core.3mf, core.step, core.stl]
    values: {kit.core: printed}
  dice:
    folder: dice
    files: [report.html, report.json, student-sheet.html, teacher-key.html]
    keys: [best_replies, best_replies_of_sum, checksums.*, cycles, cycles_by_length.*.count,
      cycles_by_length.*.example, cycles_by_length.*.weakest_link, dice, dice_count, files,
      format, names, pairs.*.a, pairs.*.b, pairs.*.loss, pairs.*.rerolled, pairs.*.tie, pairs.*.win,
      slimmest_loser, strongest.*.dice, strongest.*.rerolled, unbeaten, warnings]
    values:
      names: [red, blue, green]
      dice:
      - [1, 1, 6, 6, 8, 8]
      - [3, 3, 5, 5, 7, 7]
      - [2, 2, 4, 4, 9, 9]
  dice configs/nrich.yaml:
    folder: nrich
    values:
      names: [red, blue, green]
      dice:
      - [1, 1, 6, 6, 8, 8]
      - [3, 3, 5, 5, 7, 7]
      - [2, 2, 4, 4, 9, 9]
      pairs:
      - {a: 0, b: 1, win: 5/9, tie: '0', loss: 4/9, rerolled: 5/9}
      - {a: 0, b: 2, win: 4/9, tie: '0', loss: 5/9, rerolled: 4/9}
      - {a: 1, b: 2, win: 5/9, tie: '0', loss: 4/9, rerolled: 5/9}
      cycles: 1
  dice configs/efron.yaml:
    folder: efron
    values:
      names: [A, B, C, D]
      dice:
      - [0, 0, 4, 4, 4, 4]
      - [3, 3, 3, 3, 3, 3]
      - [2, 2, 2, 2, 6, 6]
      - [1, 1, 1, 5, 5, 5]
      pairs:
      - {a: 0, b: 1, win: 2/3, tie: '0', loss: 1/3, rerolled: 2/3}
      - {a: 0, b: 2, win: 4/9, tie: '0', loss: 5/9, rerolled: 4/9}
      - {a: 0, b: 3, win: 1/3, tie: '0', loss: 2/3, rerolled: 1/3}
      - {a: 1, b: 2, win: 2/3, tie: '0', loss: 1/3, rerolled: 2/3}
      - {a: 1, b: 3, win: 1/2, tie: '0', loss: 1/2, rerolled: 1/2}
      - {a: 2, b: 3, win: 2/3, tie: '0', loss: 1/3, rerolled: 2/3}
      cycles: 1
  dice configs/plates-14.yaml:
    folder: plates-14-dice
    values:
      dice_count: 20
      cycles: 6
      unbeaten:
      - [1, 1, 2, 3, 3, 4]
  dice written/found.yaml:
    folder: found
    values:
      names: [A, B, C]
      dice:
      - [3, 3, 3, 3, 3, 6]
      - [2, 2, 2, 5, 5, 5]
      - [1, 1, 4, 4, 4, 7]
      pairs:
      - {a: 0, b: 1, win: 7/12, tie: '0', loss: 5/12, rerolled: 7/12}
      - {a: 0, b: 2, win: 5/12, tie: '0', loss: 7/12, rerolled: 5/12}
      - {a: 1, b: 2, win: 7/12, tie: '0', loss: 5/12, rerolled: 7/12}
      cycles: 1
  dice own/dice.yaml:
    folder: dice
    files: [found.yaml]
    keys: [proven, weakest_link]
    values: {dice_count: 3, weakest_link: 5/9, proven: true}
  dice mine=-1,2,3 yours=0,0,4:
    folder: dice
    keys: [cycles_by_length, strongest]
    values:
      names: [mine, yours]
      dice:
      - [-1, 2, 3]
      - [0, 0, 4]
      pairs:
      - {a: 0, b: 1, win: 4/9, tie: '0', loss: 5/9, rerolled: 4/9}
      cycles: 0
  board:
    folder: board-9
    files: [report.html, report.json, sheet-*.svg]
    keys: [chance, checksums.*, cutting.cut_length, cutting.kerf, cutting.minutes, expected_rolls,
      files, format, sheets.*.cut_length, sheets.*.files, sheets.*.fill, sheets.*.material,
      sheets.*.minutes, sheets.*.parts.*, sheets.*.size, sheets.*.thickness, sheets.*.used,
      squares, warnings, win]
    values: {squares: 9, chance: 1/2, win: 0.5, expected_rolls: 16.0}
  board own/board.yaml:
    folder: board
    keys: [expected_rolls_with_ties, tie]
    values: {squares: 5, chance: 10/17, win: 0.6711409395973155, expected_rolls: 3.879194630872483,
      tie: 1/18, expected_rolls_with_ties: 4.10738255033557}
  coupon configs/plywood.yaml:
    folder: plywood
    files: [report.html, report.json, sheet-*.svg]
    keys: [checksums.*, cutting.cut_length, cutting.kerf, cutting.minutes, files, format, sheets.*.cut_length,
      sheets.*.files, sheets.*.fill, sheets.*.material, sheets.*.minutes, sheets.*.parts.*,
      sheets.*.size, sheets.*.thickness, sheets.*.used, warnings]
    values:
      cutting.kerf: 0.2
      sheets.0.thickness: 6.35
      sheets.0.size: [609.5999999999999, 609.5999999999999]
  coupon configs/my-laser.yaml:
    folder: my-laser
    values:
      cutting.kerf: 0.2
      sheets.0.thickness: 6.35
      sheets.0.size: [400.0, 400.0]
  coupon own/coupon.yaml:
    folder: coupon
    values:
      cutting.kerf: 0.2
      sheets.0.thickness: 6.35
      sheets.0.size: [300.0, 200.0]
  check written/tally.csv --sides 36:
    folder: check-d36
    files: [report.html, report.json]
    keys: [checksums.*, counts.*, files, format, p_value, rolls, warnings]
    values:
      rolls: 997
      counts: {'1': 23, '2': 8, '3': 36, '4': 23, '5': 19, '6': 21, '7': 38, '8': 46, '9': 24,
        '10': 14, '11': 35, '12': 27, '13': 29, '14': 41, '15': 28, '16': 44, '17': 15, '18': 28,
        '19': 28, '20': 15, '21': 44, '22': 28, '23': 41, '24': 29, '25': 27, '26': 35, '27': 14,
        '28': 24, '29': 46, '30': 38, '31': 21, '32': 19, '33': 22, '34': 36, '35': 8, '36': 23}
  check written/roll.csv --sides 36:
    folder: check-d36
    values:
      rolls: 2000
      counts: {'1': 60, '2': 23, '3': 54, '4': 48, '5': 38, '6': 45, '7': 73, '8': 88, '9': 55,
        '10': 31, '11': 60, '12': 47, '13': 53, '14': 69, '15': 62, '16': 101, '17': 33, '18': 60,
        '19': 55, '20': 29, '21': 89, '22': 56, '23': 85, '24': 62, '25': 56, '26': 74, '27': 29,
        '28': 39, '29': 86, '30': 79, '31': 40, '32': 37, '33': 51, '34': 65, '35': 18, '36': 50}
  check own/spins.csv --wheel configs/wheel.yaml:
    folder: check-wheel
    values:
      rolls: 100
      p_value: 0.9361998023905396
      counts: {Small: 28, Lose a Spin: 31, Large: 23, Tiny: 9, Spin Again: 9}
  check own/answers.csv --labels Yes,No:
    folder: check-d2
    values:
      rolls: 6
      p_value: 0.6875000000000001
      counts: {'Yes': 2, 'No': 4}
  roll --count 100 --shape classic:
    folder: roll
    files: [report.html, report.json, rolls.csv]
    keys: [checksums.*, counts, errors.area, errors.lowest_barrier, errors.mean_barrier, errors.predictor,
      errors.solid_angle, errors.volume, files, fingerprint, format, read, unsettled, warnings]
    values: {read: top, fingerprint: 36-491b372563a1}
  roll --count 100 --mesh written/shape.stl:
    folder: roll
    values: {read: top, fingerprint: 36-491b372563a1}
  roll own/roll.yaml:
    folder: roll
    values: {read: top, fingerprint: 36-17a61bcb4acf}
  fairdie configs/fairdie.yaml --shape classic:
    folder: fairdie-d7-classic
    files: [die-bambu.3mf, die.3mf, die.stl, painting-guide.html, report.html, report.json,
      rolls.csv, shape.stl]
    keys: [bounds, chances, checksums.*, files, format, kept, labels, proven, read, regions,
      rolls, rolls_to_notice, searches.exact, searches.genetic, simulated, spread, warnings,
      worst]
    values:
      read: top
      rolls: 2000000
      simulated: true
      regions:
      - [1, 2, 6, 11, 19, 22]
      - [3, 10, 15, 18, 26]
      - [4, 9, 13, 14, 25]
      - [5, 7, 8, 12, 17]
      - [16, 20, 29, 30]
      - [21, 24, 28, 31, 33]
      - [23, 27, 32, 34, 35, 36]
      spread: 6051
      proven: true
      labels: ['1', '2', '3', '4', '5', '6', '7']
  fairdie own/quick.yaml --sides 7 --rolls data/rolls.csv:
    folder: quick-d7
    values:
      read: top
      rolls: 2000000
      simulated: true
      regions:
      - [1, 2, 6, 11, 19, 22]
      - [3, 10, 15, 18, 26]
      - [4, 9, 13, 14, 25]
      - [5, 7, 8, 12, 17]
      - [16, 20, 29, 30]
      - [21, 24, 28, 31, 33]
      - [23, 27, 32, 34, 35, 36]
      spread: 6051
      proven: true
      labels: ['1', '2', '3', '4', '5', '6', '7']
  fairdie own/quick.yaml --sides 6 --rolls data/rolls.csv --mesh written/shape.stl:
    folder: quick-d6
    values:
      read: top
      rolls: 2000000
      simulated: true
      regions:
      - [1, 2, 4, 6, 11, 12, 13]
      - [3, 5, 10, 14, 15, 18]
      - [7, 8, 17, 21, 28]
      - [9, 16, 20, 29, 30]
      - [19, 22, 23, 27, 32, 34]
      - [24, 25, 26, 31, 33, 35, 36]
      spread: 502
      proven: true
      labels: ['1', '2', '3', '4', '5', '6']
  fairdie own/quick.yaml --rolls written/tally.csv:
    folder: quick
    values: {rolls: 997, simulated: false, spread: 4, proven: true}
  fairdie own/quick.yaml --rolls written/roll.csv --rolls data/rolls.csv:
    folder: quick
    values:
      read: top
      rolls: 2002000
      simulated: true
      regions:
      - [1, 2, 6, 11, 19, 22]
      - [3, 10, 15, 18, 26]
      - [4, 9, 13, 14, 25]
      - [5, 7, 8, 12, 17]
      - [16, 20, 29, 30]
      - [21, 24, 28, 31, 33]
      - [23, 27, 32, 34, 35, 36]
      spread: 6051
      proven: true
      labels: ['1', '2', '3', '4', '5', '6', '7']
  fairdie own/quick.yaml --mesh written/random-shape.stl --rolls written/random-rolls.csv:
    folder: quick
    values:
      read: top
      rolls: 10000
      simulated: true
      regions:
      - [1, 2, 5, 8, 17]
      - [3, 4, 14, 18, 27]
      - [6, 9, 10, 19, 23]
      - [7, 13, 15, 25, 28]
      - [11, 20, 21, 29, 32]
      - [12, 16, 24, 26, 31]
      - [22, 30, 33, 34, 35, 36]
      spread: 32
      proven: true
      labels: ['1', '2', '3', '4', '5', '6', '7']
  fairdie own/random.yaml:
    folder: random
    values:
      read: top
      rolls: 10000
      simulated: true
      labels: [Mon, Tue, Wed, Thu, Fri]
  fairdie own/quick.yaml --calibrate:
    folder: quick-d7-calibration
    files: [tally-sheet.html, tally.csv]
  fairdie own/quick.yaml --scattered --shape classic:
    folder: quick-d7-classic-scattered
    keys: [searches.scattered]
  fairdie own/quick.yaml --sides 3-4 --shape classic:
    folder: quick-d3-d4-classic
    files: [d3/die-bambu.3mf, d3/die.3mf, d3/die.stl, d3/painting-guide.html, d3/report.html,
      d3/rolls.csv, d3/shape.stl, d4/die-bambu.3mf, d4/die.3mf, d4/die.stl, d4/painting-guide.html,
      d4/report.html, d4/rolls.csv, d4/shape.stl]
    keys: [dice.*.bounds, dice.*.chances, dice.*.kept, dice.*.labels, dice.*.proven, dice.*.regions,
      dice.*.rolls_to_notice, dice.*.searches.exact, dice.*.searches.genetic, dice.*.spread,
      dice.*.worst]
    values:
      dice.0.labels: ['1', '2', '3']
      dice.1.labels: ['1', '2', '3', '4']
  fairdie own/quick.yaml --sides 3-4 --scattered --shape classic:
    folder: quick-d3-d4-classic-scattered
    keys: [dice.*.searches.scattered]
  fairdie own/quick.yaml --step:
    folder: quick
    files: [die.step]
  fairdie own/random.yaml --tune:
    folder: random-d5-tuned
    values: {kept: tuned}

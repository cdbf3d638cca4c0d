//! Large levels to measure navigation in.

use skirmish_lab::scramble;

/// A square of rooms, each with doors to its neighbours, in the Moving AI `.map` format.
pub(super) fn dungeon(side: usize) -> String {
    const ROOM: usize = 16;
    const DOOR: usize = 3;
    let is_door = |room: [usize; 2], wall: u64, along: usize| {
        let luck = scramble((room[0] as u64) << 32 | (room[1] as u64) << 1 | wall) as usize;
        let start = 1 + luck % (ROOM - 1 - DOOR);
        (start..start + DOOR).contains(&along)
    };
    let mut map = format!("type octile\nheight {side}\nwidth {side}\nmap\n");
    for y in 0..side {
        map.extend((0..side).map(|x| {
            let room = [x / ROOM, y / ROOM];
            let open = match (x % ROOM, y % ROOM) {
                (0, 0) => false,
                (0, along) => is_door(room, 0, along),
                (along, 0) => is_door(room, 1, along),
                _ => true,
            };
            if open { '.' } else { '@' }
        }));
        map.push('\n');
    }
    map
}

/// A maze of so many junctions a side with one way between any two, drawn in `#` and `.`.
pub(super) fn maze(side: usize) -> String {
    let mut rows = vec![vec!['#'; 2 * side + 1]; 2 * side + 1];
    let (mut trail, mut luck) = (vec![[1_usize, 1]], 0);
    rows[1][1] = '.';
    while let Some(&[x, y]) = trail.last() {
        let onward = [[x + 2, y], [x.wrapping_sub(2), y], [x, y + 2], [x, y.wrapping_sub(2)]];
        let is_new = |&[x, y]: &[usize; 2]| rows.get(y).and_then(|row| row.get(x)) == Some(&'#');
        let onward: Vec<_> = onward.into_iter().filter(is_new).collect();
        luck = scramble(luck + 1);
        match onward.get(luck as usize % onward.len().max(1)) {
            Some(&[next_x, next_y]) => {
                (rows[next_y][next_x], rows[y.midpoint(next_y)][x.midpoint(next_x)]) = ('.', '.');
                trail.push([next_x, next_y]);
            }
            None => _ = trail.pop(),
        }
    }
    rows.into_iter().flat_map(|row| row.into_iter().chain(['\n'])).collect()
}

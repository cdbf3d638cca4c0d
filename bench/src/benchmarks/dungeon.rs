//! A large level to measure navigation in.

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

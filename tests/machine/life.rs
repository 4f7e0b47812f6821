//! 1D Life, read off the screen.

use std::fs;
use std::time::Duration;

use tatung_einstein::{Builder, Einstein};
use tempfile::TempDir;

use crate::support::{original_mos, project_file, run};

const CELLS: usize = 39;
/// A random line and 21 generations.
const COLONY_LINES: usize = 22;
const SCREEN_ROWS: usize = 24;
/// MOS's cursor column and row.
const CURSOR: usize = 0xFB4A;
const KEY_TIME: Duration = Duration::from_secs(7);
const GLANCE: Duration = Duration::from_millis(5);

type Cells = [bool; CELLS];

struct Line {
    cells: Cells,
    seen_at: Duration,
}

fn next_generation(cells: &Cells) -> Cells {
    let mut next = [false; CELLS];
    for (left, window) in cells.windows(5).enumerate() {
        let alive = window[2];
        let neighbours = window.iter().filter(|&&cell| cell).count() - usize::from(alive);
        next[left + 2] = matches!((alive, neighbours), (true, 2 | 4) | (false, 2 | 3));
    }
    next
}

fn parse(row: &str) -> Cells {
    let is_cells = row.len() <= CELLS && row.chars().all(|cell| "* ".contains(cell));
    assert!(is_cells, "{row:?}");
    std::array::from_fn(|column| row.as_bytes().get(column) == Some(&b'*'))
}

/// Presses a key at `key_time`, and reads the first `count` lines.
fn watch(machine: Builder, key_time: Duration, count: usize) -> Vec<Line> {
    let disk = project_file("disks/1DLIFE.DSK");
    let mut einstein = machine.file(disk).boot().unwrap();
    einstein.wait_for_text("Press any key to start").unwrap();
    einstein.wait(key_time - einstein.elapsed()).unwrap();
    einstein.run_script("hold SPACE").unwrap();

    // Each line is read while the next is half printed, when the screen is not scrolling.
    let mut lines = Vec::new();
    let mut was_mid_line = false;
    while lines.len() < count {
        einstein.wait(GLANCE).unwrap();
        let [column, row] = [0, 1].map(|n| usize::from(einstein.ram()[CURSOR + n]));
        let mid_line = (CELLS / 3..CELLS * 2 / 3).contains(&column);
        if mid_line && !was_mid_line && row > 0 {
            lines.push(Line {
                cells: parse(&einstein.screen().rows()[row - 1]),
                seen_at: einstein.elapsed(),
            });
        }
        was_mid_line = mid_line;
        let deadline = key_time + Duration::from_secs(count as u64 + 1);
        assert!(einstein.elapsed() < deadline, "{}", einstein.screen());
    }
    lines
}

fn first_colony(key_time: Duration) -> Vec<Cells> {
    let lines = watch(Einstein::builder(), key_time, COLONY_LINES);
    lines.into_iter().map(|line| line.cells).collect()
}

fn follows_the_rule_at_a_watchable_rate(machine: Builder) {
    let lines = watch(machine, KEY_TIME, 10 * COLONY_LINES);
    for (number, pair) in (1..).zip(lines.windows(2)) {
        let follows = pair[1].cells == next_generation(&pair[0].cells);
        assert_eq!(follows, number % COLONY_LINES != 0, "line {number}");
    }

    let random_lines = lines.iter().step_by(COLONY_LINES);
    let random_cells: Vec<_> = random_lines.flat_map(|line| line.cells).collect();
    let alive = random_cells.iter().filter(|&&cell| cell).count();
    let percent = alive * 100 / random_cells.len();
    assert!((52..=68).contains(&percent), "{percent}% start alive");

    let (filling, scrolling) = lines.split_at(SCREEN_ROWS - 2);
    for lines in [filling, scrolling] {
        let time = lines[lines.len() - 1].seen_at - lines[0].seen_at;
        let rate = (lines.len() - 1) as f64 / time.as_secs_f64();
        assert!((5.0..=10.0).contains(&rate), "{rate} lines a second");
    }
}

#[test]
fn the_colony_follows_the_rule_across_restarts() {
    follows_the_rule_at_a_watchable_rate(Einstein::builder());
}

#[test]
#[ignore = "needs EINSTEIN_MOS"]
fn it_does_so_on_the_original_mos_too() {
    follows_the_rule_at_a_watchable_rate(Einstein::builder().mos(original_mos()));
}

#[test]
fn the_moment_of_the_key_decides_the_colony() {
    let a_frame_later = KEY_TIME + Duration::from_millis(20);
    assert_eq!(first_colony(KEY_TIME), first_colony(KEY_TIME));
    assert_ne!(first_colony(KEY_TIME), first_colony(a_frame_later));
}

#[test]
fn the_title_comes_within_seven_seconds_and_counts_upwards() {
    let mut einstein = Einstein::boot(project_file("disks/1DLIFE.DSK")).unwrap();
    einstein.wait_for_text("Press any key to start").unwrap();
    assert!(einstein.elapsed() < KEY_TIME);
    assert!(einstein.screen().contains("Nakazoto") && einstein.screen().contains("L. Boffin"));

    let mut count_a_second_later = || {
        einstein.wait(Duration::from_secs(1)).unwrap();
        let screen = einstein.screen();
        let count = screen.rows().iter().find_map(|row| row.parse::<u32>().ok());
        count.unwrap()
    };
    assert!(count_a_second_later() < count_a_second_later());
}

#[test]
fn the_disk_tool_reproduces_the_disk() {
    let folder = TempDir::new().unwrap();
    let program = project_file("disks/1DLIFE.COM");
    for arguments in [
        &["disk", "new", "new.dsk"][..],
        &["disk", "put", "new.dsk", program.to_str().unwrap()],
        &["disk", "autorun", "new.dsk", "1DLIFE"],
    ] {
        run(folder.path(), arguments).exits_with(0);
    }
    let made = fs::read(folder.path().join("new.dsk")).unwrap();
    let committed = fs::read(project_file("disks/1DLIFE.DSK")).unwrap();
    assert!(made == committed, "run `make -B -C disks 1DLIFE.DSK`");
}

/// The pixels of each row of text.
fn rows_of_pixels(einstein: &Einstein) -> Vec<Vec<u8>> {
    let file = std::io::Cursor::new(einstein.screenshot());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
        .chunks(pixels.len() / SCREEN_ROWS)
        .map(Vec::from)
        .collect()
}

/// A scroll changes the top row before it moves the rest. The original MOS, too, shows a row out of
/// place for one frame at most.
#[test]
fn the_top_row_does_not_flicker() {
    let mut einstein = Einstein::builder().boot().unwrap();
    einstein
        .run_script("expect \"any key\"\npress SPACE\nwait 5s")
        .unwrap();
    let frames: Vec<_> = (0..100)
        .map(|_| {
            einstein.run_script("wait 1frames").unwrap();
            rows_of_pixels(&einstein)
        })
        .collect();
    let between_moves: Vec<_> = frames.chunk_by(|a, b| a[1..8] == b[1..8]).collect();
    assert!(between_moves.len() > 10);
    for still in between_moves {
        assert!(still.iter().filter(|rows| rows[0] != still[0][0]).count() <= 1);
    }
}

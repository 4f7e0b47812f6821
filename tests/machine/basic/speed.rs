//! Statements take as long as in Xtal BASIC, because that is all that paces a game.

use super::setup::{BasicDisk, System, text_of};

const TURNS: u32 = 5;
/// The time is noted whenever the program writes to this port, which nothing answers.
const MARK: &str = "OUT 255,0";
const PREAMBLE: &str = "1 GOTO 3
    2 RETURN
    3 A=0:B=3.7:C=1.9:A$=\"HELLO\":B$=\"\":A%=1:B%=2:C%=3:I=0:J=0:DIM Q(9),R(9,9)\n";

/// The T-states of each statement, on a line of its own in a loop, less those of the empty loop.
fn times(system: System, statements: &[&str]) -> Vec<f64> {
    let mut listing = PREAMBLE.to_owned();
    for (statement, number) in [&[""], statements].concat().iter().zip((10..).step_by(3)) {
        listing += &format!("{number} {MARK}:FOR I=1 TO {TURNS}\n");
        if !statement.is_empty() {
            listing += &format!("{} {statement}\n", number + 1);
        }
        listing += &format!("{} NEXT:{MARK}\n", number + 2);
    }
    listing += "997 PRINT \"Fin\";\"ished\":END\n998 RETURN";
    let disk = BasicDisk::new(system);
    let script = "watch write port:255 log \"at {tstates,d}\"
        type \"RUN\\n\"
        expect Finished";
    let log = disk.load(&listing).run_script(script).unwrap();
    let marks: Vec<f64> = log
        .lines()
        .filter_map(|line| line.rsplit_once("at ")?.1.parse().ok())
        .collect();
    let mut loops = marks.chunks(2).map(|pair| pair[1] - pair[0]);
    let empty = loops.next().unwrap();
    let each = |time| (time - empty) / f64::from(TURNS);
    loops.map(each).collect()
}

/// Holds a system to speed.txt, whose rows are Xtal BASIC's T-states and a statement.
fn is_within(system: System, tolerance: f64) {
    let table = text_of("speed.txt");
    let rows = table.lines().map(|row| row.split_once('\t').unwrap());
    let (expected, statements): (Vec<_>, Vec<_>) = rows.unzip();
    let times = times(system, &statements);
    assert_eq!(times.len(), statements.len());
    for ((statement, expected), time) in statements.iter().zip(expected).zip(times) {
        let ratio = time / expected.parse::<f64>().unwrap();
        println!("{time:8.0} {expected:>8} {ratio:5.2}  {statement}");
        assert!((ratio - 1.0).abs() <= tolerance, "{statement}: {ratio:.2}");
    }
}

#[test]
fn common_statements_take_within_a_fifth_of_xtal_basic_s_time() {
    is_within(System::Free, 0.2);
}

#[test]
#[ignore = "needs EINSTEIN_DISKS"]
fn the_table_holds_xtal_basic_s_times() {
    is_within(System::Xtal, 0.05);
}

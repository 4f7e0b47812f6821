use std::fs;

use tatung_einstein::Einstein;

use super::{assert_holds, tricks};

const SOURCE: &str =
    "start:\tld b,3\nloop:\tcall bump\n\tdjnz loop\n\tret\nbump:\tinc a\n\tret\n\tnop\n";
const CODE: [u8; 11] = [
    0x06, 0x03, 0xCD, 0x08, 0x01, 0x10, 0xFB, 0xC9, 0x3C, 0xC9, 0x00,
];
const LINE_STARTS: [u16; 7] = [256, 258, 261, 263, 264, 265, 266];

/// Runs the script on that program with an SLD file beside it. Gives what it prints and what it
/// writes to `OUT`.
fn with_source(script: &str) -> (String, String) {
    with_source_named("a.asm", script)
}

fn with_source_named(source: &str, script: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let lines: String = (1..)
        .zip(LINE_STARTS)
        .map(|(line, at)| format!("{source}|{line}||0|0|{at}|T|\n"))
        .collect();
    fs::write(
        path("a.sld"),
        format!("|SLD.data.version|1\n{source}|5||0|0|264|L|,bump,\n{lines}"),
    )
    .unwrap();
    fs::write(path(source), SOURCE).unwrap();
    fs::write(path("A.COM"), CODE).unwrap();
    let script = script.replace("OUT", &format!("\"{}\"", path("out").display()));
    let printed = Einstein::boot(path("A.COM"))
        .unwrap()
        .run_script(&script)
        .unwrap();
    (printed, fs::read_to_string(path("out")).unwrap_or_default())
}

#[test]
fn a_source_files_name_may_have_a_space() {
    let script = "break \"my game.asm:2\"\ncontinue\nassert pc == 258";
    let (printed, _) = with_source_named("my game.asm", script);
    assert!(printed.contains("my game.asm:2"), "{printed}");
}

#[test]
fn source_lines_can_be_stopped_at_stepped_and_listed() {
    let (printed, _) =
        with_source("break a.asm:2 once\ncontinue\nnext-line\nnext-line\nstep-line\nlist");
    assert_holds(
        &printed,
        &[
            "a.asm:2  loop:",
            "a.asm:3  djnz",
            "a.asm:2",
            "a.asm:5  bump:",
            "=>    5  bump:",
        ],
    );
}

#[test]
fn coverage_is_lcov() {
    let (_, lcov) = with_source("coverage on\ncontinue\ncoverage save OUT");
    assert_holds(
        &lcov,
        &[
            "SF:",
            "a.asm\nDA:1,1\nDA:2,3\nDA:3,3\nDA:4,1\nDA:5,3\nDA:6,3\nDA:7,0\nLF:7\nLH:6\nend_of_record\n",
        ],
    );
}

#[test]
fn a_profile_has_zilogs_t_states() {
    // LD 7, CALL 17, DJNZ 13 or 8, RET 10, INC 4.
    let (printed, folded) = with_source("profile on\ncontinue\nprofile\nprofile save OUT");
    assert_eq!(folded, "(top level) 102\n(top level);bump 42\n");
    assert_holds(
        &printed,
        &["102", "144", "(top level)", "42", "29.2%", "3  bump"],
    );
}

#[test]
fn traces_are_filtered_and_may_share_a_file() {
    let (_, trace) =
        with_source("trace OUT instructions bump 1 if b < 3\ntrace OUT disk read\ncontinue");
    assert_holds(
        &trace,
        &[
            "disk read sector",
            "<bump>",
            "INC A",
            "BC=02",
            "<bump>",
            "BC=01",
        ],
    );
    assert_eq!(trace.matches("<bump").count(), 2);
}

#[test]
fn tables_are_drawn_and_memory_is_saved_and_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let script = "until start\npoke vram:0 0x80\npoke vram:0x2000 0x96\npoke vram:0x1800 0x80\n\
                  save-table patterns \"@/patterns\"\nsave-table names \"@/names\"\nsave-table sprites \"@/sprites\"\n\
                  save-memory \"@/bytes\" start 3\nload-memory \"@/bytes\" 0x8000\nassert peekw(0x8001) == stack_top";
    tricks(&script.replace('@', &folder.path().to_string_lossy()));
    for (name, height, corner) in [
        ("patterns", 192, [9, 6]),
        ("names", 192, [9, 6]),
        ("sprites", 64, [15, 1]),
    ] {
        let bytes = fs::read(folder.path().join(name)).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes))
            .read_info()
            .unwrap();
        let mut pixels = vec![0; 256 * height];
        reader.next_frame(&mut pixels).unwrap();
        assert_eq!(
            (reader.info().height as usize, &pixels[..2]),
            (height, &corner[..]),
            "{name}"
        );
    }
}

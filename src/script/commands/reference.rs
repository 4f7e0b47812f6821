//! Keeps docs/commands.md in step with the table of commands.

use std::fmt::Write;
use std::{env, fs};

use super::GROUPS;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
const MARKER: &str = "<!-- The rest is made from the table of commands. -->\n";

#[test]
fn the_reference_is_up_to_date() {
    let page = fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let mut expected = page.split_inclusive(MARKER).next().unwrap().to_owned();
    for (heading, commands) in GROUPS {
        write!(
            expected,
            "\n## {heading}\n\n| Command | Action |\n|---|---|\n"
        )
        .unwrap();
        for command in *commands {
            let [usage, help] =
                [&command.to_string(), command.help].map(|text| text.replace('|', "\\|"));
            writeln!(expected, "| `{usage}` | {help} |").unwrap();
        }
    }
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(PAGE, &expected).unwrap();
    } else {
        assert!(page == expected, "run `UPDATE_DOCS=1 cargo test reference`");
    }
}

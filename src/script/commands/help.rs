//! `help`, from the table of commands.

use std::fmt::Write;

use super::Flag::Remote;
use super::{Command, GROUPS, action, all, find};

const WIDTH: usize = 96;
const INDENT: &str = "    ";

pub const COMMANDS: &[Command] = &[Command {
    name: "help",
    arguments: "[COMMAND]",
    help: "List the commands, or explain one.",
    flags: &[Remote],
    parse: |words| {
        let text = if words.is_empty() {
            overview()
        } else {
            explanation(find(words)?.name)
        };
        action(move |context| {
            context.driver.print(&text);
            Ok(())
        })
    },
}];

fn overview() -> String {
    let width = all()
        .map(|command| command.name.len())
        .max()
        .unwrap_or_default();
    let mut text = String::new();
    for (heading, commands) in GROUPS {
        let _ = writeln!(text, "{heading}");
        for command in *commands {
            let summary = command
                .help
                .split_inclusive(". ")
                .next()
                .unwrap_or_default();
            let _ = writeln!(text, "  {:width$}  {}", command.name, summary.trim_end());
        }
    }
    text + "`help COMMAND` gives its arguments, and more.\n"
}

/// The command of that name, and those whose names begin with it as a word.
fn explanation(name: &str) -> String {
    let family = all()
        .filter(|command| command.name == name || command.name.split(' ').next() == Some(name));
    family
        .map(|command| format!("{command}\n{}", wrapped(command.help)))
        .collect()
}

fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines
            .last_mut()
            .filter(|line| line.len() + word.len() < WIDTH)
        {
            Some(line) => line.extend([" ", word]),
            None => lines.push(format!("{INDENT}{word}")),
        }
    }
    lines.join("\n") + "\n"
}
